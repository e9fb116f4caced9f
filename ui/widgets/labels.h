#pragma once

#include "core/base/color.h"
#include "core/base/error.h"
#include "core/scene/model.h"

#include <QImage>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>

// Widgets that show text from a file as text, and conversions to Qt's types.
namespace trestle::ui {

QString qtText(std::string_view text);
QString displayPath(const Path& path);
Path pathOf(const QString& text);
QColor qtColor(Color color);
Color colorOf(const QColor& color);
QImage qtImage(const Image& image);

QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);
/// Wrapped and muted.
QLabel* hintLabel(const QString& text);
/// Qt guesses whether a tooltip is markup; this settles it.
QString plainToolTip(const QString& text);
/// A menu or a button would take "&" for a mnemonic.
QString withoutMnemonics(QString text);

/// Gives a control its accessible name and its tooltip.
template <typename Widget>
Widget* described(Widget* widget, const QString& name, const QString& help) {
    widget->setAccessibleName(name);
    widget->setToolTip(plainToolTip(help));
    return widget;
}

QPushButton* makeButton(const QString& text, const QString& help, QObject* context,
                        std::function<void()> pressed);

/// The content at the width of a panel, with a scroll bar when it is too tall.
QWidget* scrolling(QWidget* content);

/// A message box in plain text. Returns the button that was pressed.
int showMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
                QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                QMessageBox::StandardButton preferred = QMessageBox::NoButton);

} // namespace trestle::ui
