#include "core/editing/tree_steps.h"

#include "core/document/object_id.h"

namespace trestle {

Handle partAfterStep(const Editor& editor, TreeStep step) {
    if (editor.selection().empty()) {
        return {};
    }
    const Document& document = editor.document();
    const Handle from = editor.inspected() ? editor.inspected() : editor.selection().back();
    if (!document.contains(from) || !kindOf(document, ownerOf(document, from)).hasInnerTree) {
        return {};
    }
    if (step == TreeStep::FirstChild) {
        const std::vector<Handle> children = document.innerParts(from);
        return children.empty() ? Handle() : children.front();
    }
    const Handle owner = ownerOf(document, from);
    if (from == owner) {
        return {};
    }
    const Handle parent = document.parent(from) ? document.parent(from) : owner;
    if (step == TreeStep::Parent) {
        return parent;
    }
    const std::vector<Handle> siblings = document.innerParts(parent);
    const std::size_t place = std::ranges::find(siblings, from) - siblings.begin();
    if (place == siblings.size() || siblings.size() == 1) {
        return {};
    }
    return siblings[(place + (step == TreeStep::NextSibling ? 1 : siblings.size() - 1)) % siblings.size()];
}

} // namespace trestle
