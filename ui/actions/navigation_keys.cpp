#include "ui/actions/navigation_keys.h"

#include <QAbstractScrollArea>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QTabBar>

namespace trestle::ui {
namespace {

template <typename... Control>
bool isAnyControlOf(const QObject* object) {
    return ((qobject_cast<const Control*>(object) != nullptr) || ...);
}

class NavigationKeyFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* control, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) {
            return false;
        }
        const auto* press = static_cast<QKeyEvent*>(event);
        // The arrow keys lie between these two.
        const bool navigates = press->key() >= Qt::Key_Home && press->key() <= Qt::Key_PageDown &&
                               !press->modifiers().testFlag(Qt::AltModifier);
        if (!navigates || !isAnyControlOf<QAbstractScrollArea, QAbstractSlider, QAbstractSpinBox, QComboBox,
                                          QLineEdit, QMenuBar, QTabBar>(control)) {
            return false;
        }
        event->accept();
        return true;
    }
};

} // namespace

void keepNavigationKeysInControls(QMainWindow* window) {
    auto* filter = new NavigationKeyFilter(window);
    // An open menu passes Left and Right on to it, while the viewport keeps the focus.
    window->menuBar()->installEventFilter(filter);
    QObject::connect(qApp, &QApplication::focusChanged, filter, [filter](QWidget* /*before*/, QWidget* now) {
        if (now != nullptr) {
            now->installEventFilter(filter);
        }
    });
}

} // namespace trestle::ui
