#include "formats/ratchet/document/disc_origin.h"

#include "core/io/save_steps.h"
#include "formats/ratchet/collision/side_files.h"
#include "formats/ratchet/disc/disc_saver.h"
#include "formats/ratchet/disc/level_backup.h"
#include "formats/ratchet/level/write_level.h"

namespace trestle::ratchet {
namespace {

class DiscOrigin final : public Origin {
public:
    DiscOrigin(const File& disc, const DiscLevel& level, const LevelFile& file)
        : image_(disc.path()), file_(file), release_(releaseOfDisc(disc, level.game)),
          saver_(std::make_unique<DiscSaver>(disc.path(), level,
                                             isRac1() ? file.parts : LevelParts{file.bytes})) {}

    std::string format() const override { return release_.code + "-disc"; }
    std::string gameTitle() const override { return release_.title; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        const WrittenLevel written = writeLevel(state, options, progress);
        const LevelParts parts = partsOnDisc(written);
        const bool inPlace = saver_->isImage(target);
        if (inPlace && std::ranges::count(levelsInBackup(target), file_.number) == 0) {
            backUpDiscSideFile(target, file_.number);
        }
        PendingSideFile pending(target, file_.number, parts, written.ownershipFile);
        std::vector<std::string> warnings;
        try {
            warnings = inPlace ? saver_->saveInPlace(parts)
                               : saver_->saveCopy(parts, target, DiscSaver::Entries::Keep, progress);
        } catch (const Error& error) {
            if (error.reason() == Error::Reason::SaveUnfinished) {
                pending.keep();
            }
            throw;
        }
        pending.keep();
        try {
            settleDiscLevel(target, file_.number, written.ownershipFile);
            if (!inPlace) {
                copyOtherLevelsSideFiles(image_, target, file_.number);
            }
        } catch (const Error& error) {
            throw unfinishedSave(target, "the level is saved, but a side file could not be written", error);
        }
        return reportOf(written, std::move(warnings));
    }

    std::vector<Conversion> conversions() const override {
        std::vector<Conversion> offered{{.name = "extract",
                                         .title = "Extract the Level",
                                         .help = "Writes this level, with its edits, as a level file",
                                         .extension = ".wad"}};
        if (isRac1()) {
            offered.push_back({.name = "test-image",
                               .title = "Write a Test Image (Untested)",
                               .help = "Writes a copy of the disc in which every level entry leads to this "
                                       "level. Not tested in the game",
                               .extension = ".iso"});
        }
        return offered;
    }

    Report convert(const LevelState& state, const ConversionRequest& request,
                   Progress& progress) const override {
        if (std::ranges::count(conversions(), request.name, &Conversion::name) == 0) {
            return Origin::convert(state, request, progress);
        }
        if (saver_->isImage(request.target)) {
            throw Error("this would replace the disc image itself; choose another file")
                .inFile(request.target);
        }
        WrittenLevel written = writeLevel(state, {}, progress);
        if (request.name == "extract") {
            const Bytes file = isRac1() ? writeLevelFile(file_.number, written.parts)
                                        : writeLevelFile(standaloneLevelFile(file_), written.parts,
                                                         written.chunks, written.otherRanges);
            saveLevelFile(request.target, file, written.ownershipFile, KeepOriginal::No);
            return reportOf(written, {});
        }
        written.warnings.emplace_back(
            "Every level entry of this image leads to the same level. This has not been tested in the game.");
        return reportOf(written, saver_->saveCopy(written.parts, request.target,
                                                  DiscSaver::Entries::AllToThisLevel, progress));
    }

private:
    bool isRac1() const { return file_.game == Game::Rac1; }

    LevelParts partsOnDisc(const WrittenLevel& written) const {
        return isRac1() ? written.parts
                        : LevelParts{share(
                              writeLevelFile(file_, written.parts, written.chunks, written.otherRanges))};
    }

    static Report reportOf(const WrittenLevel& written, std::vector<std::string> warnings) {
        warnings.insert(warnings.begin(), written.warnings.begin(), written.warnings.end());
        return reportOfWarnings(std::move(warnings));
    }

    Path image_;
    LevelFile file_;
    Release release_;
    std::unique_ptr<DiscSaver> saver_;
};

} // namespace

std::shared_ptr<const Origin> discOrigin(const File& disc, const DiscLevel& level, const LevelFile& file) {
    return std::make_shared<const DiscOrigin>(disc, level, file);
}

} // namespace trestle::ratchet
