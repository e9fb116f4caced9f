#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/ratchet/collision/collision_view.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/level/collision_inspection.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t packedFaceSize = 6;

void giveFace(LevelState& state, FaceRef face, std::int32_t row) {
    if (row != noOwner && !state.ties().exists(row)) {
        fail("the tie that a face should go to does not exist");
    }
    if (state.collision().change(face).dormant) {
        fail("the face was deleted with its tie");
    }
    state.collision().setOwner(face, row, row != noOwner ? poseOf(state.ties()[row]) : TiePose());
}

std::size_t liveCountOf(const LevelState& state, Handle block) {
    std::size_t count = state.collision().partCount(block.key);
    if (const EditedFaces* edited = state.collision().sharedEdits().blocks[block.key].get()) {
        count -= std::ranges::count_if(edited->entries(),
                                       [](const auto& entry) { return !entry->second.isLive(); });
    }
    return count;
}

/// The bits of a face's type that `mask` selects.
Property typeField(const char* name, std::uint8_t mask, const char* help) {
    const int shift = std::countr_zero(mask);
    return withRange(0, mask >> shift,
                     makeProperty(
                         name, PropertyType::Integer, help,
                         [=](const LevelState& state, Handle face) {
                             return (state.collision().shapeOf(refOfHandle(face)).type & mask) >> shift;
                         },
                         [=](LevelState& state, Handle face, const Value& value) {
                             std::uint8_t& type = state.collision().change(refOfHandle(face)).world.type;
                             type = static_cast<std::uint8_t>((type & ~mask) | value.as<std::int64_t>()
                                                                                   << shift);
                         }));
}

std::vector<Choice> surfaceChoices(AnyLevel /*level*/) {
    std::vector<Choice> choices;
    for (int surface = 0; surface <= surfaceMask; ++surface) {
        choices.push_back({surface, surfaceName(surface)});
    }
    return choices;
}

std::int64_t ownerOfFace(const LevelState& state, Handle face) {
    const std::int32_t row = ownerRowOf(state, refOfHandle(face));
    return row == noOwner ? std::int64_t{noOwner} : state.ties().numberOf(row);
}

void setOwnerOfFace(LevelState& state, Handle face, const Value& value) {
    const std::int64_t number = value.as<std::int64_t>();
    if (number >= static_cast<std::int64_t>(state.ties().count())) {
        fail("there is no tie/{}", number);
    }
    giveFace(state, refOfHandle(face),
             number < 0 ? noOwner : static_cast<std::int32_t>(state.ties().rowAt(number)));
}

void setFaceDeleted(LevelState& state, Handle object, const Value& value) {
    FaceState& face = state.collision().change(refOfHandle(object));
    if (face.dormant) {
        fail("the face was deleted with its tie");
    }
    face.deleted = value.as<bool>();
}

Property shapeProperty(const char* name, PropertyType type, const char* help,
                       Value (*read)(const CollisionFace&)) {
    return makeProperty(name, type, help, [read](const LevelState& state, Handle face) {
        return read(state.collision().shapeOf(refOfHandle(face)));
    });
}

Property faceOwnerProperty() {
    Property owner =
        makeProperty("owner", PropertyType::Integer, "Number of the tie that owns it, or -1 for none",
                     ownerOfFace, setOwnerOfFace);
    owner.describe = [](const Document& level, Handle face) {
        const std::int64_t number = ownerOfFace(AnyLevel(level), face);
        return number == noOwner ? "None: it goes with no tie" : fmt::format("tie/{}", number);
    };
    return withRange(noOwner, INT32_MAX, std::move(owner));
}

Property storedTypeProperty() {
    Property type = typeField("type", UINT8_MAX, "Surface, footstep and exclusion, as they are stored");
    type.describe = [get = type.get](const Document& level, Handle face) {
        const auto bits = get(level, face).as<std::int64_t>();
        return fmt::format("surface {}, footstep {}, {}", surfaceName(bits & surfaceMask),
                           (bits & footstepMask) >> std::countr_zero(footstepMask),
                           (bits & excludedMask) != 0 ? "excluded" : "not excluded");
    };
    return asRaw(std::move(type));
}

std::vector<Property> faceProperties() {
    using enum PropertyType;
    return {
        withChoices(surfaceChoices,
                    typeField("surface", surfaceMask, "Its surface type: 0 is water, 31 plain")),
        typeField("footstep", footstepMask, "Footstep sound"),
        typeField("excluded", excludedMask, "1 if some of the game's queries skip it"),
        storedTypeProperty(),
        faceOwnerProperty(),
        makeProperty(
            "deleted", Flag, "A deleted face keeps its ID until the level is opened again",
            [](const LevelState& state, Handle face) { return !state.collision().isLive(refOfHandle(face)); },
            setFaceDeleted),
        inGroup("Shape", shapeProperty("centre", Vector, "The mean of its corners",
                                       [](const CollisionFace& face) { return Value(face.centre()); })),
        inGroup("Shape", shapeProperty("normal", Vector, "Face normal; it points to the side that collides",
                                       [](const CollisionFace& face) { return Value(face.normal()); })),
        inGroup("Shape", asDetail(shapeProperty("corners", Table, "Its vertices, clockwise from outside",
                                                [](const CollisionFace& face) {
                                                    return Value(
                                                        List(face.points().begin(), face.points().end()));
                                                })))};
}

Value surfaceCountsOf(const LevelState& state, Handle block) {
    const CollisionState& collision = state.collision();
    std::map<int, int> counts;
    for (std::uint32_t part = 0; part < collision.partCount(block.key); ++part) {
        if (collision.isLive({block.key, part})) {
            ++counts[collision.shapeOf({block.key, part}).type];
        }
    }
    std::string text;
    for (const auto& [type, count] : counts) {
        text += fmt::format("{}{} of type {}", text.empty() ? "" : ", ", count, type);
    }
    return text;
}

/// Only what the user can change of its faces, for a revert.
Bytes packBlock(const LevelState& state, Handle object) {
    Bytes bytes = startPacked();
    for (std::uint32_t part = 0; part < state.collision().partCount(object.key); ++part) {
        const FaceState face = state.collision().stateOf({object.key, part});
        append<std::uint8_t>(bytes, face.world.type);
        append<std::uint8_t>(bytes, face.deleted ? 1 : 0);
        append<std::int32_t>(bytes, face.owner);
    }
    return bytes;
}

Handle revertBlock(LevelState& state, ByteView packed, Handle replaces) {
    CollisionState& collision = state.collision();
    const ByteReader reader = bodyOfPacked(packed, {}, "collision block");
    if (!replaces || replaces.key >= collision.blockCount() ||
        reader.size() != packedFaceSize * collision.partCount(replaces.key)) {
        fail("a collision block can only replace itself");
    }
    for (std::uint32_t part = 0; part < collision.partCount(replaces.key); ++part) {
        const FaceRef ref{replaces.key, part};
        const FaceState face = collision.stateOf(ref);
        const auto type = reader.read<std::uint8_t>(packedFaceSize * part, "type");
        const bool deleted = reader.read<std::uint8_t>(1 + packedFaceSize * part, "flag") != 0;
        const auto owner = reader.read<std::int32_t>(2 + packedFaceSize * part, "owner");
        if (type != face.world.type || deleted != face.deleted) {
            collision.change(ref).world.type = type;
            collision.change(ref).deleted = deleted;
        }
        if (owner != face.owner && !face.dormant) {
            giveFace(state, ref, state.ties().exists(owner) ? owner : noOwner);
        }
    }
    return replaces;
}

} // namespace

ObjectKind kinds::collisionBlocks() {
    KeyScheme keys = countedKeys([](const LevelState& state) { return state.collision().blockCount(); });
    // Faces that only follow a tie are part of that tie's change.
    keys.changed = [](const LevelState& state, const LevelState& before) {
        const std::vector<std::size_t> blocks = state.collision().blocksCorrectedSince(before.collision());
        return Keys(blocks.begin(), blocks.end());
    };
    return {.description = {.name = "collision",
                            .title = "Collision blocks",
                            .properties = {makeProperty("faces", PropertyType::Integer,
                                                        "Number of triangles and quads", liveCountOf),
                                           makeProperty("types", PropertyType::Text,
                                                        "Number of faces of each type", surfaceCountsOf)},
                            .identity = "id",
                            .slowToList = true},
            .keys = keys,
            .caption = [](const LevelState& state,
                          Handle block) { return counted(liveCountOf(state, block), "face"); },
            .facePart = collisionFacePart,
            .pack = packBlock,
            .insert = revertBlock};
}

ObjectKind kinds::collisionFaces() {
    return {.description = {.name = "face",
                            .title = "Collision faces",
                            .properties = faceProperties(),
                            .ownerKind = collisionKind,
                            .selectable = true},
            .partCount = [](const LevelState& state,
                            Handle block) { return state.collision().partCount(block.key); },
            .caption = faceCaption,
            .overlay = collisionOverlay,
            .remove = forEachObject([](LevelState& state, Handle face) {
                state.collision().change(refOfHandle(face)).deleted = true;
            })};
}

} // namespace trestle::ratchet
