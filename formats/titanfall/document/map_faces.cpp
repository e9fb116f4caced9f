#include "core/base/color_set.h"
#include "core/base/text.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "formats/titanfall/edit/header_edits.h"
#include "formats/titanfall/probe/exact_search.h"

// The numbers by which the window colours and filters faces.
namespace trestle::titanfall {
namespace {

/// Two surfaces count as one where the middle of a face of one is this close to the other.
constexpr float sameSurfaceDistance = 2;
constexpr std::string_view flagBitPrefix = "bit_";

const TriangleIndex& visibleSurfaceOf(const OpenedMap& map) {
    return map.visibleSurface.get([&] {
        const std::vector<Node>& nodes = fixedNodesOf(map);
        std::vector<Box> bounds;
        bounds.reserve(nodes.size());
        for (const Node& node : nodes) {
            bounds.push_back(node.layer == layer::world ? node.bounds() : Box());
        }
        return TriangleIndex(bounds, [&nodes](std::size_t node) { return worldFacesOf(nodes[node]); });
    });
}

const TriangleIndex& brushSurfaceOf(const MapState& state, const Collision& collision) {
    return collision.brushSurface.get([&] {
        std::vector<Node> nodes;
        std::vector<Box> bounds;
        for (std::size_t key = 0; key < state.brushes().rowCount(); ++key) {
            if (state.isSolidBrush(key)) {
                bounds.push_back(nodes.emplace_back(editedBrushNode(state, key)).bounds());
            }
        }
        return TriangleIndex(
            bounds, [solid = std::move(nodes)](std::size_t node) { return worldFacesOf(solid[node]); });
    });
}

/// 1 for each face that lies on one of the surfaces.
std::vector<float> facesLyingOn(const Node& node, const std::vector<const TriangleIndex*>& surfaces) {
    std::vector<float> values;
    for (const TriangleIndex::Entry& face : worldFacesOf(node)) {
        const Vector3 middle = middleOf(face.corners);
        values.push_back(std::ranges::any_of(surfaces,
                                             [&](const TriangleIndex* surface) {
                                                 return surface->hasTriangleNear(middle, sameSurfaceDistance);
                                             })
                             ? 1
                             : 0);
    }
    return values;
}

/// For an attribute that all of a header's faces share.
std::optional<std::size_t> headerValue(const MapState& state, std::string_view attribute, std::uint32_t key) {
    const Header& header = state.header(key);
    if (attribute == "header") {
        return state.numberOf(key);
    }
    if (attribute == "material") {
        return std::min<std::size_t>(header.data.record.texture, state.textures().size());
    }
    if (attribute == "contents") {
        const std::vector<std::uint32_t> masks = contentsMasksOf(state);
        return std::ranges::find_if(masks,
                                    [&](std::uint32_t mask) { return mask == header.filing.contents; }) -
               masks.begin();
    }
    return std::nullopt;
}

bool sticksOutOfNodes(const TriColl& data, std::size_t triangle, const Triangle& corners) {
    for (auto node = data.tree().leafOf(triangle); node; node = NodeTree::parent(*node)) {
        if (!data.hasNodeSpace()) {
            return true;
        }
        const TurnedBox box = data.nodeBox(*node);
        if (std::ranges::any_of(
                corners, [&](const Vector3& corner) { return box.distanceOutside(corner) > nodeMargin; })) {
            return true;
        }
    }
    return false;
}

using FaceValue = std::function<float(std::size_t triangle, const Triangle& corners)>;

FaceValue triangleValue(const MapDocument& map, std::string_view attribute, Handle header) {
    const TriColl& data = map.data(header);
    if (const std::optional<std::size_t> shared = headerValue(map.state(), attribute, header.key)) {
        return [value = static_cast<float>(*shared)](std::size_t, const Triangle&) { return value; };
    }
    if (attribute == "slope") {
        return [&placement = map.state().placementOf(header.key)](std::size_t, const Triangle& corners) {
            return static_cast<float>(
                std::acos(std::clamp(frontNormal(placed(placement, corners)).z(), -1.0, 1.0)) /
                radiansPerDegree);
        };
    }
    if (attribute == "node_tightness") {
        return [&data](std::size_t triangle, const Triangle&) {
            const std::optional<std::size_t> leaf = data.tree().leafOf(triangle);
            return leaf ? tightnessOf(data, *leaf) : 1;
        };
    }
    if (attribute == "outside_nodes") {
        return [&data](std::size_t triangle, const Triangle& corners) {
            return sticksOutOfNodes(data, triangle, corners) ? 0.0F : 1.0F;
        };
    }
    const std::uint32_t number = map.state().numberOf(header.key);
    if (attribute == "bevel_count") {
        return [collision = map.collision(), number](std::size_t triangle, const Triangle&) {
            return static_cast<float>(collision->bevels(number).list(triangle).size());
        };
    }
    const std::int64_t bit = attribute.starts_with(flagBitPrefix)
                                 ? parseInteger(attribute.substr(flagBitPrefix.size())).value_or(0)
                                 : 0;
    if (bit < 24 || bit > 31) {
        fail("faces have no attribute \"{}\"", attribute);
    }
    return [collision = map.collision(), number, bit](std::size_t triangle, const Triangle&) {
        return static_cast<float>(collision->table.headers[number].word(triangle).bits >> bit & 1);
    };
}

} // namespace

std::vector<FaceAttribute> MapDocument::faceAttributes() const {
    std::vector<std::string> materials;
    std::ranges::transform(state_.textures(), std::back_inserter(materials), &Texture::name);
    materials.emplace_back("missing");
    std::vector<std::string> contents;
    std::ranges::transform(contentsMasksOf(state_), std::back_inserter(contents), contentsText);
    contents.emplace_back("not in the grid");

    std::vector<FaceAttribute> attributes{
        {"header", "Header", "The TriColl header that holds the triangle", "tricoll"},
        {.name = "material",
         .title = "Material",
         .help = "Its header's texture",
         .layer = "tricoll",
         .valueNames = materials},
        {.name = "contents",
         .title = "Contents",
         .help = "What its header collides with",
         .layer = "tricoll",
         .valueNames = contents},
        {"slope", "Slope", "In degrees: 0 is a floor, 90 a wall and 180 a ceiling", "tricoll", true, 0, 180},
        {"bevel_count", "Bevel count", "How many triangles its bevels refer to, in any header", "tricoll",
         true, 0, 16},
        {"node_tightness", "Node tightness",
         "1 if its leaf node is no larger than necessary; 0 if it is too small", "tricoll", true, 0, 1},
        {.name = "outside_nodes",
         .title = "Outside its nodes",
         .help = "Whether it reaches out of a box above it, which leaves a hole",
         .layer = "tricoll",
         .valueNames = {"Outside: a hole", "Inside"},
         .valueColors = {faultColor, hue::blue}},
        {.name = "visible_surface",
         .title = "Has a visible surface",
         .help = "Whether a world mesh is drawn where it is",
         .layer = "tricoll",
         .valueNames = {"Invisible wall", "Visible", "Not solid"},
         .otherLayers = {"brushes"},
         .valueColors = {hue::yellow, hue::blue, hue::purple}},
        {.name = "collision",
         .title = "Has collision",
         .help = "Whether TriColl or a brush exists where it is drawn",
         .layer = "world",
         .valueNames = {"No collision", "Solid"},
         .otherLayers = {"tricoll"},
         .valueColors = {hue::yellow, hue::blue}},
    };
    constexpr std::array meanings{"bevel count",   "bevel count",   "bevel count",    "bevel count",
                                  "lowest corner", "lowest corner", "highest corner", "not understood"};
    for (std::size_t bit = 24; bit < 32; ++bit) {
        attributes.push_back({.name = fmt::format("{}{}", flagBitPrefix, bit),
                              .title = fmt::format("Flag bit {} ({})", bit, meanings.at(bit - 24)),
                              .help = "A flag bit stored with the triangle",
                              .layer = "tricoll",
                              .valueNames = {"Clear", "Set"}});
    }
    return attributes;
}

std::vector<float> MapDocument::faceValues(std::string_view attribute, const Node& node) const {
    std::vector<float> values;
    if (!node.model || node.model->lods.empty()) {
        return values;
    }
    if (attribute == "visible_surface" && node.layer == layer::brushes && !node.solid) {
        values.assign(node.model->lods.front().triangleCount(), 2);
        return values;
    }
    if (attribute == "visible_surface") {
        return facesLyingOn(node, {&visibleSurfaceOf(opened())});
    }
    if (attribute == "collision" && node.layer == layer::tricoll) {
        values.assign(node.model->lods.front().triangleCount(), 1);
        return values;
    }
    if (attribute == "collision") {
        const std::shared_ptr<const Collision> current = collision();
        return facesLyingOn(node, {&indexOf(state_, *current), &brushSurfaceOf(state_, *current)});
    }
    if (node.object.kind == kind::tricoll && contains(node.object)) {
        const FaceValue valueOf = triangleValue(*this, attribute, node.object);
        data(node.object).forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
            values.push_back(valueOf(triangle, corners));
        });
    }
    return values;
}

} // namespace trestle::titanfall
