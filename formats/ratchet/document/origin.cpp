#include "formats/ratchet/document/origin.h"

#include "core/io/safe_save.h"
#include "formats/ratchet/collision/side_files.h"
#include "formats/ratchet/identify.h"
#include "formats/ratchet/level/write_level.h"

namespace trestle::ratchet {
namespace {

void saveWholeFile(const Path& opened, const Path& target, ByteView bytes,
                   const std::optional<Bytes>& ownershipFile = {}) {
    saveLevelFile(target, bytes, ownershipFile,
                  isSameFile(opened, target) ? KeepOriginal::Yes : KeepOriginal::No);
}

class LevelFileOrigin final : public Origin {
public:
    LevelFileOrigin(const Path& path, LevelFile file) : path_(resolved(path)), file_(std::move(file)) {}

    std::string format() const override { return releaseOf(file_.game).code + "-level"; }
    std::string gameTitle() const override { return releaseOf(file_.game).title; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        WrittenLevel written = writeLevel(state, options, progress);
        saveWholeFile(path_, target, writeLevelFile(file_, written.parts, written.chunks),
                      written.ownershipFile);
        return reportOfWarnings(std::move(written.warnings));
    }

private:
    Path path_;
    LevelFile file_;
};

class LooseClassOrigin final : public Origin {
public:
    explicit LooseClassOrigin(const Path& path) : path_(resolved(path)) {}

    std::string format() const override { return "rac1-tie-class"; }
    std::string gameTitle() const override { return releaseOf(Game::Rac1).title; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& /*options*/,
                Progress& progress) const override {
        progress.report(0);
        saveWholeFile(path_, target, editedCore(state).core);
        return {};
    }

private:
    Path path_;
};

} // namespace

Report Origin::convert(const LevelState& /*state*/, const ConversionRequest& request,
                       Progress& /*progress*/) const {
    fail("\"{}\" does not apply to this file", request.name);
}

std::shared_ptr<const Origin> levelFileOrigin(const Path& path, LevelFile file) {
    return std::make_shared<const LevelFileOrigin>(path, std::move(file));
}

std::shared_ptr<const Origin> looseClassOrigin(const Path& path) {
    return std::make_shared<const LooseClassOrigin>(path);
}

} // namespace trestle::ratchet
