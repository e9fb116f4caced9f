#include "core/view/first_view.h"
#include "ui/actions/bookmark_actions.h"
#include "ui/actions/collision_actions.h"
#include "ui/actions/menus.h"
#include "ui/look/theme.h"
#include "ui/viewport/view_bar.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>

namespace trestle::ui {
namespace {

/// The first three numbers in any text, such as "setpos 1 2 3" or "(1, 2, 3)".
std::optional<Vector3> coordinatesIn(const QString& text) {
    // A comma between digits is a decimal one only where something else parts the numbers.
    const bool decimalCommas = QRegularExpression(R"(^\D*-?\d+(,\d+)?[; \t]+-?\d+(,\d+)?[; \t]+-?\d+(,\d+)?)")
                                   .match(text)
                                   .hasMatch();
    auto numbers = QRegularExpression(R"((?<![\w./])[-+]?\d*\.?\d+([eE][-+]?\d+)?)")
                       .globalMatch(decimalCommas ? QString(text).replace(',', '.') : text);
    Vector3 point;
    for (float& coordinate : point) {
        coordinate = numbers.hasNext() ? numbers.next().captured().toFloat() : NAN;
    }
    return (point.array().abs() < 1e9F).all() ? std::optional(point) : std::nullopt;
}

void goToCoordinates(QWidget* parent, Session& session) {
    FormDialog dialog(parent, Menus::tr("Go to Coordinates"));
    const QString pasted = QGuiApplication::clipboard()->text().left(200);
    auto* field = described(new QLineEdit(coordinatesIn(pasted) ? pasted : ""), Menus::tr("Coordinates"),
                            Menus::tr("Any text with three numbers in it"));
    field->setPlaceholderText("X Y Z");
    field->setMinimumWidth(300);

    dialog.form->addRow(Menus::tr("&Look at"), field);
    field->setFocus();
    field->selectAll();
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    if (const auto point = coordinatesIn(field->text())) {
        const float reach = 4 * session.editor().stage().scene().gridStep;
        session.changeCamera(
            [&](Camera& camera) { camera.frame(Box(point->array() - reach, point->array() + reach)); });
    } else {
        emit session.announced(Menus::tr("“%1” does not contain three coordinates").arg(field->text()), true);
    }
}

} // namespace

void Menus::addViewMenu() {
    const auto whenLods = [this] { return hasLods(session_); };
    const auto view = [this]() -> const ViewSettings& { return session_.editor().stage().settings; };
    const auto addSwitch = [&](const QString& name, const QString& text, const QString& help,
                               const QString& key, bool ViewSettings::*flag,
                               const std::function<bool()>& applies) {
        actions_.addWhere(applies, {"view." + name, text, help, key, name,
                                    [this, flag] {
                                        session_.changeView([&](ViewSettings& settings) {
                                            settings.*flag = !(settings.*flag);
                                        });
                                    },
                                    whenOpen_, [view, flag] { return view().*flag; }});
    };
    actions_.beginMenu(tr("&View"));
    addCameraActions();
    addBookmarkMenu(actions_, session_);
    actions_.addSeparator();
    addShowCollisionSwitch(parts_);
    addSwitch("wireframe", tr("&Wireframe"), tr("Draw the edges of every triangle"), "Z",
              &ViewSettings::wireframe, whenOpen_);
    addSwitch("guides", tr("L&egend and Axes"),
              tr("Show the legend, the axes, the camera's position and the grid of a flat view"), {},
              &ViewSettings::showsGuides, whenOpen_);
    addSwitch("culling", tr("&Backface Culling"), tr("Hide the backs of one-sided faces"), "B",
              &ViewSettings::backfaceCulling, [this] {
                  return session_.isOpen() &&
                         std::ranges::any_of(session_.editor().stage().scene().layers, &Layer::oneSided);
              });
    addSwitch("tint", tr("Tint by &LOD"), tr("LOD 0 green, LOD 1 yellow, LOD 2 violet"), "T",
              &ViewSettings::tintByLod, whenLods);
    addSwitch("rings", tr("LOD R&ings"), tr("Show the distances at which a selected object changes its LOD"),
              "Shift+T", &ViewSettings::showsLodRings, whenLods);
    addSwitch("game", tr("Game &View"), tr("Hide objects that are too far away, occluded or never drawn"),
              "V", &ViewSettings::gameView, whenLods);
    addSwitch("fog", tr("Fo&g"), tr("Show the game's fog while the camera is in the level"), "Shift+G",
              &ViewSettings::fog,
              [this] { return session_.isOpen() && session_.editor().stage().scene().fog; });
    addSwitch("occlusion", tr("Occl&usion View"),
              tr("Mark with stripes what the game hides from the camera's cell"), "Shift+V",
              &ViewSettings::occlusionView,
              [this] { return session_.isOpen() && session_.editor().stage().scene().visibilityAt; });
    actions_.addWhere(
        whenLods, {"view.freeze", tr("Free&ze Camera"),
                   tr("Keep the current LODs and culling while you move the camera"), "Shift+F", "freeze",
                   [this] {
                       session_.changeView([&](ViewSettings& settings) {
                           settings.frozenCamera =
                               settings.frozenCamera ? std::nullopt : std::optional(session_.editor().camera);
                       });
                   },
                   whenLods, [view] { return view().frozenCamera.has_value(); }});
    actions_.addSeparator();
    addThemeSwitch();
}

void Menus::addThemeSwitch() {
    actions_.add({"view.dark",
                  tr("&Dark Theme"),
                  tr("Switch between the dark and light themes"),
                  {},
                  {},
                  [] {
                      applyTheme(!isDarkTheme());
                      QSettings().setValue("dark", isDarkTheme());
                  },
                  {},
                  isDarkTheme});
}

void Menus::addCameraActions() {
    actions_.add({"view.frame", tr("&Frame Selection"), tr("Fill the view with the selection, or the level"),
                  "F", "frame", [this] { session_.frameSelection(); }, whenOpen_});
    actions_.add({"view.frameAll",
                  tr("Frame &All"),
                  tr("Fill the view with the level, without its far scenery"),
                  "A",
                  {},
                  [this] {
                      session_.changeCamera(
                          [&](Camera& camera) { camera.frame(playablePoints(session_.editor().stage())); });
                  },
                  whenOpen_});
    actions_.add({"view.start",
                  tr("Sta&rt View"),
                  tr("Frame the level, or go to a spawn if walls enclose it"),
                  "Home",
                  {},
                  [this] { session_.showFirstView(); },
                  whenOpen_});
    const auto addSide = [this](const QString& name, const QString& text, const QString& key,
                                Camera::Side side) {
        actions_.add({"view." + name,
                      text,
                      tr("Look along an axis, without perspective"),
                      key,
                      {},
                      [this, side] { session_.changeCamera([&](Camera& camera) { camera.viewFrom(side); }); },
                      whenOpen_});
    };
    addSide("top", tr("&Top"), "7", Camera::Side::Top);
    addSide("front", tr("Fr&ont"), "8", Camera::Side::Front);
    addSide("side", tr("&Side"), "9", Camera::Side::Right);
    actions_.add(
        {"view.perspective",
         tr("&Perspective"),
         tr("Look at the same point from above at an angle"),
         "0",
         {},
         [this] {
             session_.changeCamera([](Camera& camera) {
                 camera.orbit(camera.focus(), {camera.yaw - Camera().yaw, camera.pitch - Camera().pitch});
             });
         },
         whenOpen_});
    actions_.add({"view.goTo",
                  tr("Go to &Coordinates…"),
                  tr("Look at coordinates that you type or paste"),
                  "Ctrl+G",
                  {},
                  [this] { goToCoordinates(&parts_.window, session_); },
                  whenOpen_});
}

} // namespace trestle::ui
