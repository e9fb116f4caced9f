#include "core/document/document.h"

#include "core/base/text.h"
#include "core/document/object_id.h"

// What a game need not implement.
namespace trestle {

bool Document::contains(Handle object) const {
    if (object.kind >= kinds().size()) {
        return false;
    }
    const Handle owner = ownerOf(*this, object);
    return hasObject(owner) && (owner == object || object.part < partCount(owner, object.kind));
}

std::uint32_t Document::partCount(Handle /*owner*/, std::uint32_t /*partKind*/) const {
    return 0;
}

std::string Document::caption(Handle /*object*/) const {
    return {};
}

Handle Document::parent(Handle /*object*/) const {
    return {};
}

std::vector<Handle> Document::innerParts(Handle /*object*/) const {
    return {};
}

std::optional<Affine> Document::frame(Handle /*object*/) const {
    return std::nullopt;
}

std::optional<Node> Document::classNode(Handle /*object*/) const {
    return std::nullopt;
}

std::optional<Node> Document::curvedNode(Handle /*object*/, int /*steps*/) const {
    return std::nullopt;
}

Handle Document::facePart(Handle /*object*/, std::uint32_t /*face*/) const {
    return {};
}

Overlay Document::overlay(Handle /*object*/, const OverlayOptions& /*options*/) const {
    return {};
}

std::vector<OverlayChoice> Document::overlayChoices() const {
    return {};
}

std::vector<Grip> Document::grips(Handle /*object*/) const {
    return {};
}

std::shared_ptr<const Image> Document::picture(Handle /*object*/) const {
    return nullptr;
}

Verification Document::verify(Progress& /*progress*/) const {
    fail("this file has nothing to verify");
}

std::vector<Edit> Document::smoothingEdits(const Transform& /*transform*/) const {
    return {};
}

std::vector<EditOffer> Document::offers(std::span<const Handle> /*selection*/) const {
    return {};
}

std::optional<ImportOffer> Document::importOffer() const {
    return std::nullopt;
}

Import Document::prepareImport(const ImportRequest& /*request*/, Progress& /*progress*/) const {
    fail("this level cannot take a model");
}

std::vector<FaceAttribute> Document::faceAttributes() const {
    return {};
}

std::vector<float> Document::faceValues(std::string_view /*attribute*/, const Node& /*node*/) const {
    return {};
}

Trace Document::trace(const Ray& /*ray*/) const {
    fail("Trestle does not read this game's collision, so it cannot trace a ray");
}

Trace Document::traceAllShapes(const Ray& ray) const {
    return trace(ray);
}

std::vector<Budget> Document::budgets(Progress& /*progress*/) const {
    return {};
}

Bytes Document::pack(Handle object) const {
    fail("{} cannot be copied", idOf(*this, object));
}

std::vector<Conversion> Document::conversions() const {
    return {};
}

Report Document::convert(const ConversionRequest& request, Progress& /*progress*/) const {
    fail("\"{}\" does not apply to this file", request.name);
}

void Document::transform(std::span<const Handle> /*objects*/, const Eigen::Affine3d& /*change*/) {
    abortOnBrokenContract("a game with a transformable kind implements transform()");
}

Handle Document::duplicate(Handle /*object*/) {
    abortOnBrokenContract("a game with a copyable kind implements duplicate()");
}

void Document::remove(std::span<const Handle> /*objects*/) {
    abortOnBrokenContract("a game with a copyable kind implements remove()");
}

Handle Document::place(Handle /*placedClass*/, const Vector3& /*position*/) {
    abortOnBrokenContract("a game with classes implements place()");
}

Handle Document::insert(std::uint32_t kind, ByteView /*packed*/, Handle /*replaces*/) {
    fail("{} cannot be inserted", withArticle(kinds()[kind].name));
}

void Document::fix(std::string_view rule, Handle /*object*/) {
    fail("there is no fix for \"{}\"", rule);
}

std::vector<Edit> Document::copyEdits(std::span<const Handle> objects) const {
    std::vector<Edit> edits;
    for (const Handle object : objects) {
        edits.emplace_back(Insert{object.kind, pack(object)});
    }
    return edits;
}

Scene sceneOf(const Document& document) {
    Scene scene;
    document.updateScene(scene, nullptr);
    return scene;
}

} // namespace trestle
