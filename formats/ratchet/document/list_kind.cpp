#include "formats/ratchet/document/list_kind.h"

#include "core/base/text.h"
#include "core/document/property_value.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/packed_pvars.h"
#include "formats/ratchet/scenery/object_nodes.h"

namespace trestle::ratchet {
namespace {

// The record with its size, and then its pvar.
std::string listTagOf(const Kind& kind) {
    return fmt::format("Ratchet {} record", kind.name);
}

Bytes packListRecord(const Kind& kind, ByteView record, const std::optional<PackedPvar>& pvar) {
    Bytes packed = startPacked(listTagOf(kind));
    appendSized(packed, record);
    appendPackedPvar(packed, pvar);
    return packed;
}

std::int32_t pvarRowOfRecord(ByteView record, Section section) {
    const std::optional<std::size_t> field = pvarFieldOf(section);
    return field ? loadUnchecked<std::int32_t>(&record[*field]) : -1;
}

void requireRoomInList(const LevelState& state, Section section) {
    const OpenedGameplay& shown = state.opened().shownGameplay();
    if (!shown.objects.lists.contains(section) || (pvarFieldOf(section) && !shown.objects.pvars)) {
        fail("the level's {} or their pvars are damaged, so none can be added; the problem list says how",
             sectionName(section));
    }
    if (section == Section::PointLights && state.opened().game != Game::Rac1 &&
        state.lists()[section].count() >= sequelMaxPointLights) {
        fail("the game has room for {} point lights", sequelMaxPointLights);
    }
}

Handle insertListRecord(LevelDocument& level, const Kind& kind, Section section, ByteView packed,
                        Handle replaces, bool appends) {
    LevelState& state = level.state();
    RecordTable<Bytes>& table = state.lists()[section];
    PackedReader reader(packed, listTagOf(kind), kind.name);
    Bytes record;
    append(record, reader.takeSized("the record"));
    const std::optional<PackedPvar> pvar = readPackedPvar(reader);
    reader.requireEnd();
    const ByteReader stored(record, kind.name);
    if (stored.size() != (section == Section::Paths ? listHeaderSize + readList(stored, pathPointSize).size()
                                                    : objectRecordSize(section, state.opened().game))) {
        fail("it is from a game whose {} have another form", sectionName(section));
    }
    const bool isNew = !replaces || replaces.key >= table.rowCount();
    if (isNew && !appends) {
        fail("{} cannot be added, only replaced", withArticle(kind.name));
    }
    if (isNew || !table.exists(replaces.key)) {
        requireRoomInList(state, section);
    }
    if (const std::optional<std::size_t> field = pvarFieldOf(section)) {
        const std::int32_t present = isNew ? -1 : pvarRowOfRecord(table[replaces.key], section);
        store<std::int32_t>(record, *field,
                            pvar ? insertPvar(state, level.pasting().mobys, *pvar, present) : present);
    }
    const std::size_t row = isNew ? table.add(record) : replaces.key;
    table.setExists(row, true);
    state.setRecord(section, row, record);
    return rowHandle(kindOfList(section), row);
}

Keys changedListRows(const LevelState& state, const LevelState& before, Section section) {
    const RecordTable<Bytes>& table = state.lists()[section];
    const std::vector<std::size_t> rows = table.differences(before.lists()[section]);
    return withOwnersOfChangedPvars(
        {rows.begin(), rows.end()}, state, before, pvarFieldOf(section) ? table.rowCount() : 0,
        [&](std::size_t row) { return table.exists(row) ? pvarRowOfRecord(table[row], section) : -1; });
}

} // namespace

ObjectKind listKind(Kind description, Section section, const std::vector<RecordField>& fields) {
    const RecordAccess records{[section](const LevelState& state, Handle object) {
                                   return ByteView(state.lists()[section][object.key]);
                               },
                               [section](LevelState& state, Handle object, ByteView record) {
                                   state.setRecord(section, object.key, record);
                               }};
    std::ranges::move(propertiesOfFields(fields, records), std::back_inserter(description.properties));
    description.identity = section == Section::PointLights ? "" : "id";
    KeyScheme keys = rowKeys([section](const LevelState& state) -> auto& { return state.lists()[section]; });
    keys.changed = [section](const LevelState& state, const LevelState& before) {
        return changedListRows(state, before, section);
    };
    const Kind named{.name = description.name};
    return {.description = std::move(description),
            .keys = keys,
            .pack =
                [=](const LevelState& state, Handle object) {
                    const Bytes& record = state.lists()[section][object.key];
                    return packListRecord(named, record,
                                          packedPvarOf(state, pvarRowOfRecord(record, section)));
                },
            .insert =
                [=](LevelDocument& level, ByteView packed, Handle replaces) {
                    return insertListRecord(level, named, section, packed, replaces, false);
                }};
}

ObjectKind withObjectNode(Section section, ObjectKind kind) {
    kind.frame = [section](const LevelState& state, Handle object) {
        return frameOfObject(state, section, object.key).value_or(Affine::Identity());
    };
    kind.sceneNode = [section](const LevelState& state, Handle object) {
        return objectNode(state, section, object.key);
    };
    if (pvarFieldOf(section)) {
        kind.overlay = [](const LevelState& state, Handle object, const OverlayOptions&) {
            return linksOverlay(state, object);
        };
    }
    return kind;
}

ObjectKind withAppending(Section section, ObjectKind kind) {
    const Kind named{.name = kind.description.name};
    kind.insert = [=](LevelDocument& level, ByteView packed, Handle replaces) {
        return insertListRecord(level, named, section, packed, replaces, true);
    };
    kind.duplicate = [=](LevelDocument& level, Handle object) {
        return insertListRecord(level, named, section, level.pack(object), {}, true);
    };
    kind.remove = forEachObject([=](LevelState& state, Handle object) {
        RecordTable<Bytes>& table = state.lists()[section];
        if (section != Section::PointLights &&
            (object.key < table.openedCount() || table.numberOf(object.key) + 1 < table.count())) {
            fail("{}/{} cannot be deleted: pvars name {} by number, and no table says where, so none may be "
                 "renumbered or lost. Move it out of the way instead; only the last one added since the "
                 "level was opened can be deleted",
                 named.name, table.numberOf(object.key), sectionName(section));
        }
        table.setExists(object.key, false);
    });
    if (section != Section::PointLights) {
        kind.description.editNote = fmt::format(
            "Pvars name {} by number, so a new one goes last and none is renumbered", sectionName(section));
    }
    return kind;
}

ObjectKind withNewRecords(std::function<Bytes(const LevelState&, const Vector3&)> make, ObjectKind kind) {
    kind.description.newFields = [](const Document&) {
        return std::vector<NewField>{{.name = "position", .help = "Where it goes", .isPosition = true}};
    };
    kind.description.packNew = [make = std::move(make), named = Kind{.name = kind.description.name}](
                                   const Document& level, const Record& fields) {
        const Vector3 position = parseVector(requiredField(fields, "position", {"position"})).cast<float>();
        requireUsablePosition(position);
        return packListRecord(named, make(stateOf(level), position), std::nullopt);
    };
    return kind;
}

void changeRecord(LevelState& state, Section section, std::size_t row,
                  const std::function<void(Bytes&)>& change) {
    Bytes record = state.lists()[section][row];
    change(record);
    state.setRecord(section, row, record);
}

void storeVectorIn(Bytes& record, std::size_t offset, const Vector3& vector) {
    requireUsablePosition(vector);
    for (int axis = 0; axis < 3; ++axis) {
        if (loadUnchecked<float>(&record[offset + 4 * axis]) != vector[axis]) {
            store<float>(record, offset + 4 * axis, vector[axis]);
        }
    }
}

std::string requiredField(const Record& fields, const std::string& name,
                          const std::vector<std::string>& known) {
    for (const Field& field : fields) {
        if (std::ranges::count(known, field.name) == 0) {
            fail("it takes {}, and not \"{}\"; set the rest afterwards", fmt::join(known, " and "),
                 printable(field.name));
        }
    }
    const Value* value = findField(fields, name);
    if (value == nullptr) {
        fail("give its {0}, as {0}={1}", name, name == "position" ? "X,Y,Z" : "N");
    }
    return value->as<std::string>();
}

} // namespace trestle::ratchet
