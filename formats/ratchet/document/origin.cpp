#include "formats/ratchet/document/origin.h"

#include "core/io/level_saver.h"
#include "formats/ratchet/collision/side_files.h"
#include "formats/ratchet/identify.h"
#include "formats/ratchet/level/write_level.h"

namespace trestle::ratchet {
namespace {

LevelSaver::Purpose purposeOf(const SaveOptions& options) {
    return options.overwrite ? LevelSaver::Purpose::Overwrite : LevelSaver::Purpose::Save;
}

LevelFileState::Content sideFileContent(const std::optional<Bytes>& bytes) {
    return bytes ? std::optional(std::vector{ByteView(*bytes)}) : std::nullopt;
}

class LevelFileOrigin final : public Origin {
public:
    LevelFileOrigin(const Path& path, LevelFile file, std::optional<Bytes> sideFile)
        : file_(std::move(file)), sideFile_(std::move(sideFile)), saver_(resolved(path)) {}

    std::string format() const override { return releaseOf(file_.game).code + "-level"; }
    std::string gameTitle() const override { return releaseOf(file_.game).title; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        WrittenLevel written = writeLevel(state, options, progress);
        const Bytes bytes = writeLevelFile(file_, written.parts, written.chunks);
        const Path path = resolved(target);
        const std::vector<LevelFileState> files{
            {path, std::vector{ByteView(bytes)}, std::vector{file_.bytes.view}},
            {ownershipPath(path, std::nullopt), sideFileContent(written.ownershipFile),
             sideFileContent(sideFile_),
             written.ownershipFile ? LevelFileState::Role::Essential : LevelFileState::Role::Part}};
        std::ranges::move(saver_.save(files, purposeOf(options)), std::back_inserter(written.warnings));
        return reportOfWarnings(std::move(written.warnings));
    }

private:
    LevelFile file_;
    std::optional<Bytes> sideFile_;
    mutable LevelSaver saver_;
};

class LooseClassOrigin final : public Origin {
public:
    explicit LooseClassOrigin(const Path& path) : saver_(resolved(path)) {}

    std::string format() const override { return "rac1-tie-class"; }
    std::string gameTitle() const override { return releaseOf(Game::Rac1).title; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        progress.report(0);
        const Bytes bytes = editedCore(state).core;
        return reportOfWarnings(saver_.save({{resolved(target), std::vector{ByteView(bytes)},
                                              std::vector{ByteView(*state.opened().core.bytes)}}},
                                            purposeOf(options)));
    }

private:
    mutable LevelSaver saver_;
};

} // namespace

Report Origin::convert(const LevelState& /*state*/, const ConversionRequest& request,
                       Progress& /*progress*/) const {
    fail("\"{}\" does not apply to this file", request.name);
}

std::shared_ptr<const Origin> levelFileOrigin(const Path& path, LevelFile file) {
    return levelFileOrigin(path, std::move(file), findSideFile(path, std::nullopt).bytes);
}

std::shared_ptr<const Origin> levelFileOrigin(const Path& path, LevelFile file,
                                              std::optional<Bytes> sideFile) {
    return std::make_shared<const LevelFileOrigin>(path, std::move(file), std::move(sideFile));
}

std::shared_ptr<const Origin> looseClassOrigin(const Path& path) {
    return std::make_shared<const LooseClassOrigin>(path);
}

} // namespace trestle::ratchet
