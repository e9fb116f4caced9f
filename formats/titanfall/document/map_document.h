#pragma once

#include "core/document/document.h"
#include "formats/titanfall/document/recent_lazy.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

class MapDocument final : public Document {
public:
    explicit MapDocument(std::shared_ptr<const OpenedMap> opened) : state_(std::move(opened)) {}

    const MapState& state() const { return state_; }
    const OpenedMap& opened() const { return state_.opened(); }
    /// Of a header, or of a part's header.
    const TriColl& data(Handle object) const { return state_.header(object.key).data; }
    /// The state, for an edit to change.
    MapState& edit();
    /// What a save would write.
    std::shared_ptr<const Collision> collision() const;

    std::unique_ptr<Document> clone() const override;
    Summary summary() const override;

    const std::vector<Kind>& kinds() const override;
    std::vector<Handle> objects(std::uint32_t ofKind) const override;
    std::string keyText(Handle object) const override;
    Handle findByKey(std::uint32_t ofKind, std::string_view key) const override;
    std::uint32_t partCount(Handle owner, std::uint32_t partKind) const override;
    std::string caption(Handle object) const override;
    Handle parent(Handle object) const override;
    std::vector<Handle> innerParts(Handle object) const override;
    std::optional<Affine> frame(Handle object) const override;
    std::vector<Handle> changedSince(const Document& other) const override;

    void updateScene(Scene& scene, const Document* shown) const override;
    Handle facePart(Handle object, std::uint32_t face) const override;
    Overlay overlay(Handle object, const OverlayOptions& options) const override;
    std::vector<Grip> grips(Handle object) const override;
    std::vector<FaceAttribute> faceAttributes() const override;
    std::vector<float> faceValues(std::string_view attribute, const Node& node) const override;

    std::vector<Problem> problems(Progress& progress) const override;
    Verification verify(Progress& progress) const override;
    bool canTrace() const override { return true; }
    Trace trace(const Ray& ray) const override;
    Trace traceAllShapes(const Ray& ray) const override;

    std::optional<ImportOffer> importOffer() const override;
    Import prepareImport(const ImportRequest& request, Progress& progress) const override;
    Bytes pack(Handle object) const override;

    Report save(const Path& target, const SaveOptions& options, Progress& progress) const override;
    std::vector<Conversion> conversions() const override;
    Report convert(const ConversionRequest& request, Progress& progress) const override;

private:
    bool hasObject(Handle object) const override;
    void transform(std::span<const Handle> selection, const Eigen::Affine3d& change) override;
    Handle duplicate(Handle object) override;
    void remove(std::span<const Handle> selection) override;
    Handle insert(std::uint32_t ofKind, ByteView packed, Handle replaces) override;
    void fix(std::string_view rule, Handle object) override;

    /// One more than the highest key of a kind that is no part.
    std::size_t keyLimit(std::uint32_t ofKind) const;
    Record counts() const;

    MapState state_;
    RecentLazy<Collision> collision_;
};

const std::vector<Kind>& mapKinds();

} // namespace trestle::titanfall
