#pragma once

#include "core/document/document.h"

namespace trestle {

struct KindList;
struct ObjectKind;

/// Answers all that is asked about an object from its ObjectKind. A game adds what concerns the whole level.
class KindDocument : public Document {
public:
    /// The same list for every snapshot.
    virtual const KindList& kindList() const = 0;

    const std::vector<Kind>& kinds() const final;
    std::vector<Handle> objects(std::uint32_t kind) const final;
    std::string keyText(Handle object) const final;
    Handle findByKey(std::uint32_t kind, std::string_view key) const final;
    std::uint32_t partCount(Handle owner, std::uint32_t partKind) const final;
    std::string caption(Handle object) const final;
    Handle parent(Handle object) const final;
    std::vector<Handle> innerParts(Handle object) const final;
    std::optional<Affine> frame(Handle object) const final;
    std::vector<Handle> changedSince(const Document& other) const final;

    void updateScene(Scene& scene, const Document* shown) const final;
    std::optional<Node> classNode(Handle object) const final;
    std::optional<Node> curvedNode(Handle object, int steps) const final;
    Handle facePart(Handle object, std::uint32_t face) const final;
    Overlay overlay(Handle object, const OverlayOptions& options) const final;
    std::vector<Grip> grips(Handle object) const final;
    std::shared_ptr<const Image> picture(Handle object) const final;

    Bytes pack(Handle object) const final;

protected:
    /// The layers, and the nodes that no ObjectKind::sceneNode gives.
    virtual void updateLevelNodes(Scene& scene, const Document* shown) const = 0;
    /// False if the scene must be built anew.
    virtual bool canUpdateSceneOf(const Document& /*shown*/) const { return true; }
    /// Whether something that belongs to no object differs.
    virtual bool differsAsAWhole(const Document& /*other*/) const { return false; }

    bool hasObject(Handle object) const final;
    void transform(std::span<const Handle> objects, const Eigen::Affine3d& change) final;
    Handle duplicate(Handle object) override;
    void remove(std::span<const Handle> objects) final;
    Handle place(Handle placedClass, const Vector3& position) final;
    Handle insert(std::uint32_t kind, ByteView packed, Handle replaces) override;
    void fix(std::string_view rule, Handle object) override;

private:
    const ObjectKind& kindAt(std::uint32_t kind) const;
};

} // namespace trestle
