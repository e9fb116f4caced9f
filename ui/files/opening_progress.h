#pragma once

#include "core/document/document.h"

#include <QCoreApplication>
#include <QFrame>

class QLabel;
class QProgressBar;

namespace trestle::ui {

class FileCommands;
class ViewportWidget;

/// Shows how far a large level is, from when it has been read until its first frame. It is a window of its
/// own, because no widget can lie over the viewport.
class OpeningProgress : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(OpeningProgress)

public:
    /// It belongs to the window.
    OpeningProgress(QWidget& window, FileCommands& files, ViewportWidget& viewport);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void begin(const Document& level, const QString& title);
    void showStep(int step, const QString& text);

    /// Frames of the level that is being left do not count.
    bool awaitsFrame_ = false;
    QString title_;
    QLabel* text_;
    QProgressBar* bar_;
};

} // namespace trestle::ui
