#include "core/io/backup.h"
#include "core/io/save_steps.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/bps_stream.h"

namespace trestle::exchange {
namespace {

constexpr std::size_t bpsFooterSize = 12;

struct BpsStep {
    BpsAction action = BpsAction::SourceRead;
    /// In the source, the patch or the target, as the action has it.
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
};

/// A patch whose own checksum holds.
class BpsReader {
public:
    BpsReader(const Path& path, Progress& progress) : path_(path), window_(path) {
        if (!asText(window_.from(0, bpsMagic.size())).starts_with(bpsMagic)) {
            refuse("this is not a BPS patch: it does not start with \"BPS1\"");
        }
        if (window_.size() < bpsMagic.size() + 3 + bpsFooterSize) {
            refuse("the patch is truncated");
        }
        end_ = window_.size() - bpsFooterSize;
        const std::uint32_t actual = window_.checksum(window_.size() - 4, progress, 0, 0.05);
        const std::uint8_t* footer = window_.from(end_, bpsFooterSize).data();
        sourceChecksum = loadUnchecked<std::uint32_t>(footer);
        targetChecksum = loadUnchecked<std::uint32_t>(footer + 4);
        if (loadUnchecked<std::uint32_t>(footer + 8) != actual) {
            place_ = window_.size() - 4;
            refuse("the patch is truncated or damaged: its own checksum does not match");
        }
        place_ = bpsMagic.size();
        sourceSize = number();
        targetSize = number();
        if (targetSize > patchedSizeLimit) {
            refuse(fmt::format("the result would have {} bytes, and the limit is {}", targetSize,
                               patchedSizeLimit));
        }
        skip(number());
        firstAction_ = place_;
    }

    FileWindow& window() { return window_; }

    /// Every step that is visited lies inside its file.
    void forEachStep(const std::function<void(const BpsStep&)>& visit) {
        std::uint64_t written = 0;
        std::uint64_t sourceCursor = 0;
        std::uint64_t targetCursor = 0;
        for (place_ = firstAction_; place_ < end_;) {
            const std::uint64_t word = number();
            BpsStep step{static_cast<BpsAction>(word & 3), written, (word >> 2) + 1};
            if (step.length > targetSize - written) {
                refuse("an action writes past the end of the result");
            }
            if (step.action == BpsAction::TargetRead) {
                step.offset = place_;
                skip(step.length);
            } else if (step.action != BpsAction::SourceRead) {
                std::uint64_t& cursor = step.action == BpsAction::SourceCopy ? sourceCursor : targetCursor;
                const std::uint64_t jump = number();
                // A jump to before the start wraps around, and so fails the checks below.
                step.offset = (jump & 1) != 0 ? cursor - (jump >> 1) : cursor + (jump >> 1);
                cursor = step.offset + step.length;
            }
            if (step.action == BpsAction::TargetCopy && step.offset >= written) {
                refuse("an action copies what has not been written yet");
            }
            if ((step.action == BpsAction::SourceRead || step.action == BpsAction::SourceCopy) &&
                (step.offset > sourceSize || step.length > sourceSize - step.offset)) {
                refuse("an action reads outside the source");
            }
            visit(step);
            written += step.length;
        }
        if (written != targetSize) {
            refuse(fmt::format("the actions produce {} bytes instead of {}", written, targetSize));
        }
    }

    std::uint64_t sourceSize = 0;
    std::uint64_t targetSize = 0;
    std::uint32_t sourceChecksum = 0;
    std::uint32_t targetChecksum = 0;

private:
    [[noreturn]] void refuse(std::string cause) const {
        throw Error("patch", place_, std::move(cause)).inFile(path_);
    }

    void skip(std::uint64_t length) {
        if (length > end_ - place_) {
            refuse("its data runs into its checksums");
        }
        place_ += length;
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            skip(1);
            const std::uint64_t byte = window_.from(place_ - 1).front();
            value += (byte & 0x7F) << shift;
            if ((byte & 0x80) != 0) {
                return value;
            }
            value += std::uint64_t{0x80} << shift;
        }
        refuse("a number is too large");
    }

    Path path_;
    FileWindow window_;
    std::uint64_t place_ = 0;
    std::uint64_t firstAction_ = 0;
    std::uint64_t end_ = 0;
};

void requirePatchSource(FileWindow& source, const BpsReader& patch, Progress& progress) {
    const std::uint32_t actual = source.checksum(source.size(), progress, 0.05, 0.3);
    if (source.size() == patch.sourceSize && actual == patch.sourceChecksum) {
        return;
    }
    if (source.size() == patch.targetSize && actual == patch.targetChecksum) {
        fail("the patch has been applied to this file already: it has the checksum of the result");
    }
    fail("the patch is for another source, of {} bytes with the checksum {:08X}; this file has {} bytes and "
         "{:08X}",
         patch.sourceSize, patch.sourceChecksum, source.size(), actual);
}

bool isDiscImage(const FormatList& formats, const Path& path) {
    try {
        return formats.container(path).has_value();
    } catch (const Error&) {
        return false;
    }
}

} // namespace

PatchResult applyPatch(const FormatList& formats, const Path& source, const Path& patch, const Path& target,
                       Progress& progress) {
    if (isSameFile(patch, target)) {
        throw Error("is the patch itself; give the result another name").inFile(target);
    }
    BpsReader reader(patch, progress);
    reader.forEachStep([](const BpsStep&) {});
    completeInterruptedSave(source);
    formats.requirePatchable(source);
    formats.requirePatchable(target);
    requireNoBackupFile(target);
    if (!isDiscImage(formats, source) && !isSameFile(source, target)) {
        requireReplaceable(target);
    }
    // Before the source is read, so that no save of it can come between.
    const SaveLock lock(target);
    std::optional<FileWindow> original(std::in_place, source);
    namingFile(source, [&] { requirePatchSource(*original, reader, progress); });
    PatchResult result{reader.window().size(), reader.targetSize, reader.sourceChecksum};
    const bool inPlace = isSameFile(source, target);
    const bool keepsOriginal = inPlace && !isDiscImage(formats, source);

    BlockWriter output(target);
    reader.forEachStep([&](const BpsStep& step) {
        for (std::uint64_t done = 0; done < step.length;) {
            progress.report(0.3 + 0.7 * static_cast<double>(output.size()) /
                                      static_cast<double>(reader.targetSize));
            if (step.action == BpsAction::TargetCopy) {
                done += output.repeat(step.offset + done, step.length - done);
                continue;
            }
            const ByteView block =
                (step.action == BpsAction::TargetRead ? reader.window() : *original).from(step.offset + done);
            const std::size_t count = std::min<std::uint64_t>(block.size(), step.length - done);
            output.write(block.first(count));
            done += count;
        }
    });
    if (output.flush() != reader.targetChecksum) {
        throw Error("the result does not have the checksum that the patch gives for it").inFile(patch);
    }
    original.reset();
    output.staged().finish();
    std::optional<PendingBackup> backup;
    if (keepsOriginal) {
        backup.emplace(resolved(target), FileList{{{resolved(target).filename(), true}}});
    } else if (inPlace) {
        result.warnings.emplace_back("the disc image was replaced, and no copy of it is kept");
    }
    output.staged().commit();
    if (backup) {
        backup->keep();
    }
    return result;
}

} // namespace trestle::exchange
