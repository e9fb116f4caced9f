#include "core/base/text.h"
#include "formats/totem/check/fixes.h"
#include "formats/totem/check/surface_problems.h"
#include "formats/totem/document/object_kinds.h"
#include "formats/totem/level/packing.h"
#include "formats/totem/level/patch_edits.h"
#include "formats/totem/level/transforms.h"
#include "formats/totem/view/overlays.h"

#include <set>

namespace trestle::totem {
namespace {

template <typename Item>
Property surfaceCount(const char* name, const char* help, std::vector<Item> Surface::*items) {
    return makeProperty(name, PropertyType::Integer, help,
                        [items](const LevelState& state, Handle surface) -> Value {
                            return (state.surface(surface.key).base().record.*items).size();
                        });
}

Value surfaceFlags(const LevelState& state, Handle surface) {
    return state.asset(surface.key).header()->flags;
}

Value surfaceGridCells(const LevelState& state, Handle surface) {
    const std::optional<SurfaceTail>& tail = state.surface(surface.key).record(state.order()).tail;
    return tail ? Value(tail->grid ? tail->grid->cells.size() : 0) : Value();
}

Value surfaceWallTree(const LevelState& state, Handle surface) {
    const std::optional<SurfaceTail>& tail = state.surface(surface.key).base().record.tail;
    return tail ? Value(tail->wallTree.size()) : Value();
}

Value surfacePlacements(const LevelState& state, Handle surface) {
    List nodes;
    for (const FileIndex node : state.catalog().links[surface.key].placements) {
        nodes.emplace_back(Handle{nodeKind, node});
    }
    return nodes;
}

/// Tells two shapes apart where only the properties of whole objects are compared.
Value surfaceChecksum(const LevelState& state, Handle object) {
    const SurfaceTables& tables = state.surface(object.key).tables();
    Bytes bytes(12 * tables.points.size() + 36 * tables.looks.size());
    std::size_t end = 0;
    const auto put = [&](auto number) {
        store<decltype(number)>(bytes, end, number);
        end += sizeof(number);
    };
    for (std::size_t point = 0; point < tables.points.size(); ++point) {
        std::ranges::for_each(std::span(tables.points[point].data(), 3), put);
    }
    for (std::size_t patch = 0; patch < tables.looks.size(); ++patch) {
        for (const Vector2& texcoord : tables.looks[patch].texcoords) {
            put(texcoord.x());
            put(texcoord.y());
        }
        put(tables.looks[patch].materialAnim);
    }
    return fmt::format("{:08x}", checksum(bytes));
}

std::vector<std::string> describeSurfaceChange(const Document& older, const Document& newer, Handle surface) {
    const SurfaceTables& before = stateOf(older).surface(surface.key).tables();
    const SurfaceTables& now = stateOf(newer).surface(surface.key).tables();
    if (before.looks.size() != now.looks.size() || before.points.size() != now.points.size()) {
        const std::size_t more =
            std::max(before.looks.size(), now.looks.size()) - std::min(before.looks.size(), now.looks.size());
        return {more == 0 ? "patches replaced"
                          : counted(more, "patch") +
                                (now.looks.size() > before.looks.size() ? " added" : " deleted")};
    }
    std::array<std::vector<std::uint32_t>, 3> changed;
    std::ranges::copy(now.points.differences(before.points), std::back_inserter(changed[0]));
    for (const std::size_t patch : now.looks.differences(before.looks)) {
        if (now.looks[patch].materialAnim != before.looks[patch].materialAnim) {
            changed[1].push_back(patch);
        }
        if (now.looks[patch].texcoords != before.looks[patch].texcoords) {
            changed[2].push_back(patch);
        }
    }
    constexpr std::array<std::array<std::string_view, 3>, 3> words{
        {{"moved ", "point", "points"},
         {"material of ", "patch", "patches"},
         {"texture coordinates of ", "patch", "patches"}}};
    std::vector<std::string> phrases;
    for (std::size_t sort = 0; sort < words.size(); ++sort) {
        if (!changed[sort].empty()) {
            phrases.push_back(std::string(words[sort][0]) +
                              listed(words[sort][1], words[sort][2], changed[sort]));
        }
    }
    return phrases.empty() ? std::vector<std::string>{"bounds"} : phrases;
}

// These serve a point or a patch, and a grip or a face that shows one.

Vector3 pointPosition(const LevelState& state, Handle object) {
    const Handle point = surfacePartOf(state, object);
    return state.surface(point.key).tables().points[point.part];
}

std::string roleOfPoint(const LevelState& state, Handle object) {
    const Handle point = surfacePartOf(state, object);
    return state.surface(point.key).topology().isHandle[point.part] ? "handle" : "corner";
}

Property pointRole() {
    return makeProperty("role", PropertyType::Text, "A corner lies on the surface; a handle bends a curve",
                        roleOfPoint);
}

Affine frameOfPoint(const LevelState& state, Handle object) {
    const Affine space = object.kind == gripKind ? state.world(object.key) : Affine::Identity();
    return space * Eigen::Translation3f(pointPosition(state, object));
}

ObjectKind::Read<std::uint32_t> partCounter(std::uint32_t kind) {
    return [kind](const LevelState& state, Handle owner) { return countParts(state, owner.key, kind); };
}

PatchLook patchLook(const LevelState& state, Handle object) {
    const Handle patch = surfacePartOf(state, object);
    return state.surface(patch.key).tables().looks[patch.part];
}

void setPatchLook(LevelState& state, Handle object, const PatchLook& look) {
    const Handle patch = surfacePartOf(state, object);
    SurfaceState surface = state.surface(patch.key);
    surface.setLook(patch.part, look);
    state.setSurface(patch.key, std::move(surface));
}

/// The archive's own, and those of other archives that its patches name.
std::vector<Choice> materialChoices(const LevelState& state) {
    const OpenedArchive& opened = state.opened();
    std::set<Id> ids;
    for (const ArchiveEntry& entry : opened.archive.entries) {
        if (entry.type == materialAnimType) {
            ids.insert(entry.name);
        }
    }
    for (const FileIndex surface : state.catalog().surfaces) {
        ids.insert(state.surface(surface).base().materials.begin(),
                   state.surface(surface).base().materials.end());
    }
    std::vector<Choice> choices;
    choices.reserve(ids.size());
    for (const Id id : ids) {
        choices.push_back({id, id != 0 ? opened.nameOf(id) : "none"});
    }
    std::ranges::sort(choices, {}, &Choice::label);
    return choices;
}

Property patchMaterial() {
    return withChoices(
        materialChoices,
        makeProperty(
            "material", PropertyType::Integer, "Its MATERIALANIM, by name or by id",
            [](const LevelState& state, Handle patch) -> Value {
                return patchLook(state, patch).materialAnim;
            },
            [](LevelState& state, Handle patch, const Value& value) {
                setPatchLook(state, patch,
                             {patchLook(state, patch).texcoords, static_cast<Id>(value.as<std::int64_t>())});
            }));
}

Property patchTexcoords() {
    return asCoordinates(makeProperty(
        "texcoords", PropertyType::Numbers, "U and V at each of its four corners",
        [](const LevelState& state, Handle patch) -> Value {
            List numbers;
            for (const Vector2& texcoord : patchLook(state, patch).texcoords) {
                numbers.insert(numbers.end(), {texcoord.x(), texcoord.y()});
            }
            return numbers;
        },
        [](LevelState& state, Handle patch, const Value& value) {
            PatchLook look = patchLook(state, patch);
            for (int i = 0; i < 8; ++i) {
                if (const auto number = value.as<List>()[i].number()) {
                    look.texcoords[i / 2][i % 2] = static_cast<float>(*number);
                }
            }
            setPatchLook(state, patch, look);
        }));
}

Property patchCorner(std::size_t corner) {
    return makeProperty(fmt::format("corner_{}", corner), PropertyType::Link, "The point at that corner",
                        [corner](const LevelState& state, Handle object) -> Value {
                            const Handle patch = surfacePartOf(state, object);
                            const std::optional<Rim>& rim =
                                state.surface(patch.key).topology().rims[patch.part];
                            if (!rim) {
                                return {};
                            }
                            const Handle point{pointKind, patch.key, (*rim)[3 * corner]};
                            return object.kind == faceKind ? nodePartOf(state, object.key, point) : point;
                        });
}

const Patch& storedPatch(const LevelState& state, Handle object) {
    const Handle patch = surfacePartOf(state, object);
    return state.surface(patch.key).base().record.patches[patch.part];
}

std::vector<Property> patchProperties() {
    return {patchMaterial(),
            patchTexcoords(),
            patchCorner(0),
            patchCorner(1),
            patchCorner(2),
            patchCorner(3),
            asRaw(makeProperty("curves", PropertyType::Table, "The curve of each side",
                               [](const LevelState& state, Handle patch) -> Value {
                                   const auto& curves = storedPatch(state, patch).curves;
                                   return List(curves.begin(), curves.end());
                               })),
            asRaw(makeProperty("curve_order", PropertyType::Integer,
                               "Bit 1 reverses the first side, and bit 4 the last",
                               [](const LevelState& state, Handle patch) -> Value {
                                   return storedPatch(state, patch).curveOrder;
                               }))};
}

Property surfacePartLink(const char* name) {
    return makeProperty(
        name, PropertyType::Link, "The matching part of the surface, which every placement shares",
        [](const LevelState& state, Handle object) -> Value { return surfacePartOf(state, object); });
}

} // namespace

ObjectKind kinds::surfaces() {
    Property flags = makeProperty("flags", PropertyType::Bits, "Flags from the surface header", surfaceFlags);
    flags.bitNames = {"", "", "deformable", "", "not_in_display_grid", "not_in_collision_grid"};
    return {
        .description =
            {.name = "surface",
             .title = "Surfaces",
             .properties =
                 {
                     surfaceCount("patches", "How many Bézier patches it has", &Surface::patches),
                     surfaceCount("vertices", "Number of corners and handles", &Surface::vertices),
                     surfaceCount("curves", "The sides of patches, which neighbours share", &Surface::curves),
                     surfaceCount("normals", "For shading", &Surface::normals),
                     surfaceCount("walls", "Curves that block movement", &Surface::walls),
                     surfaceCount("ledges", "Curves that can be grabbed", &Surface::ledges),
                     makeProperty("wall_tree", PropertyType::Integer, "Spheres in the tree over its walls",
                                  surfaceWallTree),
                     flags,
                     asRaw(makeProperty("checksum", PropertyType::Text,
                                        "Checksum of its points, materials and texture coordinates",
                                        surfaceChecksum)),
                     asDetail(makeProperty("grid_cells", PropertyType::Integer,
                                           "Number of cells in its collision grid", surfaceGridCells)),
                     asDetail(makeProperty("placements", PropertyType::Table, "The nodes that draw it",
                                           surfacePlacements)),
                 },
             .identity = "id",
             .describeChange = describeSurfaceChange},
        .keys = fileKeys(surfaceKind),
        .caption =
            [](const LevelState& state, Handle surface) {
                const std::uint32_t patches = countParts(state, surface.key, patchKind);
                return fmt::format("{} {}", patches, patches == 1 ? "patch" : "patches");
            },
        .curvedNode = curvedNodeOf,
        .overlay = overlayOf,
        .pack = [](const LevelState& state, Handle surface) { return packSurface(state, surface.key); },
        .insert =
            [](LevelState& state, ByteView packed, Handle surface) {
                unpackSurface(state, surface.key, packed);
                return surface;
            },
        .fixes = {{staleBoundsRule, refitSurfaceBounds}}};
}

ObjectKind kinds::points() {
    const auto place = [](LevelState& state, Handle point, const Value& value) {
        SurfaceState surface = state.surface(point.key);
        surface.movePoints({{point.part, value.as<Vector3>()}});
        state.setSurface(point.key, std::move(surface));
    };
    return {.description = {.name = "point",
                            .title = "Points",
                            .properties = {asCoordinates(
                                               withRole(PropertyRole::Position,
                                                        makeProperty("position", PropertyType::Vector,
                                                                     "Position in the surface's local space",
                                                                     pointPosition, place))),
                                           pointRole()},
                            .ownerKind = surfaceKind},
            .partCount = partCounter(pointKind),
            .caption = roleOfPoint,
            .frame = frameOfPoint,
            .overlay = overlayOf,
            .transformedWith = nodeKind};
}

ObjectKind kinds::patches() {
    const auto fields = [](const Document& /*level*/) {
        return std::vector<NewField>{
            {.name = "position", .help = "X,Y,Z near the border edge to extrude", .isPosition = true}};
    };
    return {.description = {.name = "patch",
                            .title = "Patches",
                            .properties = patchProperties(),
                            .ownerKind = surfaceKind,
                            .packNew =
                                [](const Document& level, const Record& given) {
                                    return packExtrusion(level, stateOf(level), given);
                                },
                            .newFields = fields},
            .partCount = partCounter(patchKind),
            .overlay = overlayOf,
            .insert = [](LevelState& state, ByteView packed,
                         Handle /*replaces*/) { return insertExtrusion(state, packed); },
            .remove = removePatchObjects};
}

ObjectKind kinds::grips() {
    const auto inWorld = [](const LevelState& state, Handle grip) -> Vector3 {
        return state.world(grip.key) * pointPosition(state, grip);
    };
    const auto place = [inWorld](LevelState& state, Handle grip, const Value& value) {
        const Eigen::Vector3d offset =
            value.as<Vector3>().cast<double>() - inWorld(state, grip).cast<double>();
        transformObjects(state, {&grip, 1}, Eigen::Affine3d(Eigen::Translation3d(offset)));
    };
    return {.description = {.name = "grip",
                            .title = "Grips",
                            .properties = {asCoordinates(withRole(
                                               PropertyRole::Position,
                                               makeProperty("position", PropertyType::Vector,
                                                            "World position; a corner's handles move with it",
                                                            inWorld, place))),
                                           pointRole(), surfacePartLink("point")},
                            .ownerKind = nodeKind},
            .partCount = partCounter(gripKind),
            .caption = roleOfPoint,
            .frame = frameOfPoint,
            .overlay = overlayOf,
            .transformedWith = nodeKind};
}

ObjectKind kinds::faces() {
    std::vector<Property> properties = patchProperties();
    properties.push_back(surfacePartLink("patch"));
    return {.description = {.name = "face",
                            .title = "Faces",
                            .properties = properties,
                            .ownerKind = nodeKind,
                            .isPatch = true},
            .partCount = partCounter(faceKind),
            .overlay = overlayOf,
            .removedWith = patchKind};
}

} // namespace trestle::totem
