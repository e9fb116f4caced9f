#include "core/editing/tree_steps.h"
#include "ui/actions/collision_actions.h"
#include "ui/actions/menus.h"
#include "ui/actions/selection_commands.h"
#include "ui/session.h"

namespace trestle::ui {

void Menus::addInspectMenu() {
    const auto hasTrees = whereAnyKind(session_, &Kind::hasInnerTree);
    const auto addStep = [&](TreeStep step, ActionSpec spec) {
        spec.run = [this, step] { session_.editor().reveal(partAfterStep(session_.editor(), step)); };
        spec.enabled = [this, step] { return session_.derived() && partAfterStep(session_.editor(), step); };
        actions_.addWhere(hasTrees, std::move(spec));
        actions_.unavailableWhen(tr("the selection has none"));
    };
    actions_.beginMenu(tr("&Inspect"));
    addStep(TreeStep::Parent,
            {"inspect.parent", tr("&Parent"), tr("Inspect the node above this node or triangle"), "Alt+Up"});
    addStep(TreeStep::FirstChild, {"inspect.child", tr("First &Child"),
                                   tr("Inspect the first node or triangle below this one"), "Alt+Down"});
    addStep(TreeStep::NextSibling, {"inspect.next", tr("&Next Sibling"),
                                    tr("Inspect the next node or triangle of the same parent"), "Alt+Right"});
    addStep(TreeStep::PreviousSibling,
            {"inspect.previous", tr("Pre&vious Sibling"),
             tr("Inspect the previous node or triangle of the same parent"), "Alt+Left"});
    actions_.addSeparator();
    addFindHolesSwitch(parts_);
}

} // namespace trestle::ui
