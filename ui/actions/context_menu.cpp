#include "core/document/object_id.h"
#include "ui/actions/menus.h"
#include "ui/session.h"
#include "ui/viewport/viewport_widget.h"

#include <QMenu>

namespace trestle::ui {
namespace {

/// The IDs of the commands, in sections.
std::vector<QStringList> contextCommands(const Session& session, bool isInViewport) {
    // These use the place that was clicked.
    QStringList atPointer;
    if (isInViewport) {
        // The rarer kinds, which come later, stay in the Build menu.
        atPointer = QStringList{"build.add1", "build.add2", "edit.pasteHere", "build.pivot", "build.ruler"};
    }
    if (!session.hasSelection()) {
        return {atPointer,
                {"edit.paste", "build.repeat", "file.import"},
                {"select.all", "select.unhide", "select.unlockAll"},
                {"view.frameAll", "view.start", "view.collision"}};
    }
    if (isClassKind(session.document(), session.editor().selection().back().kind)) {
        return {{"build.place", "select.class", "view.frame"},
                {"edit.copy", "edit.rename", "edit.class", "edit.textures"},
                {"file.export", "file.import", "edit.delete"},
                atPointer};
    }
    return {{"view.frame", "edit.rename", "view.collision"},
            {"edit.cut", "edit.copy", "edit.duplicate", "edit.delete", "edit.flip"},
            {"build.extrude", "build.array", "build.repeat", "transform.drop"},
            atPointer,
            {"select.class", "build.place", "edit.renameClass", "edit.class", "edit.textures"},
            {"select.hide", "select.isolate", "select.unhide", "select.lock", "select.unlock",
             "select.unlockAll"}};
}

} // namespace

void Menus::connectContextMenu() {
    QObject::connect(&session_, &Session::contextMenuRequested, &actions_, [this](const QPoint& place) {
        if (!session_.isOpen()) {
            return;
        }
        actions_.refresh();
        auto* menu = new QMenu(&parts_.window);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const bool isInViewport = parts_.viewport.rect().contains(parts_.viewport.mapFromGlobal(place));
        for (const QStringList& section : contextCommands(session_, isInViewport)) {
            for (const QString& id : section) {
                // A hidden command is disabled too.
                if (auto* action = actions_.findChild<QAction*>(id);
                    action != nullptr && action->isEnabled()) {
                    action->setShortcutVisibleInContextMenu(true);
                    menu->addAction(action);
                }
            }
            // Qt hides those that have nothing between them.
            menu->addSeparator();
        }
        menu->popup(place);
    });
}

} // namespace trestle::ui
