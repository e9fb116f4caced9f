#include "core/editing/adding.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/command.h"

namespace trestle {

Edit editToAdd(const Document& document, std::uint32_t kind, const Record& fields) {
    const Kind& wanted = document.kinds().at(kind);
    if (!wanted.packNew) {
        std::vector<std::string> able;
        for (const Kind& other : document.kinds()) {
            if (other.packNew) {
                able.push_back(withArticle(other.name));
            }
        }
        fail("{} cannot be added{}", withArticle(wanted.name),
             able.empty() ? "" : fmt::format("; {} can", fmt::join(able, " or ")));
    }
    try {
        return Insert{kind, wanted.packNew(document, fields)};
    } catch (const Error& error) {
        throw error.within("new " + wanted.name);
    }
}

std::vector<Edit> editsToUnset(const Document& document, const std::vector<Handle>& objects,
                               std::span<const std::string> keys) {
    std::vector<Edit> edits;
    for (const std::string& given : keys) {
        const std::size_t before = edits.size();
        for (const Handle object : objects) {
            const std::vector<Property>& properties = kindOf(document, object).properties;
            const auto pairs = std::ranges::find(properties, PropertyType::Pairs, &Property::type);
            if (pairs == properties.end()) {
                fail("{} has no keys", idOf(document, object));
            }
            const std::string key =
                given.substr(given.starts_with(pairs->name + ".") ? pairs->name.size() + 1 : 0);
            // Each edit removes one, and a key can repeat.
            List left = pairs->get(document, object).as<List>();
            for (std::size_t place = 0; (place = findPair(left, key)) < left.size();) {
                left.erase(left.begin() + static_cast<std::ptrdiff_t>(place));
                edits.emplace_back(SetProperty{{object}, pairs->name + "." + key, {}});
            }
        }
        if (edits.size() == before) {
            fail("{} no key \"{}\"",
                 describeObjects(document, objects) + (objects.size() == 1 ? " has" : " have"),
                 printable(given));
        }
    }
    return edits;
}

} // namespace trestle
