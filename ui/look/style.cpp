#include "ui/look/style.h"

#include "ui/look/icons.h"

#include <QPainter>
#include <QStyleOption>

#include <map>

namespace trestle::ui {

QIcon TrestleStyle::standardIcon(StandardPixmap which, const QStyleOption* option,
                                 const QWidget* widget) const {
    static const std::map<StandardPixmap, QString> names{{SP_MessageBoxInformation, "information"},
                                                         {SP_MessageBoxQuestion, "question"},
                                                         {SP_MessageBoxWarning, "warning"},
                                                         {SP_MessageBoxCritical, "error"},
                                                         {SP_TitleBarCloseButton, "close"},
                                                         {SP_DockWidgetCloseButton, "close"},
                                                         {SP_LineEditClearButton, "close"},
                                                         {SP_TitleBarNormalButton, "detach"},
                                                         {SP_ArrowBack, "back"},
                                                         {SP_ArrowForward, "forward"},
                                                         {SP_FileDialogToParent, "parent"},
                                                         {SP_FileDialogNewFolder, "new-folder"},
                                                         {SP_FileDialogListView, "list"},
                                                         {SP_FileDialogDetailedView, "details"},
                                                         {SP_DirIcon, "open"},
                                                         {SP_FileIcon, "file"}};
    const auto found = names.find(which);
    return found == names.end() ? QProxyStyle::standardIcon(which, option, widget) : icon(found->second);
}

int TrestleStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                            QStyleHintReturn* details) const {
    // A combo box's popup in the style of a menu would fill the screen's height.
    return hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, details);
}

void TrestleStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                                 const QWidget* widget) const {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton) {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
        painter->setBrush(Qt::NoBrush);
        const QRectF outline = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
        element == PE_IndicatorCheckBox ? painter->drawRect(outline) : painter->drawEllipse(outline);
        painter->restore();
    }
}

} // namespace trestle::ui
