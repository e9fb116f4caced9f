#include "core/editing/seams.h"

#include "core/document/object_id.h"
#include "core/document/property_role.h"

#include <set>

namespace trestle {
namespace {

std::vector<Handle> partsOnSeams(const Document& document, std::vector<Handle> objects) {
    std::erase_if(objects, [&](Handle object) {
        return !document.contains(object) || !kindOf(document, object).meetsOtherParts;
    });
    return objects.empty() ? objects : document.coincidentParts(objects);
}

bool setsPositionOf(const Document& document, const SetProperty& edit, Handle object) {
    const Property* property =
        kindOf(document, object).findProperty(edit.name.substr(0, edit.name.find('.')));
    return property != nullptr && roleOf(*property) == PropertyRole::Position;
}

} // namespace

std::vector<Edit> withCoincidentParts(const Document& document, std::vector<Edit> edits) {
    if (std::ranges::none_of(document.kinds(), &Kind::meetsOtherParts)) {
        return edits;
    }
    std::set<Handle> moved;
    for (const Edit& edit : edits) {
        if (const auto* transform = std::get_if<Transform>(&edit)) {
            moved.insert(transform->objects.begin(), transform->objects.end());
        }
    }
    for (Edit& edit : edits) {
        if (auto* transform = std::get_if<Transform>(&edit)) {
            for (const Handle part : partsOnSeams(document, transform->objects)) {
                if (!moved.contains(ownerOf(document, part)) && moved.insert(part).second) {
                    transform->objects.push_back(part);
                }
            }
        } else if (auto* set = std::get_if<SetProperty>(&edit)) {
            for (const Handle part : partsOnSeams(document, set->objects)) {
                if (setsPositionOf(document, *set, part)) {
                    set->objects.push_back(part);
                }
            }
        }
    }
    return edits;
}

} // namespace trestle
