#pragma once

#include "core/document/document.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/level/payloads.h"
#include "formats/totem/view/finishes.h"

namespace trestle::totem {

class ArchiveDocument final : public Document {
public:
    explicit ArchiveDocument(OpenedArchive opened) : state_(std::move(opened)) {}

    const LevelState& state() const { return state_; }
    /// Forgets what was derived from it.
    LevelState& changeState();
    const Payloads& payloads() const;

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
    std::optional<Node> curvedNode(Handle object, int steps) const override;
    Handle facePart(Handle object, std::uint32_t face) const override;
    Overlay overlay(Handle object, const OverlayOptions& options) const override;
    std::vector<OverlayChoice> overlayChoices() const override;
    std::vector<Grip> grips(Handle object) const override;
    std::shared_ptr<const Image> picture(Handle object) const override;

    std::vector<Problem> problems(Progress& progress) const override;
    Verification verify(Progress& progress) const override;
    bool canTrace() const override { return true; }
    Trace trace(const Ray& ray) const override;

    Bytes pack(Handle object) const override;
    std::vector<Edit> smoothingEdits(const Transform& transform) const override;
    Report save(const Path& target, const SaveOptions& options, Progress& progress) const override;

private:
    bool hasObject(Handle object) const override;
    void transform(std::span<const Handle> objects, const Eigen::Affine3d& change) override;
    Handle insert(std::uint32_t kind, ByteView packed, Handle replaces) override;
    void fix(std::string_view rule, Handle object) override;

    const Finishes& finishes() const;

    LevelState state_;
    Lazy<Payloads> payloads_;
    Lazy<Box> bounds_;
    /// Outlasts every edit that replaces no payload.
    Lazy<Finishes> finishes_;
};

inline const LevelState& stateOf(const Document& document) {
    return static_cast<const ArchiveDocument&>(document).state();
}

inline LevelState& stateToChange(Document& document) {
    return static_cast<ArchiveDocument&>(document).changeState();
}

const std::vector<Kind>& archiveKinds();

} // namespace trestle::totem
