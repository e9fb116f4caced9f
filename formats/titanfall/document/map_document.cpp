#include "formats/titanfall/document/map_document.h"

#include "core/base/text.h"
#include "formats/titanfall/derive/compile.h"
#include "formats/titanfall/document/kinds.h"

// The document's objects, and how they hang together.
namespace trestle::titanfall {

MapState& MapDocument::edit() {
    collision_.reset();
    return state_;
}

std::shared_ptr<const Collision> MapDocument::collision() const {
    return collision_.get([&] { return compile(state_); });
}

std::unique_ptr<Document> MapDocument::clone() const {
    return std::make_unique<MapDocument>(*this);
}

const std::vector<Kind>& MapDocument::kinds() const {
    return mapKinds();
}

const std::vector<Kind>& mapKinds() {
    static const std::vector<Kind> all{headerKind(), triangleKind(), nodeKind(),   vertexKind(), meshKind(),
                                       brushKind(),  propKind(),     entityKind(), lumpKind()};
    return all;
}

std::size_t MapDocument::keyLimit(std::uint32_t ofKind) const {
    switch (ofKind) {
    case kind::tricoll:
        return state_.headers().size();
    case kind::mesh:
        return opened().meshes.size();
    case kind::brush:
        return opened().brushes.size();
    case kind::prop:
        return opened().props.props.size();
    case kind::entity:
        return opened().entities.size();
    case kind::lump:
        return lump::count;
    default:
        return 0;
    }
}

bool MapDocument::hasObject(Handle object) const {
    if (object.part != 0 || object.key >= keyLimit(object.kind)) {
        return false;
    }
    if (object.kind == kind::lump) {
        return opened().files.directory.lumps.at(object.key).length > 0 ||
               opened().files.externalLumps.contains(object.key);
    }
    return object.kind != kind::tricoll || state_.header(object.key).exists;
}

std::vector<Handle> MapDocument::objects(std::uint32_t ofKind) const {
    std::vector<Handle> all;
    for (std::uint32_t key = 0; key < keyLimit(ofKind); ++key) {
        if (hasObject({ofKind, key})) {
            all.push_back({ofKind, key});
        }
    }
    return all;
}

std::string MapDocument::keyText(Handle object) const {
    return std::to_string(object.kind == kind::tricoll ? state_.numberOf(object.key) : object.key);
}

Handle MapDocument::findByKey(std::uint32_t ofKind, std::string_view key) const {
    const std::int64_t number = parseInteger(key).value_or(-1);
    if (number < 0 || static_cast<std::size_t>(number) >= keyLimit(ofKind)) {
        return {};
    }
    const Handle object = handleOf(ofKind, ofKind == kind::tricoll ? state_.keyOf(number) : number);
    return hasObject(object) ? object : Handle();
}

std::uint32_t MapDocument::partCount(Handle owner, std::uint32_t partKind) const {
    switch (owner.kind == kind::tricoll ? partKind : Handle::noKind) {
    case kind::triangle:
        return data(owner).triangleCount();
    case kind::node:
        return data(owner).nodeCount();
    case kind::vertex:
        return data(owner).vertexCount();
    default:
        return 0;
    }
}

std::string MapDocument::caption(Handle object) const {
    switch (object.kind) {
    case kind::tricoll:
        return fmt::format("{}, {}", counted(data(object).record.triangleCount, "triangle"),
                           textureName(state_.textures(), data(object).record.texture));
    case kind::node: {
        std::size_t below = 0;
        data(object).tree().forTrianglesBelow(object.part, [&](std::size_t) { ++below; });
        return counted(below, "triangle");
    }
    case kind::mesh:
        return textureName(opened().textures, opened().meshes[object.key].texture);
    case kind::prop:
        return printable(opened().props.modelName(opened().props.props[object.key].model()));
    case kind::entity:
        return printable(opened().entities[object.key].entity.value("classname"));
    case kind::lump:
        return std::string(lumpName(object.key));
    default:
        return {};
    }
}

Handle MapDocument::parent(Handle object) const {
    if (object.kind != kind::triangle && object.kind != kind::node) {
        return {};
    }
    const auto node =
        object.kind == kind::node ? NodeTree::parent(object.part) : data(object).tree().leafOf(object.part);
    return node ? handleOf(kind::node, object.key, *node) : handleOf(kind::tricoll, object.key);
}

std::vector<Handle> MapDocument::innerParts(Handle object) const {
    std::vector<Handle> parts;
    const auto add = [&](std::uint32_t partKind, NodeTree::Numbers numbers) {
        for (const std::size_t number : numbers) {
            parts.push_back(handleOf(partKind, object.key, number));
        }
    };
    if (object.kind == kind::node) {
        add(kind::node, data(object).tree().children(object.part));
        add(kind::triangle, data(object).tree().ownTriangles(object.part));
    } else if (object.kind == kind::tricoll) {
        add(kind::node, data(object).tree().roots());
        add(kind::triangle, NodeTree::Numbers(0, parts.empty() ? data(object).triangleCount() : 0));
    }
    return parts;
}

std::optional<Affine> MapDocument::frame(Handle object) const {
    if (object.kind == kind::prop) {
        return opened().props.props[object.key].placement();
    }
    if (object.kind == kind::entity) {
        const Entity& entity = opened().entities[object.key].entity;
        return entity.vector("origin") ? std::optional(entity.placement()) : std::nullopt;
    }
    if (object.kind != kind::tricoll && object.kind != kind::vertex) {
        return std::nullopt;
    }
    const Box bounds =
        object.kind == kind::vertex ? Box(data(object).vertex(object.part)) : data(object).bounds();
    const bool hasPlace = !bounds.isEmpty() && isUsable(bounds.center());
    return state_.placementOf(object.key) *
           Eigen::Translation3f(hasPlace ? Vector3(bounds.center()) : Vector3::Zero());
}

std::vector<Grip> MapDocument::grips(Handle object) const {
    std::vector<Grip> vertices;
    for (std::uint32_t index = 0; object.kind == kind::tricoll && index < partCount(object, kind::vertex);
         ++index) {
        const Handle vertex{kind::vertex, object.key, index};
        vertices.push_back({vertex, frame(vertex).value().translation()});
    }
    return vertices;
}

std::vector<Handle> MapDocument::changedSince(const Document& other) const {
    const MapState& before = static_cast<const MapDocument&>(other).state_;
    std::vector<Handle> changed;
    for (const std::size_t key : state_.headers().differences(before.headers())) {
        if (const Handle header = handleOf(kind::tricoll, key); contains(header) || other.contains(header)) {
            changed.push_back(header);
        }
    }
    if (state_.mends != before.mends) {
        changed.emplace_back();
    }
    return changed;
}

Handle MapDocument::facePart(Handle object, std::uint32_t face) const {
    Handle part;
    if (object.kind == kind::tricoll) {
        // The scene leaves out triangles that have no corners.
        std::size_t faces = 0;
        data(object).forSoundTriangles([&](std::size_t triangle, const Triangle&) {
            part = faces++ == face ? handleOf(kind::triangle, object.key, triangle) : part;
        });
    }
    return part;
}

} // namespace trestle::titanfall
