#include "core/editing/diff.h"

#include "core/document/object_id.h"
#include "core/document/property_role.h"
#include "core/document/property_value.h"
#include "core/editing/pairing.h"
#include "core/editing/shape_value.h"

#include <map>
#include <set>

namespace trestle {
namespace {

template <typename Item>
std::uint64_t arrayHash(const std::vector<Item>& items) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

/// The values by which the objects of one level are compared.
class ComparedLevel {
public:
    explicit ComparedLevel(const Document& level) : document(level) {}

    /// Sets `objects`, `properties` and `prints`. The last value of a print is the shape.
    void load(std::uint32_t kindNumber) {
        const Kind& kind = document.kinds()[kindNumber];
        const bool isClass = isClassKind(document, kindNumber);
        const bool isEditable =
            std::ranges::any_of(kind.properties, [](const Property& each) { return bool(each.set); });
        properties.clear();
        for (const Property& property : kind.properties) {
            // Left out is what only follows from other objects, or from the values that can be set.
            if ((property.set || !property.detail || !isEditable) && property.role != PropertyRole::Field &&
                !(isClass && roleOf(property) == PropertyRole::PlacementCount)) {
                properties.push_back(&property);
            }
        }
        objects = document.objects(kindNumber);
        prints.clear();
        const std::hash<std::string> hash;
        for (const Handle object : objects) {
            Fingerprint& print = prints.emplace_back();
            for (const Property* property : properties) {
                print.values.push_back(hash(valueText(document, property->get(document, object))));
                print.identity = property->name == kind.identity ? print.values.back() : print.identity;
                print.family = roleOf(*property) == PropertyRole::Class ? print.values.back() : print.family;
            }
            if (kind.identity == "id") {
                print.identity = print.family = hash(document.keyText(object));
            }
            // A placement's model is compared where it belongs: with its class or resource.
            const bool ownsModel = !kind.classKind && kind.identity.empty();
            print.values.push_back(isClass ? classShape(object) : ownsModel ? sceneShape(object) : 0);
        }
    }

    const Document& document;
    std::vector<Handle> objects;
    std::vector<const Property*> properties;
    std::vector<Fingerprint> prints;

private:
    std::uint64_t classShape(Handle object) {
        const std::optional<Node> node = document.classNode(object);
        return node && node->model ? modelHash(node->model) : 0;
    }

    std::uint64_t sceneShape(Handle object) {
        if (!sceneModels_) {
            sceneModels_.emplace();
            for (const Node& node : sceneOf(document).nodes) {
                if (node.model) {
                    (*sceneModels_)[node.object].push_back(node.model);
                }
            }
        }
        std::uint64_t hash = 0;
        for (const auto& model : (*sceneModels_)[object]) {
            hash = combinedHash(hash, modelHash(model));
        }
        return hash;
    }

    std::uint64_t modelHash(const std::shared_ptr<const Model>& model) {
        const auto [entry, isNew] = hashes_.try_emplace(model, 0);
        for (std::size_t lod = 0; isNew && lod < model->lods.size(); ++lod) {
            for (const Mesh& mesh : model->lods[lod].meshes) {
                const Material& material = mesh.material;
                for (const std::uint64_t part :
                     {std::uint64_t{lod}, arrayHash(mesh.indices), arrayHash(mesh.positions),
                      arrayHash(mesh.normals), arrayHash(mesh.uvs), arrayHash(mesh.morphDeltas),
                      arrayHash(mesh.colors), imageHash(material.texture), std::uint64_t{material.clampU},
                      std::uint64_t{material.clampV}}) {
                    entry->second = combinedHash(entry->second, part);
                }
            }
        }
        return entry->second;
    }

    std::uint64_t imageHash(const std::shared_ptr<const Image>& image) {
        const auto [entry, isNew] = hashes_.try_emplace(image, 0);
        entry->second = isNew && image ? arrayHash(image->pixels) : entry->second;
        return entry->second;
    }

    std::optional<std::map<Handle, std::vector<std::shared_ptr<const Model>>>> sceneModels_;
    std::map<std::shared_ptr<const void>, std::uint64_t> hashes_;
};

/// Names the parts that differ, if they are few. Where all do, the object's own values say more.
void addChangedParts(const Document& older, const Document& newer, Difference& difference) {
    constexpr std::size_t listedLimit = 16;
    for (std::uint32_t number = 0; number < newer.kinds().size(); ++number) {
        const Kind& kind = newer.kinds()[number];
        const std::uint32_t count =
            kind.ownerKind == difference.newer.kind ? newer.partCount(difference.newer, number) : 0;
        if (count == 0 || count != older.partCount(difference.older, number)) {
            continue;
        }
        for (const Property& property : kind.properties) {
            std::vector<Difference::ChangedValue> values;
            for (std::uint32_t part = 0; property.set && part < count && values.size() <= listedLimit;
                 ++part) {
                const Value before = property.get(older, {number, difference.older.key, part});
                const Value after = property.get(newer, {number, difference.newer.key, part});
                if (before != after) {
                    values.push_back(
                        {fmt::format("{}/{}/{}", kind.name, part, property.name), before, after});
                }
            }
            if (values.size() <= listedLimit && values.size() < count) {
                std::ranges::move(values, std::back_inserter(difference.values));
            }
        }
    }
}

Difference changeOf(const ComparedLevel& older, std::size_t was, const ComparedLevel& newer, std::size_t is) {
    Difference difference{Change::Type::Changed, older.objects[was], newer.objects[is],
                          idOf(newer.document, newer.objects[is])};
    const std::vector<std::uint64_t>& before = older.prints[was].values;
    const std::vector<std::uint64_t>& after = newer.prints[is].values;
    bool isPlacedAnew = false;
    for (std::size_t index = 0; index < newer.properties.size(); ++index) {
        const Property& property = *newer.properties[index];
        // The matrix would only say again what the position, rotation or scale has.
        if (before[index] != after[index] && !(isPlacedAnew && roleOf(property) == PropertyRole::Matrix)) {
            isPlacedAnew = isPlacedAnew || property.type == PropertyType::Vector;
            difference.values.push_back(
                {property.name,
                 withoutLinks(older.document, older.properties[index]->get(older.document, difference.older)),
                 withoutLinks(newer.document, property.get(newer.document, difference.newer))});
        }
    }
    if (before.back() != after.back()) {
        const auto shown = [](std::uint64_t hash) { return fmt::format("{:08x}", hash >> 32); };
        difference.values.push_back({shapeValueName, shown(before.back()), shown(after.back())});
    }
    addChangedParts(older.document, newer.document, difference);
    return difference;
}

std::vector<Difference> differencesOfKind(const ComparedLevel& older, const ComparedLevel& newer) {
    std::vector<Difference> differences;
    const std::vector<std::optional<std::size_t>> partners = pairObjects(older.prints, newer.prints);
    std::vector<bool> remains(older.objects.size());
    for (std::size_t is = 0; is < partners.size(); ++is) {
        if (!partners[is]) {
            differences.push_back(
                {Change::Type::Added, {}, newer.objects[is], idOf(newer.document, newer.objects[is])});
            continue;
        }
        remains[*partners[is]] = true;
        if (older.prints[*partners[is]].values != newer.prints[is].values) {
            differences.push_back(changeOf(older, *partners[is], newer, is));
        }
    }
    for (std::size_t was = 0; was < remains.size(); ++was) {
        if (!remains[was]) {
            differences.push_back(
                {Change::Type::Removed, older.objects[was], {}, idOf(older.document, older.objects[was])});
        }
    }
    return differences;
}

/// An archive's file is not reported if the object that it holds is listed.
void dropRepeatedPayloads(const Document& document, std::vector<Difference>& differences) {
    const auto isPayload = [&](const Difference& entry) {
        return kindOf(document, entry.newer ? entry.newer : entry.older).rawPayload;
    };
    const auto keyOf = [](const Difference& entry) { return entry.id.substr(entry.id.find('/')); };
    std::set<std::string> listed;
    for (const Difference& entry : differences) {
        if (!isPayload(entry)) {
            listed.insert(keyOf(entry));
        }
    }
    std::erase_if(differences,
                  [&](const Difference& entry) { return isPayload(entry) && listed.contains(keyOf(entry)); });
}

} // namespace

Value withoutLinks(const Document& document, Value value) {
    if (const auto* link = value.getIf<Handle>()) {
        return idOf(document, *link);
    }
    if (const auto* given = value.getIf<List>()) {
        List list;
        for (const Value& item : *given) {
            list.push_back(withoutLinks(document, item));
        }
        return list;
    }
    if (const auto* given = value.getIf<Record>()) {
        Record record;
        for (const Field& field : *given) {
            record.push_back({field.name, withoutLinks(document, field.value)});
        }
        return record;
    }
    return value;
}

std::vector<Difference> differencesBetween(const Document& older, const Document& newer, Progress& progress) {
    const std::vector<Kind>& kinds = newer.kinds();
    if (!std::ranges::equal(older.kinds(), kinds, [](const Kind& first, const Kind& second) {
            return first.name == second.name && first.properties.size() == second.properties.size();
        })) {
        fail("levels of different games cannot be compared: {} and {}", older.summary().title,
             newer.summary().title);
    }
    ComparedLevel before(older);
    ComparedLevel after(newer);
    std::vector<Difference> differences;
    for (std::uint32_t kind = 0; kind < kinds.size(); ++kind) {
        progress.report(static_cast<double>(kind) / static_cast<double>(kinds.size()));
        if (!kinds[kind].ownerKind && !(kinds[kind].tabular && kinds[kind].identity.empty())) {
            before.load(kind);
            after.load(kind);
            std::ranges::move(differencesOfKind(before, after), std::back_inserter(differences));
        }
    }
    dropRepeatedPayloads(newer, differences);
    return differences;
}

} // namespace trestle
