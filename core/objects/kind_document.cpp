#include "core/objects/detail/kind_document.h"

#include "core/base/text.h"
#include "core/objects/object_kind.h"
#include "core/scene/node_slots.h"

#include <map>
#include <utility>

namespace trestle {
namespace {

/// What the function gives, or an empty result if the kind lacks it.
template <typename Result, typename... Parameters, typename... Arguments>
Result askKind(const std::function<Result(Parameters...)>& function, const Arguments&... arguments) {
    return function ? function(arguments...) : Result();
}

std::vector<Handle> handlesOfKeys(std::uint32_t kind, const Keys& keys) {
    std::vector<Handle> handles(keys.size());
    std::ranges::transform(keys, handles.begin(), [kind](std::uint32_t key) { return Handle{kind, key}; });
    return handles;
}

} // namespace

const ObjectKind& KindDocument::kindAt(std::uint32_t kind) const {
    return kindList().kinds[kind];
}

const std::vector<Kind>& KindDocument::kinds() const {
    return kindList().descriptions;
}

std::vector<Handle> KindDocument::objects(std::uint32_t kind) const {
    return handlesOfKeys(kind, askKind(kindAt(kind).keys.all, *this));
}

bool KindDocument::hasObject(Handle object) const {
    return object.part == 0 && askKind(kindAt(object.kind).keys.has, *this, object.key);
}

std::string KindDocument::keyText(Handle object) const {
    const KeyScheme& keys = kindAt(object.kind).keys;
    return keys.text ? keys.text(*this, object.key) : std::to_string(static_cast<std::int32_t>(object.key));
}

Handle KindDocument::findByKey(std::uint32_t kind, std::string_view key) const {
    std::optional<std::uint32_t> found;
    if (const auto& find = kindAt(kind).keys.find) {
        found = find(*this, key);
    } else if (const auto number = parseInteger(key); number && std::in_range<std::int32_t>(*number)) {
        found = *number;
    }
    return found && hasObject({kind, *found}) ? Handle{kind, *found} : Handle();
}

std::uint32_t KindDocument::partCount(Handle owner, std::uint32_t partKind) const {
    const ObjectKind& part = kindAt(partKind);
    return part.description.ownerKind == owner.kind ? part.partCount(*this, owner) : 0;
}

std::string KindDocument::caption(Handle object) const {
    return askKind(kindAt(object.kind).caption, *this, object);
}

Handle KindDocument::parent(Handle object) const {
    return askKind(kindAt(object.kind).parent, *this, object);
}

std::vector<Handle> KindDocument::innerParts(Handle object) const {
    return askKind(kindAt(object.kind).innerParts, *this, object);
}

std::optional<Affine> KindDocument::frame(Handle object) const {
    return askKind(kindAt(object.kind).frame, *this, object);
}

std::vector<Handle> KindDocument::changedSince(const Document& other) const {
    std::vector<Handle> changed;
    for (std::uint32_t kind = 0; kind < kinds().size(); ++kind) {
        const std::vector<Handle> own = handlesOfKeys(kind, askKind(kindAt(kind).keys.changed, *this, other));
        changed.insert(kindAt(kind).isResource ? changed.begin() : changed.end(), own.begin(), own.end());
    }
    if (differsAsAWhole(other)) {
        changed.emplace_back();
    }
    return changed;
}

void KindDocument::updateScene(Scene& scene, const Document* shown) const {
    shown = shown != nullptr && canUpdateSceneOf(*shown) ? shown : nullptr;
    updateLevelNodes(scene, shown);
    for (std::uint32_t index = 0; index < kinds().size(); ++index) {
        if (const ObjectKind& kind = kindAt(index); kind.sceneNode) {
            const Keys keys =
                shown != nullptr ? askKind(kind.keys.changed, *this, *shown) : kind.keys.all(*this);
            updateKindSlots(scene, index, {keys.begin(), keys.end()}, [&](Node& node, std::size_t key) {
                const Handle object{index, static_cast<std::uint32_t>(key)};
                node = hasObject(object) ? kind.sceneNode(*this, object) : Node{.layer = node.layer};
            });
        }
    }
}

std::optional<Node> KindDocument::classNode(Handle object) const {
    return askKind(kindAt(object.kind).classNode, *this, object);
}

std::optional<Node> KindDocument::curvedNode(Handle object, int steps) const {
    return askKind(kindAt(object.kind).curvedNode, *this, object, steps);
}

Handle KindDocument::facePart(Handle object, std::uint32_t face) const {
    return object ? askKind(kindAt(object.kind).facePart, *this, object, face) : Handle();
}

Overlay KindDocument::overlay(Handle object, const OverlayOptions& options) const {
    return askKind(kindAt(object.kind).overlay, *this, object, options);
}

std::vector<Grip> KindDocument::grips(Handle object) const {
    return askKind(kindAt(object.kind).grips, *this, object);
}

std::shared_ptr<const Image> KindDocument::picture(Handle object) const {
    return askKind(kindAt(object.kind).picture, *this, object);
}

Bytes KindDocument::pack(Handle object) const {
    const ObjectKind& kind = kindAt(object.kind);
    return kind.pack ? kind.pack(*this, object) : Document::pack(object);
}

void KindDocument::transform(std::span<const Handle> objects, const Eigen::Affine3d& change) {
    std::map<std::uint32_t, std::vector<Handle>> byKind;
    for (const Handle object : objects) {
        byKind[kindAt(object.kind).transformedWith.value_or(object.kind)].push_back(object);
    }
    for (const auto& [kind, own] : byKind) {
        kindAt(kind).transform(*this, own, change);
    }
}

Handle KindDocument::duplicate(Handle object) {
    return kindAt(object.kind).duplicate(*this, object);
}

void KindDocument::remove(std::span<const Handle> objects) {
    // Parts go before their owners, and resources after what needs them.
    std::map<std::pair<int, std::uint32_t>, std::vector<Handle>> byTurn;
    for (const Handle object : objects) {
        const ObjectKind& kind = kindAt(object.kind);
        byTurn[{kind.description.ownerKind ? 0
                : kind.isResource          ? 2
                                           : 1,
                kind.removedWith.value_or(object.kind)}]
            .push_back(object);
    }
    for (auto& [turn, own] : byTurn) {
        std::ranges::sort(own, std::greater());
        kindAt(turn.second).remove(*this, own);
    }
}

Handle KindDocument::place(Handle placedClass, const Vector3& position) {
    return kindAt(placedClass.kind).place(*this, placedClass, position);
}

Handle KindDocument::insert(std::uint32_t kind, ByteView packed, Handle replaces) {
    const auto& own = kindAt(kind).insert;
    return own ? own(*this, packed, replaces) : Document::insert(kind, packed, replaces);
}

void KindDocument::fix(std::string_view rule, Handle object) {
    applyRuleFix(kindList().fixes, *this, rule, object);
}

} // namespace trestle
