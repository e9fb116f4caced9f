#pragma once

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace trestle::ui {

/// A message above the viewport that stays until it is closed or answered.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    NoticeBar();

    /// A warning.
    void showNotice(const QString& text, const QString& answer = {}, std::function<void()> answered = {});
    void showSuccess(const QString& text, const QString& answer = {}, std::function<void()> answered = {});
    QString text() const;

private:
    void present(bool warns, const QString& text, const QString& answer, std::function<void()> answered);

    bool isWarning_ = false;
    QLabel* symbol_;
    QLabel* text_;
    QPushButton* answer_;
    std::function<void()> answered_;
};

} // namespace trestle::ui
