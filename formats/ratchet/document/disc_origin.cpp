#include "formats/ratchet/document/disc_origin.h"

#include "formats/ratchet/disc/disc_saver.h"
#include "formats/ratchet/level/write_level.h"

namespace trestle::ratchet {
namespace {

class DiscOrigin final : public Origin {
public:
    explicit DiscOrigin(std::unique_ptr<DiscSaver> saver) : saver_(std::move(saver)) {}

    std::string format() const override { return "rac1-disc"; }

    Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                Progress& progress) const override {
        const WrittenLevel written = writeLevel(state, options, progress);
        return reportOf(written,
                        saver_->isImage(target)
                            ? saver_->saveInPlace(written.parts)
                            : saver_->saveCopy(written.parts, target, DiscSaver::Entries::Keep, progress));
    }

    std::vector<Conversion> conversions() const override {
        return {{.name = "extract",
                 .title = "Extract the Level",
                 .help = "Writes this level, with its edits, as a level file",
                 .extension = ".wad"},
                {.name = "test-image",
                 .title = "Write a Test Image (Untried)",
                 .help = "Writes a copy of the disc in which every level entry leads to this level. Untried "
                         "in the game",
                 .extension = ".iso"}};
    }

    Report convert(const LevelState& state, const ConversionRequest& request,
                   Progress& progress) const override {
        if (request.name != "extract" && request.name != "test-image") {
            return Origin::convert(state, request, progress);
        }
        if (saver_->isImage(request.target)) {
            throw Error("this would replace the disc image itself; choose another file")
                .inFile(request.target);
        }
        WrittenLevel written = writeLevel(state, {}, progress);
        if (request.name == "extract") {
            const Bytes file = writeLevelFile(state.opened().number, written.parts);
            saveFiles({{.path = request.target, .pieces = {file}}}, KeepOriginal::No);
            return reportOf(written, {});
        }
        written.warnings.emplace_back(
            "Every level entry of this image leads to the same level. That is untried in the game.");
        return reportOf(written, saver_->saveCopy(written.parts, request.target,
                                                  DiscSaver::Entries::AllToThisLevel, progress));
    }

private:
    static Report reportOf(const WrittenLevel& written, std::vector<std::string> warnings) {
        warnings.insert(warnings.begin(), written.warnings.begin(), written.warnings.end());
        return reportOfWarnings(std::move(warnings));
    }

    std::unique_ptr<DiscSaver> saver_;
};

} // namespace

std::shared_ptr<const Origin> discOrigin(const Path& image, const DiscLevel& level, const LevelParts& parts) {
    return std::make_shared<const DiscOrigin>(std::make_unique<DiscSaver>(image, level, parts));
}

} // namespace trestle::ratchet
