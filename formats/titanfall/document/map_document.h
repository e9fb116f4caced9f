#pragma once

#include "core/objects/detail/kind_document.h"
#include "formats/titanfall/document/recent_lazy.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

class MapDocument final : public KindDocument {
public:
    explicit MapDocument(std::shared_ptr<const OpenedMap> opened) : state_(std::move(opened)) {}

    const MapState& state() const { return state_; }
    const OpenedMap& opened() const { return state_.opened(); }
    /// Of a header, or of a part's header.
    const TriColl& data(Handle object) const { return state_.header(object.key).data; }
    /// The state, for an edit to change.
    MapState& edit();
    /// As edit(), but the collision need not be compiled again.
    EntityTable& editEntities();
    /// Reads the map again with this lump. The edits so far become a part of what it is read from.
    void replaceLump(std::size_t index, ByteView bytes);
    /// The same lumps, with the edits of the entities in lump 0.
    Lumps withEntityLump(Lumps lumps) const;
    /// The opened files, with the edits of the .ent files.
    MapFiles filesToSave() const;
    /// What a save would write.
    std::shared_ptr<const Collision> collision() const;

    std::unique_ptr<Document> clone() const override;
    Summary summary() const override;
    const KindList& kindList() const override;
    std::vector<FaceAttribute> faceAttributes() const override;
    std::vector<float> faceValues(std::string_view attribute, const Node& node) const override;
    LoadedAssets loadAssets(std::span<const Path> places, Progress& progress) const override;

    std::vector<Problem> problems(Progress& progress) const override;
    Verification verify(Progress& progress) const override;
    bool canFindHoles() const override { return true; }
    std::vector<Problem> holes(Progress& progress) const override;
    bool canTrace() const override { return true; }
    Trace trace(const Ray& ray) const override;
    Trace traceAllShapes(const Ray& ray) const override;

    std::vector<Edit> flipEdits(std::span<const Handle> objects) const override;
    std::vector<Handle> coincidentParts(std::span<const Handle> parts) const override;
    std::optional<ImportOffer> importOffer() const override;
    Import prepareImport(const ImportRequest& request, Progress& progress) const override;

    Report save(const Path& target, const SaveOptions& options, Progress& progress) const override;
    std::vector<Conversion> conversions() const override;
    Report convert(const ConversionRequest& request, Progress& progress) const override;

private:
    void updateLevelNodes(Scene& scene, const Document* shown) const override;
    bool canUpdateSceneOf(const Document& shown) const override;
    bool differsAsAWhole(const Document& other) const override;
    void fix(std::string_view rule, Handle object) override;

    Record counts() const;

    MapState state_;
    RecentLazy<Collision> collision_;
    /// The same with searches of its own, for when entities have moved brush models.
    RecentLazy<Collision> movedCollision_;
};

const std::vector<Kind>& mapKinds();

} // namespace trestle::titanfall
