#pragma once

#include "core/objects/detail/kind_document.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/level/payloads.h"
#include "formats/totem/view/finishes.h"

namespace trestle::totem {

class ArchiveDocument final : public KindDocument {
public:
    explicit ArchiveDocument(OpenedArchive opened) : state_(std::move(opened)) {}

    const LevelState& state() const { return state_; }
    /// Forgets what was derived from it.
    LevelState& changeState();
    const Payloads& payloads() const;
    const Finishes& finishes() const;

    std::unique_ptr<Document> clone() const override;
    Summary summary() const override;
    const KindList& kindList() const override;
    std::vector<OverlayChoice> overlayChoices() const override;

    std::vector<Problem> problems(Progress& progress) const override;
    Verification verify(Progress& progress) const override;
    bool canTrace() const override { return true; }
    Trace trace(const Ray& ray) const override;

    std::vector<Edit> smoothingEdits(const Transform& transform) const override;
    Report save(const Path& target, const SaveOptions& options, Progress& progress) const override;
    std::vector<Edit> copyEdits(std::span<const Handle> objects) const override;
    std::vector<Edit> extrusionEdits(std::span<const Handle> patches) const override;
    std::optional<ImportOffer> importOffer() const override;
    Import prepareImport(const ImportRequest& request, Progress& progress) const override;

private:
    void finishEdit() override;
    void updateLevelNodes(Scene& scene, const Document* shown) const override;
    Handle insert(std::uint32_t kind, ByteView packed, Handle replaces) override;

    LevelState state_;
    Lazy<Payloads> payloads_;
    Lazy<Box> bounds_;
    /// Outlasts every edit that replaces no payload.
    Lazy<Finishes> finishes_;
    std::shared_ptr<const Catalog> finishedCatalog_ = state_.sharedCatalog();
};

inline const LevelState& stateOf(const Document& document) {
    return static_cast<const ArchiveDocument&>(document).state();
}

inline LevelState& stateToChange(Document& document) {
    return static_cast<ArchiveDocument&>(document).changeState();
}

const std::vector<Kind>& archiveKinds();

} // namespace trestle::totem
