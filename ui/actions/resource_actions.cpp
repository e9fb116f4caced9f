#include "core/base/text.h"
#include "core/editing/resources.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/files/copy_dialog.h"
#include "ui/panels/texture_browser.h"
#include "ui/session.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {
namespace {

void removeUnused(Session& session) {
    session.attempt([&] {
        const std::vector<Edit> edits = editsToRemoveUnused(session.document());
        std::map<std::uint32_t, std::size_t> counts;
        for (const Edit& edit : edits) {
            for (const Handle object : std::get<Delete>(edit).objects) {
                ++counts[object.kind];
            }
        }
        QStringList removed;
        for (const auto& [kind, count] : counts) {
            removed << qtText(counted(count, session.document().kinds()[kind].name));
        }
        session.editor().perform({Menus::tr("Remove unused").toStdString(), edits});
        emit session.announced(removed.isEmpty() ? Menus::tr("Every class and texture is in use")
                                                 : Menus::tr("Removed %1").arg(removed.join(", ")),
                               false);
    });
}

} // namespace

void Menus::addResourceActions() {
    const auto whereCarried = whereAnyKind(session_, &Kind::copiesToOtherLevels);
    const auto copyClasses = [this] {
        if (const Handle copied = copyFromAnotherLevel(&parts_.window, session_, parts_.services)) {
            session_.editor().select({copied});
            parts_.viewport.startPlacing(copied);
        }
    };
    actions_.addWhere(whereAnyKind(session_, &Kind::isTexture),
                      {"edit.textures",
                       tr("Te&xtures…"),
                       tr("Browse, export and replace the level's textures"),
                       "Ctrl+T",
                       {},
                       [this] { showTextureBrowser(&parts_.window, session_, parts_.services); },
                       whenOpen_});
    actions_.addWhere(whereCarried,
                      {"edit.copyClasses",
                       tr("Copy from An&other Level…"),
                       tr("Bring classes from another level or game, with their textures and collision"),
                       "Ctrl+Shift+L",
                       {},
                       copyClasses,
                       whenOpen_});
    actions_.addWhere(whereCarried, {"edit.removeUnused",
                                     tr("Re&move Unused Classes and Textures"),
                                     tr("Win back the memory of all that nothing in the level uses"),
                                     {},
                                     {},
                                     [this] { removeUnused(session_); },
                                     whenOpen_});
}

} // namespace trestle::ui
