#include "core/tools/skipping.h"

#include "core/base/text.h"

#include <map>

namespace trestle {

std::vector<Handle> objectsExcept(std::vector<Handle> objects, std::vector<Handle> others) {
    std::ranges::sort(others);
    std::erase_if(objects, [&](Handle object) { return std::ranges::binary_search(others, object); });
    return objects;
}

std::string skippedNote(const Document& document, std::span<const Handle> skipped, std::string_view reason) {
    std::map<std::uint32_t, std::size_t> counts;
    for (const Handle object : skipped) {
        ++counts[object.kind];
    }
    std::string listed;
    for (std::size_t left = counts.size(); const auto& [kind, count] : counts) {
        --left;
        listed += counted(count, document.kinds()[kind].name) + (left > 1 ? ", " : left == 1 ? " and " : "");
    }
    return skipped.empty() ? "" : fmt::format(". Skipped {}, {}", listed, reason);
}

std::string skippedNote(const Editor& editor, const Ability& ability) {
    return skippedNote(editor.document(), editor.selected(std::not_fn(ability.has)),
                       fmt::format("which {}", ability.lack));
}

} // namespace trestle
