#include "core/editing/changes.h"

#include "core/document/object_id.h"
#include "core/document/short_id.h"

namespace trestle {

std::vector<Change> changesBetween(const Document& older, const Document& newer) {
    std::vector<Change> changes;
    for (const Handle object : newer.changedSince(older)) {
        const bool was = older.contains(object);
        const bool is = newer.contains(object);
        if (!object) {
            changes.emplace_back();
        } else if (was != is) {
            changes.push_back({is ? Change::Type::Added : Change::Type::Removed, object,
                               shortIdOf(is ? newer : older, object)});
        } else if (is) {
            Change& change =
                changes.emplace_back(Change{Change::Type::Changed, object, shortIdOf(newer, object)});
            if (const auto& describe = kindOf(newer, object).describeChange) {
                change.properties = describe(older, newer, object);
                continue;
            }
            for (const Property& property : kindOf(newer, object).properties) {
                if ((property.set || !property.detail) && property.role != PropertyRole::Field &&
                    property.get(older, object) != property.get(newer, object)) {
                    change.properties.push_back(property.name);
                }
            }
        }
    }
    return changes;
}

std::vector<Edit> editsToMatch(const Document& document, const Document& model,
                               std::span<const Handle> objects) {
    Delete surplus;
    std::vector<Edit> edits;
    for (const Handle object : objects) {
        if (model.contains(object)) {
            edits.emplace_back(Insert{object.kind, model.pack(object), object});
        } else if (document.contains(object)) {
            surplus.objects.push_back(object);
        }
    }
    // First, so that the unique numbers that they hold are free again.
    if (!surplus.objects.empty()) {
        edits.insert(edits.begin(), std::move(surplus));
    }
    return edits;
}

} // namespace trestle
