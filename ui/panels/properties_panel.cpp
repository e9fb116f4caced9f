#include "ui/panels/panels.h"
#include "ui/properties/property_form.h"
#include "ui/widgets/labels.h"

#include <QTimer>

namespace trestle::ui {

QWidget* makePropertiesPanel(Session& session) {
    auto* part = new PropertyForm(session);
    auto* selection = new PropertyForm(session);
    QLabel* hint =
        hintLabel(PropertyForm::tr("Nothing is selected. Click an object in the viewport or the outliner.\n\n"
                                   "Right-drag looks, middle-drag or Alt-drag orbits, the wheel zooms and F "
                                   "frames. F1 opens the manual."));
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setSpacing(14);
    column->addWidget(part);
    column->addWidget(selection);
    column->addWidget(hint);
    column->addStretch();
    QWidget* area = scrolling(content);

    area->setMinimumWidth(290);

    const auto follow = [=, &session] {
        const std::vector<Handle> selected =
            session.isOpen() ? session.editor().selection() : std::vector<Handle>();
        const Handle inspected = session.isOpen() ? session.editor().inspected() : Handle();
        part->setObjects(inspected && std::ranges::count(selected, inspected) == 0 ? std::vector{inspected}
                                                                                   : std::vector<Handle>());
        selection->setObjects(selected);
        hint->setVisible(selected.empty());
    };
    const auto refresh = [=] {
        part->refresh();
        selection->refresh();
    };
    QObject::connect(&session, &Session::opened, area, follow);
    QObject::connect(&session, &Session::selected, area, follow);
    QObject::connect(&session, &Session::checked, area, refresh);
    QObject::connect(&session, &Session::renamed, area, refresh);
    // A drag has more steps than anyone can read.
    auto* pace = new QTimer(area);
    pace->setSingleShot(true);
    QObject::connect(pace, &QTimer::timeout, area, refresh);
    QObject::connect(&session, &Session::previewed, pace, [pace] {
        if (!pace->isActive()) {
            pace->start(80);
        }
    });
    return area;
}

} // namespace trestle::ui
