#include "core/base/text.h"
#include "formats/titanfall/document/entity_nodes.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/edit/entity_edits.h"

namespace trestle::titanfall {
namespace {

const Entity& entityOf(const MapDocument& map, Handle object) {
    return map.state().entities[object.key].entity;
}

Value entityPairs(const MapDocument& map, Handle object) {
    List rows;
    for (const auto& [key, value] : entityOf(map, object).pairs) {
        rows.emplace_back(Record{{"key", printable(key)}, {"value", printable(value)}});
    }
    return rows;
}

/// Bytes that are shown as \xNN stay what they are, unless that text is changed.
void setShownPairs(MapDocument& map, Handle object, const Value& value) {
    const EntityPairs& before = entityOf(map, object).pairs;
    EntityPairs pairs;
    auto next = before.begin();
    for (const Value& row : value.as<List>()) {
        auto& pair = pairs.emplace_back(row.as<Record>().front().value.as<std::string>(),
                                        row.as<Record>().back().value.as<std::string>());
        next = std::find_if(next, before.end(),
                            [&](const auto& old) { return printable(old.first) == pair.first; });
        if (next != before.end()) {
            pair = {next->first, printable(next->second) == pair.second ? next->second : pair.second};
            ++next;
        }
    }
    setEntityPairs(map.editEntities(), object.key, pairs);
}

Property entityTextProperty(const char* name, const char* help) {
    return makeProperty(
        name, PropertyType::Text, help,
        [name](const MapDocument& map, Handle object) {
            return printable(entityOf(map, object).value(name));
        },
        [name](MapDocument& map, Handle object, const Value& value) {
            setEntityValue(map.editEntities(), object.key, name, value.as<std::string>());
        });
}

Property entityVectorProperty(const char* name, const char* help, const Value& ifMissing) {
    return makeProperty(
        name, PropertyType::Vector, help,
        [name, ifMissing](const MapDocument& map, Handle object) {
            const std::optional<Vector3> vector = entityOf(map, object).vector(name);
            return vector ? Value(*vector) : ifMissing;
        },
        [name](MapDocument& map, Handle object, const Value& value) {
            setEntityValue(map.editEntities(), object.key, name, entityVectorText(value.as<Vector3>()));
        });
}

std::vector<Property> entityProperties() {
    return {entityTextProperty("classname", "Entity class"),
            entityTextProperty("targetname", "The name that scripts and other entities use for it"),
            entityVectorProperty("origin", "World position", {}),
            makeProperty(
                "partition", PropertyType::Text, "The .ent file that holds it, or bsp for lump 0",
                [](const MapDocument& map, Handle object) {
                    const EntityTable& entities = map.state().entities;
                    return entities.partitions()[entities[object.key].partition].name;
                },
                [](MapDocument& map, Handle object, const Value& value) {
                    setEntityPartition(map.editEntities(), object.key, value.as<std::string>());
                }),
            inGroup("Keys", asDetail(makeProperty("keys", PropertyType::Pairs, "All its keys and values",
                                                  entityPairs, setShownPairs))),
            asDetail(withRole(PropertyRole::Field,
                              entityVectorProperty("angles", "Pitch, yaw and roll, in degrees",
                                                   Vector3(Vector3::Zero()))))};
}

std::vector<NewField> newEntityFields(const Document& document) {
    const EntityTable& entities = static_cast<const MapDocument&>(document).state().entities;
    std::set<std::string> classes{"info_spawnpoint_human", "info_spawnpoint_titan", "info_target",
                                  "prop_dynamic"};
    std::set<std::string> models;
    for (const std::uint32_t key : entities.existingRows()) {
        const Entity& entity = entities[key].entity;
        classes.insert(printable(entity.value("classname")));
        if (lowerCase(entity.value("model")).ends_with(".mdl")) {
            models.insert(printable(entity.value("model")));
        }
    }
    classes.erase("worldspawn");
    classes.erase("");
    std::vector<std::string> partitions;
    std::ranges::transform(entities.partitions(), std::back_inserter(partitions), &EntityPartition::name);
    return {{"classname",
             "The map's own classes are offered; any other can be typed",
             "info_spawnpoint_human",
             {classes.begin(), classes.end()}},
            {.name = "origin", .help = "World position", .isPosition = true},
            {"model", "For a prop: models/NAME.mdl", "", {models.begin(), models.end()}},
            {"targetname", "The name that scripts use for it, if they do"},
            {"partition", "The .ent file; if empty, where the others of its class are", "", partitions}};
}

} // namespace

ObjectKind kinds::entities() {
    const auto insert = [](MapDocument& map, ByteView packed, Handle replaces) {
        return handleOf(kind::entity, insertEntity(map.editEntities(), packed,
                                                   replaces ? std::optional(replaces.key) : std::nullopt));
    };
    const auto pack = [](const MapDocument& map, Handle object) {
        return packEntity(map.state().entities, object.key);
    };
    return {.description = {.name = "entity",
                            .title = "Entities",
                            .properties = entityProperties(),
                            .identity = "targetname",
                            .packNew =
                                [](const Document& map, const Record& fields) {
                                    return packNewEntity(
                                        static_cast<const MapDocument&>(map).state().entities, fields);
                                },
                            .newFields = newEntityFields},
            .keys = rowKeys([](const MapDocument& map) -> auto& { return map.state().entities; }),
            .caption = [](const MapDocument& map,
                          Handle object) { return printable(entityOf(map, object).value("classname")); },
            .frame = [](const MapDocument& map,
                        Handle object) { return std::optional(entityOf(map, object).placement()); },
            .sceneNode = [](const MapDocument& map,
                            Handle object) { return entityNode(map.state(), object.key); },
            .overlay =
                [](const MapDocument& map, Handle object, const OverlayOptions& /*options*/) {
                    return linksOverlay(map.state().entities, object.key);
                },
            .pack = pack,
            .insert = insert,
            .transform = forEachObject([](MapDocument& map, Handle object, const Eigen::Affine3d& change) {
                transformEntity(map.editEntities(), object.key, change);
            }),
            .duplicate = [=](MapDocument& map, Handle object) { return insert(map, pack(map, object), {}); },
            .remove = forEachObject(
                [](MapDocument& map, Handle object) { removeEntity(map.editEntities(), object.key); })};
}

} // namespace trestle::titanfall
