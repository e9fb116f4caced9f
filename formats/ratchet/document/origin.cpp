#include "formats/ratchet/document/origin.h"

#include "core/sources/folder_source.h"
#include "core/sources/level_saver.h"
#include "formats/ratchet/codec/identify.h"
#include "formats/ratchet/collision/side_files.h"
#include "formats/ratchet/level/write_level.h"

namespace trestle::ratchet {
namespace {

LevelFileState::Content sideFileContent(const std::optional<Bytes>& bytes) {
    return bytes ? std::optional(std::vector{ByteView(*bytes)}) : std::nullopt;
}

class LevelFileOrigin final : public Origin {
public:
    LevelFileOrigin(std::shared_ptr<LevelSaver> saver, LevelFile file, std::optional<Bytes> sideFile)
        : file_(std::move(file)), sideFile_(std::move(sideFile)), saver_(std::move(saver)) {}

    std::string format() const override { return releaseOf(file_.game).code + "-level"; }
    std::string gameTitle() const override { return releaseOf(file_.game).title; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        WrittenLevel written = writeLevel(state, options, progress);
        const Bytes bytes = writeLevelFile(file_, written.parts, written.chunks, written.otherRanges);
        const Path path = resolved(target);
        const std::vector<LevelFileState> files{
            {path, std::vector{ByteView(bytes)}, std::vector{file_.bytes.view}},
            {ownershipPath(path, std::nullopt), sideFileContent(written.ownershipFile),
             sideFileContent(sideFile_),
             written.ownershipFile ? LevelFileState::Role::Essential : LevelFileState::Role::Part}};
        std::ranges::move(saver_->save(files, LevelSaver::purposeOf(options)),
                          std::back_inserter(written.warnings));
        return reportOfWarnings(std::move(written.warnings));
    }

private:
    LevelFile file_;
    std::optional<Bytes> sideFile_;
    std::shared_ptr<LevelSaver> saver_;
};

class LooseClassOrigin final : public Origin {
public:
    LooseClassOrigin(std::shared_ptr<LevelSaver> saver, std::string format, std::string gameTitle)
        : format_(std::move(format)), gameTitle_(std::move(gameTitle)), saver_(std::move(saver)) {}

    std::string format() const override { return format_; }
    std::string gameTitle() const override { return gameTitle_; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        progress.report(0);
        const Bytes bytes = editedCore(state).core;
        return reportOfWarnings(saver_->save({{resolved(target), std::vector{ByteView(bytes)},
                                               std::vector{ByteView(*state.opened().core.bytes)}}},
                                             LevelSaver::purposeOf(options)));
    }

private:
    std::string format_;
    std::string gameTitle_;
    std::shared_ptr<LevelSaver> saver_;
};

} // namespace

Report Origin::convert(const LevelState& /*state*/, const ConversionRequest& request,
                       Progress& /*progress*/) const {
    fail("\"{}\" does not apply to this file", request.name);
}

std::shared_ptr<const Origin> levelFileOrigin(const Path& path, LevelFile file) {
    return levelFileOrigin(localFiles().saverOf(resolved(path)), std::move(file),
                           findSideFile(path, std::nullopt).bytes);
}

std::shared_ptr<const Origin> levelFileOrigin(std::shared_ptr<LevelSaver> saver, LevelFile file,
                                              std::optional<Bytes> sideFile) {
    return std::make_shared<const LevelFileOrigin>(std::move(saver), std::move(file), std::move(sideFile));
}

std::shared_ptr<const Origin> looseClassOrigin(const Path& path) {
    return looseClassOrigin(localFiles().saverOf(resolved(path)), Game::Rac1);
}

std::shared_ptr<const Origin> looseClassOrigin(std::shared_ptr<LevelSaver> saver, Game game) {
    return std::make_shared<const LooseClassOrigin>(std::move(saver), releaseOf(game).code + "-tie-class",
                                                    releaseOf(game).title);
}

std::shared_ptr<const Origin> looseMobyClassOrigin(std::shared_ptr<LevelSaver> saver) {
    return std::make_shared<const LooseClassOrigin>(std::move(saver), "rac-moby-class", "Ratchet & Clank");
}

} // namespace trestle::ratchet
