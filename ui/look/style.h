#pragma once

#include <QProxyStyle>

namespace trestle::ui {

/// Fusion with our own icons, and check boxes that show on a dark background.
class TrestleStyle : public QProxyStyle {
public:
    TrestleStyle() : QProxyStyle("fusion") {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                       const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* details) const override;
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
};

} // namespace trestle::ui
