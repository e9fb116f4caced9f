#pragma once

#include "core/document/detail/save_limits.h"
#include "core/objects/detail/kind_document.h"
#include "formats/ratchet/collision/following.h"
#include "formats/ratchet/document/origin.h"
#include "formats/ratchet/level/detail/pasting.h"

namespace trestle::ratchet {

class LevelDocument final : public KindDocument, public SaveLimits {
public:
    LevelDocument(OpenedLevel level, std::shared_ptr<const Origin> origin)
        : LevelDocument(LevelState(std::move(level)), std::move(origin)) {}
    LevelDocument(LevelState state, std::shared_ptr<const Origin> origin)
        : state_(std::move(state)), origin_(std::move(origin)) {}

    const LevelState& state() const { return state_; }
    LevelState& state() { return state_; }
    /// Lasts for one command.
    Pasting& pasting() { return pasting_; }

    std::unique_ptr<Document> clone() const override;
    Summary summary() const override;
    const KindList& kindList() const override;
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
    std::vector<Edit> copyEdits(std::span<const Handle> objects) const override;
    std::optional<ImportOffer> importOffer() const override;
    Import prepareImport(const ImportRequest& request, Progress& progress) const override;

    void requireSavable(Handle object) const override;
    Report save(const Path& target, const SaveOptions& options, Progress& progress) const override;
    std::vector<Conversion> conversions() const override;
    Report convert(const ConversionRequest& request, Progress& progress) const override;

private:
    void updateLevelNodes(Scene& scene, const Document* shown) const override;
    bool differsAsAWhole(const Document& other) const override;
    void beginEdit(BakedCollision collision) override;
    Handle duplicate(Handle object) override;
    void finishEdit() override;

    const ResidentSize& editedSize() const;

    LevelState state_;
    std::shared_ptr<const Origin> origin_;
    /// Set during apply().
    std::optional<TieEdit> edit_;
    Lazy<ResidentSize> size_;
    Pasting pasting_;
    bool hasDuplicated_ = false;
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
