#pragma once

#include "core/document/detail/save_limits.h"
#include "core/document/document.h"
#include "formats/ratchet/collision/following.h"
#include "formats/ratchet/document/origin.h"

namespace trestle::ratchet {

class LevelDocument final : public Document, public SaveLimits {
public:
    LevelDocument(OpenedLevel level, std::shared_ptr<const Origin> origin);

    const LevelState& state() const { return state_; }
    LevelState& state() { return state_; }

    std::unique_ptr<Document> clone() const override;
    Summary summary() const override;

    const std::vector<Kind>& kinds() const override;
    std::vector<Handle> objects(std::uint32_t kind) const override;
    std::string keyText(Handle object) const override;
    Handle findByKey(std::uint32_t kind, std::string_view key) const override;
    std::uint32_t partCount(Handle owner, std::uint32_t partKind) const override;
    std::string caption(Handle object) const override;
    Handle parent(Handle object) const override;
    std::optional<Affine> frame(Handle object) const override;
    std::vector<Handle> changedSince(const Document& other) const override;

    void updateScene(Scene& scene, const Document* shown) const override;
    std::optional<Node> classNode(Handle object) const override;
    Handle facePart(Handle object, std::uint32_t face) const override;
    Overlay overlay(Handle object, const OverlayOptions& options) const override;
    std::vector<OverlayChoice> overlayChoices() const override;
    std::vector<FaceAttribute> faceAttributes() const override;
    std::vector<float> faceValues(std::string_view attribute, const Node& node) const override;

    std::vector<Problem> problems(Progress& progress) const override;
    std::vector<Budget> budgets(Progress& progress) const override;
    Verification verify(Progress& progress) const override;
    bool canTrace() const override { return hasBakedCollision(); }
    Trace trace(const Ray& ray) const override;

    bool hasBakedCollision() const override { return !state_.opened().looseClass; }
    std::vector<EditOffer> offers(std::span<const Handle> selection) const override;
    Bytes pack(Handle object) const override;
    std::optional<ImportOffer> importOffer() const override;
    Import prepareImport(const ImportRequest& request, Progress& progress) const override;

    void requireSavable(Handle object) const override;
    Report save(const Path& target, const SaveOptions& options, Progress& progress) const override;
    std::vector<Conversion> conversions() const override;
    Report convert(const ConversionRequest& request, Progress& progress) const override;

private:
    bool hasObject(Handle object) const override;
    void beginEdit(BakedCollision collision) override;
    void transform(std::span<const Handle> objects, const Eigen::Affine3d& change) override;
    Handle duplicate(Handle object) override;
    void remove(std::span<const Handle> objects) override;
    Handle place(Handle placedClass, const Vector3& position) override;
    Handle insert(std::uint32_t kind, ByteView packed, Handle replaces) override;
    void fix(std::string_view rule, Handle object) override;
    void finishEdit() override;

    const ResidentSize& editedSize() const;

    LevelState state_;
    std::shared_ptr<const Origin> origin_;
    /// Set during apply().
    std::optional<TieEdit> edit_;
    Lazy<ResidentSize> size_;
};

/// For a document that is known to be of this game.
inline const LevelState& stateOf(const Document& document) {
    return static_cast<const LevelDocument&>(document).state();
}

inline LevelState& stateOf(Document& document) {
    return static_cast<LevelDocument&>(document).state();
}

const std::vector<Kind>& levelKinds();

} // namespace trestle::ratchet
