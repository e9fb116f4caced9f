#include "formats/ratchet/collision/collision_objects.h"

#include "core/base/text.h"
#include "formats/ratchet/collision/collision_view.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/level/handles.h"

namespace trestle::ratchet {
namespace {

constexpr std::uint32_t blockPackVersion = 1;
constexpr std::int64_t packedFaceSize = 6;

void giveFace(LevelState& state, FaceRef face, std::int32_t row) {
    if (row != noOwner && !state.ties().exists(row)) {
        fail("the tie that a face should go to does not exist");
    }
    if (state.collision().change(face).dormant) {
        fail("the face has gone with its tie");
    }
    state.collision().setOwner(face, row, row != noOwner ? poseOf(state.ties()[row]) : TiePose());
}

std::size_t liveCountOf(const CollisionState& collision, std::uint32_t block) {
    std::size_t count = collision.partCount(block);
    if (const EditedFaces* edited = collision.sharedEdits().blocks[block].get()) {
        count -= std::ranges::count_if(edited->entries(),
                                       [](const auto& entry) { return !entry->second.isLive(); });
    }
    return count;
}

/// The bits of a face's type that `mask` selects.
Property typeField(const char* name, std::uint8_t mask, const char* help) {
    const int shift = std::countr_zero(mask);
    return {.name = name,
            .help = help,
            .get =
                [=](const Document& document, Handle face) {
                    return (stateOf(document).collision().shapeOf(refOfHandle(face)).type & mask) >> shift;
                },
            .set =
                [=](Document& document, Handle face, const Value& value) {
                    std::uint8_t& type = stateOf(document).collision().change(refOfHandle(face)).world.type;
                    type = static_cast<std::uint8_t>((type & ~mask) | value.as<std::int64_t>() << shift);
                },
            .minimum = 0,
            .maximum = static_cast<double>(mask >> shift)};
}

Property surfaceProperty() {
    Property property = typeField("surface", surfaceMask, "What it is like to touch: 0 is water, 31 plain");
    property.choices = [](const Document& /*document*/) {
        std::vector<Choice> choices;
        for (int surface = 0; surface <= surfaceMask; ++surface) {
            choices.push_back({surface, surfaceName(surface)});
        }
        return choices;
    };
    return property;
}

Property faceOwnerProperty() {
    return {.name = "owner",
            .help = "The number of the tie that it goes with, or -1 for none",
            .get = [](const Document& document, Handle face) -> std::int64_t {
                const std::int32_t row = ownerRowOf(stateOf(document), refOfHandle(face));
                return row == noOwner ? std::int64_t{noOwner} : stateOf(document).ties().order()->places[row];
            },
            .set =
                [](Document& document, Handle face, const Value& value) {
                    LevelState& state = stateOf(document);
                    const std::int64_t place = value.as<std::int64_t>();
                    if (place >= static_cast<std::int64_t>(state.ties().count())) {
                        fail("there is no tie/{}", place);
                    }
                    giveFace(state, refOfHandle(face),
                             place < 0 ? noOwner
                                       : static_cast<std::int32_t>(state.ties().order()->rows[place]));
                },
            .minimum = noOwner,
            .maximum = INT32_MAX};
}

Property faceDeletedProperty() {
    return {.name = "deleted",
            .type = PropertyType::Flag,
            .help = "A deleted face keeps its ID until the level is opened again",
            .get = [](const Document& document,
                      Handle face) { return !stateOf(document).collision().isLive(refOfHandle(face)); },
            .set =
                [](Document& document, Handle face, const Value& value) {
                    FaceState& state = stateOf(document).collision().change(refOfHandle(face));
                    if (state.dormant) {
                        fail("the face has gone with its tie");
                    }
                    state.deleted = value.as<bool>();
                }};
}

Property shapeProperty(const char* name, PropertyType type, const char* help,
                       Value (*read)(const CollisionFace&)) {
    return {
        .name = name,
        .type = type,
        .help = help,
        .get = [read](const Document& document,
                      Handle face) { return read(stateOf(document).collision().shapeOf(refOfHandle(face))); },
        .detail = type == PropertyType::Table};
}

Value surfaceCountsOf(const Document& document, Handle block) {
    const CollisionState& collision = stateOf(document).collision();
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

class CollisionBlocks : public ObjectSet {
public:
    Kind describe() const override {
        return {.name = "collision",
                .title = "Collision blocks",
                .properties = {{.name = "faces",
                                .help = "Its triangles and quads",
                                .get =
                                    [](const Document& document, Handle block) {
                                        return liveCountOf(stateOf(document).collision(), block.key);
                                    }},
                               {.name = "types",
                                .type = PropertyType::Text,
                                .help = "How many of them have each type",
                                .get = surfaceCountsOf}},
                .identity = "id"};
    }

    std::vector<Handle> objects(const LevelState& state) const override {
        std::vector<Handle> blocks;
        for (std::size_t block = 0; block < state.collision().blockCount(); ++block) {
            blocks.push_back(rowHandle(collisionKind, block));
        }
        return blocks;
    }

    bool hasObject(const LevelState& state, Handle object) const override {
        return object.key < state.collision().blockCount();
    }

    std::string keyText(const LevelState& /*state*/, Handle object) const override {
        return std::to_string(object.key);
    }

    Handle findByKey(const LevelState& state, std::int32_t key) const override {
        const Handle block = rowHandle(collisionKind, key);
        return hasObject(state, block) ? block : Handle();
    }

    std::string caption(const LevelState& state, Handle object) const override {
        return counted(liveCountOf(state.collision(), object.key), "face");
    }

    /// Faces that only follow a tie are part of that tie's change.
    std::vector<Handle> changedSince(const LevelState& state, const LevelState& before) const override {
        std::vector<Handle> changed;
        for (const std::size_t block : state.collision().blocksCorrectedSince(before.collision())) {
            changed.push_back(rowHandle(collisionKind, block));
        }
        return changed;
    }

    /// Only what the user can change of its faces, for a revert.
    Bytes pack(const LevelState& state, Handle object) const override {
        Bytes bytes;
        append<std::uint32_t>(bytes, blockPackVersion);
        for (std::uint32_t part = 0; part < state.collision().partCount(object.key); ++part) {
            const FaceState face = state.collision().stateOf({object.key, part});
            append<std::uint8_t>(bytes, face.world.type);
            append<std::uint8_t>(bytes, face.deleted ? 1 : 0);
            append<std::int32_t>(bytes, face.owner);
        }
        return bytes;
    }

    Handle insert(LevelState& state, ByteView packed, Handle replaces) const override {
        CollisionState& collision = state.collision();
        const ByteReader reader(packed, "collision block");
        if (!replaces || !hasObject(state, replaces) ||
            reader.read<std::uint32_t>(0, "version") != blockPackVersion ||
            reader.size() != 4 + packedFaceSize * collision.partCount(replaces.key)) {
            fail("a collision block can only replace itself");
        }
        for (std::uint32_t part = 0; part < collision.partCount(replaces.key); ++part) {
            const FaceRef ref{replaces.key, part};
            const FaceState face = collision.stateOf(ref);
            const auto type = reader.read<std::uint8_t>(4 + packedFaceSize * part, "type");
            const bool deleted = reader.read<std::uint8_t>(5 + packedFaceSize * part, "flag") != 0;
            const auto owner = reader.read<std::int32_t>(6 + packedFaceSize * part, "owner");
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
};

/// A part has its block's key, so what is asked of that is answered alike.
class CollisionFaces final : public CollisionBlocks {
public:
    Kind describe() const override {
        return {.name = "face",
                .title = "Collision faces",
                .properties =
                    {surfaceProperty(), typeField("footstep", footstepMask, "The sound of steps on it"),
                     typeField("excluded", excludedMask, "1 if some of the game's queries pass it by"),
                     typeField("type", UINT8_MAX, "Surface, footstep and exclusion, as they are stored"),
                     faceOwnerProperty(), faceDeletedProperty(),
                     shapeProperty("centre", PropertyType::Vector, "The mean of its corners",
                                   [](const CollisionFace& face) { return Value(face.centre()); }),
                     shapeProperty("normal", PropertyType::Vector, "Towards the side that is solid to meet",
                                   [](const CollisionFace& face) { return Value(face.normal()); }),
                     shapeProperty("corners", PropertyType::Table, "Clockwise from outside",
                                   [](const CollisionFace& face) {
                                       return Value(List(face.points().begin(), face.points().end()));
                                   })},
                .ownerKind = collisionKind,
                .deletable = true,
                .selectable = true};
    }

    std::vector<Handle> objects(const LevelState& /*state*/) const override { return {}; }

    std::string caption(const LevelState& state, Handle object) const override {
        return state.collision().isLive(refOfHandle(object))
                   ? "surface " +
                         surfaceName(state.collision().shapeOf(refOfHandle(object)).type & surfaceMask)
                   : "deleted";
    }

    std::vector<Handle> changedSince(const LevelState& /*state*/,
                                     const LevelState& /*before*/) const override {
        return {};
    }

    Bytes pack(const LevelState& /*state*/, Handle /*object*/) const override {
        fail("a collision face cannot be copied");
    }

    Handle insert(LevelState& /*state*/, ByteView /*packed*/, Handle /*replaces*/) const override {
        fail("a collision face cannot be inserted");
    }

    void remove(LevelState& state, Handle object) const override {
        state.collision().change(refOfHandle(object)).deleted = true;
    }
};

} // namespace

FaceRef refOfHandle(Handle face) {
    return {face.key, face.part};
}

Handle faceHandle(FaceRef face) {
    return {collisionFaceKind, face.block, face.part};
}

std::int32_t ownerRowOf(const LevelState& state, FaceRef ref) {
    const FaceState face = state.collision().stateOf(ref);
    return face.owner >= 0 && state.ties().exists(face.owner) && !face.leftBehind && !face.dormant
               ? face.owner
               : noOwner;
}

const ObjectSet& collisionObjects() {
    static const CollisionBlocks set;
    return set;
}

const ObjectSet& collisionFaceObjects() {
    static const CollisionFaces set;
    return set;
}

Property collisionFacesProperty() {
    return {.name = "collision_faces",
            .help = "How many collision faces go with it",
            .get = [](const Document& document,
                      Handle tie) { return stateOf(document).collision().followersOf(tie.key).size(); },
            .detail = true};
}

} // namespace trestle::ratchet
