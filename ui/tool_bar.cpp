#include "ui/tool_bar.h"

#include "ui/widgets/labels.h"
#include "ui/widgets/number_field.h"

#include <QMenu>
#include <QToolButton>

namespace trestle::ui {
namespace {

void addStepField(QToolBar* bar, Session& session, const QString& name, const QString& help,
                  float ToolSettings::*step) {
    auto* field = new NumberField(name, help, [&session, step](double number) {
        if (number < 1e-4 || number > 1e6) {
            return Session::tr("The step must be between 0.0001 and 1000000");
        }
        session.changeTools([&](ToolSettings& tools) { tools.*step = static_cast<float>(number); });
        return QString();
    });
    field->setFixedWidth(field->sizeHint().width());
    QObject::connect(&session, &Session::toolsChanged, field,
                     [field, &session, step] { field->showValue(QString::number(session.tools().*step)); });
    QLabel* label = plainLabel(name);
    label->setContentsMargins(6, 0, 4, 0);
    bar->addWidget(label);
    bar->addWidget(field);
}

} // namespace

QToolBar* makeToolBar(Session& session, const ActionTable& actions) {
    auto* bar = new QToolBar(Session::tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
    bar->toggleViewAction()->setVisible(false);
    const auto addGroup = [&](std::initializer_list<const char*> ids) {
        if (!bar->actions().isEmpty()) {
            bar->addSeparator();
        }
        for (const char* id : ids) {
            bar->addAction(actions.action(id));
        }
    };
    addGroup({"file.open", "file.save"});
    addGroup({"edit.undo", "edit.redo"});
    addGroup({"tool.move", "tool.rotate", "tool.scale", "tool.probe", "tool.points", "tool.inline"});
    addGroup({"edit.duplicate", "edit.delete", "transform.drop"});
    addGroup({"build.array", "build.repeat", "build.place", "build.pivot", "build.ruler"});
    const auto buttonFor = [&](const char* id) {
        return qobject_cast<QToolButton*>(bar->widgetForAction(actions.action(id)));
    };
    // No picture says "Array" to someone who looks for it.
    buttonFor("build.array")->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const auto addChoices = [&](const char* id, std::initializer_list<const char*> choices) {
        auto* menu = new QMenu(bar);
        for (const char* choice : choices) {
            menu->addAction(actions.action(choice));
        }
        buttonFor(id)->setMenu(menu);
        buttonFor(id)->setPopupMode(QToolButton::MenuButtonPopup);
    };
    addChoices("build.place", {"tool.randomTurn", "tool.randomScale", "tool.alignToSurface"});
    addChoices("build.pivot", {"build.clearPivot"});
    addGroup({"tool.local", "tool.pivot", "tool.vertex", "tool.snap"});
    addStepField(bar, session, Session::tr("Grid"),
                 Session::tr("The step for snapping and nudging, in the game's units"),
                 &ToolSettings::gridStep);
    addStepField(bar, session, Session::tr("Angle"), Session::tr("The angle step for snapping, in degrees"),
                 &ToolSettings::angleStep);
    addGroup({"play.start", "help.search"});
    return bar;
}

} // namespace trestle::ui
