#pragma once

#include <QLineEdit>

#include <functional>
#include <optional>

namespace trestle::ui {

/// Takes a number or a sum, with a decimal point or comma. What it cannot read, or what is refused, it marks,
/// and the old value stays in force.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    /// Returns why the number is refused, or nothing.
    using Accept = std::function<QString(double)>;

    NumberField(const QString& name, const QString& help, Accept accept);

    /// No text stands for values that differ.
    void showValue(const std::optional<QString>& text);
    bool isMarked() const { return property("invalid").toBool(); }
    QSize sizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// The value, with no more digits than there is room for.
    QString fittingText() const;
    void restore();
    void commit();
    void mark(const QString& fault);

    QString help_;
    Accept accept_;
    std::optional<QString> shown_;
};

} // namespace trestle::ui
