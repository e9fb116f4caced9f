#include "ui/widgets/number_field.h"

#include "core/editing/expression.h"
#include "ui/widgets/labels.h"

#include <QKeyEvent>
#include <QLocale>

namespace trestle::ui {

NumberField::NumberField(const QString& name, const QString& help, Accept accept)
    : help_(help), accept_(std::move(accept)) {
    described(this, name, help);
    connect(this, &QLineEdit::editingFinished, this, &NumberField::commit);
}

void NumberField::showValue(const std::optional<QString>& text) {
    shown_ = text;
    // The level can change, or finish being checked, while the user is typing.
    if (!hasFocus() || !isModified()) {
        restore();
    }
}

void NumberField::restore() {
    setPlaceholderText(shown_ ? QString() : tr("mixed"));
    setText(hasFocus() ? shown_.value_or(QString()) : fittingText());
    hasFocus() ? selectAll() : setCursorPosition(0);
    mark({});
}

QString NumberField::fittingText() const {
    QString fitting = shown_.value_or(QString());
    const qsizetype point = fitting.contains('e') ? -1 : fitting.indexOf('.');
    for (int decimals = point < 0 ? -1 : static_cast<int>(fitting.size() - point) - 2;
         decimals >= 0 && fontMetrics().horizontalAdvance(fitting) > width() - 10; --decimals) {
        const double places = std::pow(10.0, decimals);
        fitting = QString::number(std::round(shown_->toDouble() * places) / places + 0.0, 'f',
                                  QLocale::FloatingPointShortest);
    }
    return fitting;
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("000.000"), QLineEdit::sizeHint().height()};
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        restore();
        return;
    }
    QLineEdit::keyPressEvent(event);
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && !isMarked()) {
        selectAll();
    }
}

bool NumberField::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        // With nothing typed, undo is meant for the level.
        if (!isModified() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            return false;
        }
        if (key->key() == Qt::Key_Escape) {
            event->accept();
            return true;
        }
        // Saving takes what has been typed along.
        if (key->matches(QKeySequence::Save)) {
            commit();
        }
    }
    const bool handled = QLineEdit::event(event);
    const bool refits = event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut ||
                        event->type() == QEvent::Resize;
    if (refits && !isModified() && !isMarked()) {
        restore();
    }
    return handled;
}

void NumberField::commit() {
    if (!isModified()) {
        return;
    }
    if (text() == shown_.value_or(QString())) {
        restore();
        return;
    }
    setModified(false);
    const auto number = evaluate(text().toStdString());
    const QString fault =
        number ? accept_(*number)
               : tr("“%1” is not a number. Press Esc to restore the previous value.").arg(text());
    fault.isEmpty() ? restore() : mark(fault);
}

void NumberField::mark(const QString& fault) {
    setToolTip(plainToolTip(fault.isEmpty() ? help_ : fault));
    if (isMarked() == fault.isEmpty()) {
        setProperty("invalid", !fault.isEmpty());
        setStyleSheet(fault.isEmpty() ? ""
                                      : "QLineEdit { border: 1px solid #e0504a; background: rgba(224, 80, "
                                        "74, 60); padding: 2px; }");
    }
}

} // namespace trestle::ui
