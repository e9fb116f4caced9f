#include "formats/titanfall/edit/entity_edits.h"

#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/property_value.h"
#include "core/objects/packed_object.h"
#include "formats/titanfall/codec/vectors.h"

#include <set>

namespace trestle::titanfall {
namespace {

constexpr std::string_view packedEntityTag = "TFEN";

bool isWorldspawn(const Entity& entity) {
    return entity.value("classname") == "worldspawn";
}

void refuseWorldspawn(const Entity& entity, std::string_view action) {
    if (isWorldspawn(entity)) {
        fail("the worldspawn entity is the map itself, and cannot be {}", action);
    }
}

EntityPairs withEntityValue(EntityPairs pairs, const std::string& name, const std::string& value) {
    const auto found = std::ranges::find(pairs, name, &EntityPairs::value_type::first);
    (found != pairs.end() ? *found : pairs.emplace_back(name, "")).second = value;
    return pairs;
}

std::optional<std::size_t> findPartition(const EntityTable& entities, std::string_view name) {
    const std::vector<EntityPartition>& all = entities.partitions();
    const auto found = std::ranges::find(all, lowerCase(name),
                                         [](const EntityPartition& each) { return lowerCase(each.name); });
    return found != all.end() ? std::optional<std::size_t>(found - all.begin()) : std::nullopt;
}

std::size_t requirePartition(const EntityTable& entities, std::string_view name) {
    if (const std::optional<std::size_t> found = findPartition(entities, name)) {
        return *found;
    }
    std::vector<std::string> names;
    std::ranges::transform(entities.partitions(), std::back_inserter(names), &EntityPartition::name);
    fail("this map has no partition \"{}\"; it has {}", printable(name), fmt::join(names, ", "));
}

/// Where the map has others of the class, or else where the game's own maps have them.
std::size_t usualPartition(const EntityTable& entities, std::string_view className) {
    for (const std::uint32_t key : entities.existingRows()) {
        if (entities[key].entity.value("classname") == className) {
            return entities[key].partition;
        }
    }
    return findPartition(entities, className.starts_with("info_spawnpoint") ? "spawn" : "script").value_or(0);
}

/// The same for the same level and edit, so that recovery arrives at it too.
std::string unusedGuid(const EntityTable& entities, std::string_view like) {
    std::set<std::string> taken;
    for (const std::uint32_t key : entities.existingRows()) {
        for (const auto& [name, value] : entities[key].entity.pairs) {
            if (name.starts_with("link_")) {
                taken.insert(lowerCase(value));
            }
        }
    }
    for (std::size_t attempt = entities.count();; ++attempt) {
        const std::uint32_t low = checksum(asBytes(fmt::format("{} {}", like, attempt)));
        std::string guid = fmt::format("{:08x}", low);
        guid += like.size() > guid.size() ? fmt::format("{:08x}", checksum(asBytes(guid))) : "";
        if (!taken.contains(guid)) {
            return guid;
        }
    }
}

bool isGuidTaken(const EntityTable& entities, std::string_view guid) {
    return std::ranges::any_of(entities.existingRows(), [&, wanted = lowerCase(guid)](std::uint32_t key) {
        return lowerCase(entities[key].entity.value("link_guid")) == wanted;
    });
}

Bytes packEntityText(std::string_view partition, std::string_view text) {
    Bytes packed = startPacked(packedEntityTag);
    append<std::uint32_t>(packed, partition.size());
    append(packed, asBytes(partition));
    append(packed, asBytes(text));
    return packed;
}

} // namespace

std::string entityVectorText(const Vector3& vector) {
    if (!isUsable(vector)) {
        fail("{},{},{} is outside the range of a map's coordinates", vector.x(), vector.y(), vector.z());
    }
    std::string text;
    for (const float number : vector) {
        // What is smaller is rounding, and would be written with an exponent.
        text += (text.empty() ? "" : " ") + numberText(std::abs(number) < 2e-4F ? 0 : number);
    }
    return text;
}

void setEntityPairs(EntityTable& entities, std::uint32_t key, const EntityPairs& pairs) {
    const Entity& before = entities[key].entity;
    const Entity after{pairs};
    if (after.value("classname").empty() && !before.value("classname").empty()) {
        fail("an entity needs its classname");
    }
    if (isWorldspawn(before) != isWorldspawn(after)) {
        fail("a map has exactly one worldspawn entity");
    }
    for (const char* name : {"origin", "angles"}) {
        if (const std::string_view text = after.value(name);
            text != before.value(name) && !text.empty() && !after.vector(name)) {
            fail("{} is three numbers with spaces between them, not \"{}\"", name, printable(text));
        }
    }
    entities.put(key, withEntityPairs(entities[key].text, pairs), entities[key].partition);
}

void setEntityValue(EntityTable& entities, std::uint32_t key, const std::string& name,
                    const std::string& value) {
    EntityPairs pairs = withEntityValue(entities[key].entity.pairs, name, value);
    std::erase_if(pairs, [&](const auto& pair) { return value.empty() && pair.first == name; });
    setEntityPairs(entities, key, pairs);
}

void setEntityPartition(EntityTable& entities, std::uint32_t key, std::string_view partition) {
    refuseWorldspawn(entities[key].entity, "moved to another file");
    entities.put(key, entities[key].text, requirePartition(entities, partition));
}

void transformEntity(EntityTable& entities, std::uint32_t key, const Eigen::Affine3d& change) {
    const Entity& entity = entities[key].entity;
    refuseWorldspawn(entity, "moved");
    if (!change.linear().isUnitary(1e-5) || change.linear().determinant() < 0) {
        fail("an entity can be moved and turned, but not scaled or mirrored");
    }
    for (const char* name : {"origin", "angles"}) {
        if (!entity.value(name).empty() && !entity.vector(name)) {
            fail("its {} is not three numbers: \"{}\"", name, printable(entity.value(name)));
        }
    }
    const Eigen::Affine3d before = entity.placement().cast<double>();
    const Eigen::Affine3d after = change * before;
    EntityPairs pairs = entity.pairs;
    if (const Vector3 origin = after.translation().cast<float>();
        origin != before.translation().cast<float>()) {
        pairs = withEntityValue(pairs, "origin", entityVectorText(origin));
    }
    if (!isTranslation(change)) {
        const Vector3 degrees = rotationOf(after.linear().cast<float>());
        pairs = withEntityValue(pairs, "angles", entityVectorText({degrees.y(), degrees.z(), degrees.x()}));
    }
    setEntityPairs(entities, key, pairs);
}

void removeEntity(EntityTable& entities, std::uint32_t key) {
    refuseWorldspawn(entities[key].entity, "deleted");
    entities.remove(key);
}

Bytes packEntity(const EntityTable& entities, std::uint32_t key) {
    return packEntityText(entities.partitions()[entities[key].partition].name, entities[key].text);
}

Bytes packNewEntity(const EntityTable& entities, const Record& fields) {
    Entity made;
    std::string partition;
    for (const auto& [name, value] : fields) {
        std::string text = value.as<std::string>();
        if (name == "partition") {
            partition = text;
            continue;
        }
        const std::string key = name.substr(name.starts_with("keys.") ? 5 : 0);
        if ((key == "origin" || key == "angles") && !Entity{{{key, text}}}.vector(key)) {
            text = entityVectorText(parseVector(text).cast<float>());
        }
        made.pairs = withEntityValue(made.pairs, key, text);
    }
    if (made.value("classname").empty()) {
        fail("give its class, as in classname=info_target");
    }
    const std::size_t index = partition.empty() ? usualPartition(entities, made.value("classname"))
                                                : requirePartition(entities, partition);
    return packEntityText(entities.partitions()[index].name, withEntityPairs("{\n}", made.pairs));
}

std::uint32_t insertEntity(EntityTable& entities, ByteView packed, std::optional<std::uint32_t> replaces) {
    const ByteReader body = bodyOfPacked(packed, packedEntityTag, "entity");
    const std::int64_t length = body.read<std::uint32_t>(0, "partition's length");
    const std::optional<std::size_t> partition =
        findPartition(entities, asText(body.view(4, length, "partition")));
    const std::string text(asText(body.rest(4 + length, "text").bytes()));
    const std::vector<Entity> read = readEntities(asBytes(text)).entities;
    const Entity entity = read.empty() ? Entity() : read.front();
    if (!replaces) {
        refuseWorldspawn(entity, "copied or added");
    }
    const std::string_view guid = entity.value("link_guid");
    const bool needsGuid = !replaces && !guid.empty() && isGuidTaken(entities, guid);
    const std::uint32_t key = entities.put(
        replaces, text, partition ? *partition : usualPartition(entities, entity.value("classname")));
    if (needsGuid) {
        setEntityValue(entities, key, "link_guid", unusedGuid(entities, guid));
    }
    return key;
}

} // namespace trestle::titanfall
