#include "ui/look/theme.h"

#include "ui/look/style.h"

#include <QApplication>
#include <QPalette>
#include <QToolTip>

namespace trestle::ui {

void applyTheme(bool dark) {
    const auto pick = [&](QRgb whenDark, QRgb whenLight) { return QColor(dark ? whenDark : whenLight); };
    QPalette palette(pick(0x383d46, 0xf4f5f7), pick(0x2b2f36, 0xebedf0));
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, const QColor& color) {
        for (const QPalette::ColorRole role : roles) {
            palette.setColor(role, color);
        }
    };
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText},
        pick(0xe2e5ea, 0x1d2229));
    set({QPalette::Base, QPalette::ToolTipBase}, pick(0x202328, 0xffffff));
    set({QPalette::AlternateBase}, pick(0x25282e, 0xf5f6f8));
    set({QPalette::PlaceholderText}, pick(0x9aa3b0, 0x5e6773));
    set({QPalette::Highlight}, pick(0x3a6ea8, 0x2f6fbd));
    set({QPalette::HighlightedText}, Qt::white);
    set({QPalette::Link, QPalette::LinkVisited}, pick(0x74b2ff, 0x1760b8));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, pick(0x6b727d, 0xa0a6af));
    }
    if (dynamic_cast<TrestleStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new TrestleStyle);
    }
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDarkTheme() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor viewportBackground() {
    return isDarkTheme() ? QColor(0x39414d) : QColor(0xc3ccd8);
}

} // namespace trestle::ui
