#include "formats/exchange/bps.h"
#include "formats/exchange/detail/patch_codec.h"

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
class BpsDecoder final : public PatchDecoder {
public:
    BpsDecoder(const Path& path, Progress& progress) : path_(path), window_(path) {
        if (window_.size() < bpsMagic.size() + 3 + bpsFooterSize) {
            refuse("the patch is truncated");
        }
        end_ = window_.size() - bpsFooterSize;
        const std::uint32_t actual = window_.checksum(window_.size() - 4, progress, 0, 1);
        const std::uint8_t* footer = window_.from(end_, bpsFooterSize).data();
        source = {0, loadUnchecked<std::uint32_t>(footer)};
        target = {0, loadUnchecked<std::uint32_t>(footer + 4)};
        if (loadUnchecked<std::uint32_t>(footer + 8) != actual) {
            place_ = window_.size() - 4;
            refuse("the patch is truncated or damaged: its own checksum does not match");
        }
        place_ = bpsMagic.size();
        source->size = number();
        target->size = number();
        if (target->size > patchedSizeLimit) {
            refuse(fmt::format("the result would have {} bytes, and the limit is {}", target->size,
                               patchedSizeLimit));
        }
        skip(number());
        firstAction_ = place_;
        forEachStep([](const BpsStep&) {});
    }

    std::vector<std::string> decode(FileWindow& original, BlockWriter& output, Progress& progress) override {
        forEachStep([&](const BpsStep& step) {
            for (std::uint64_t done = 0; done < step.length;) {
                progress.report(static_cast<double>(output.size()) / static_cast<double>(target->size));
                if (step.action == BpsAction::TargetCopy) {
                    done += output.repeat(step.offset + done, step.length - done);
                    continue;
                }
                const ByteView block =
                    (step.action == BpsAction::TargetRead ? window_ : original).from(step.offset + done);
                const std::size_t count = std::min<std::uint64_t>(block.size(), step.length - done);
                output.write(block.first(count));
                done += count;
            }
        });
        return {};
    }

private:
    /// Every step that is visited lies inside its file.
    void forEachStep(const std::function<void(const BpsStep&)>& visit) {
        std::uint64_t written = 0;
        std::uint64_t sourceCursor = 0;
        std::uint64_t targetCursor = 0;
        for (place_ = firstAction_; place_ < end_;) {
            const std::uint64_t word = number();
            BpsStep step{static_cast<BpsAction>(word & 3), written, (word >> 2) + 1};
            if (step.length > target->size - written) {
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
                (step.offset > source->size || step.length > source->size - step.offset)) {
                refuse("an action reads outside the source");
            }
            visit(step);
            written += step.length;
        }
        if (written != target->size) {
            refuse(fmt::format("the actions produce {} bytes instead of {}", written, target->size));
        }
    }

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

class BpsEncoder final : public PatchEncoder {
public:
    explicit BpsEncoder(BlockWriter& output) : output_(output) {}

    void begin(const FileSum& source, const FileSum& target) override {
        checksums_ = {source.checksum, target.checksum};
        output_.write(asBytes(bpsMagic));
        writeNumber(source.size);
        writeNumber(target.size);
        writeNumber(0);
    }

    void add(ByteView bytes) override {
        writeAction(BpsAction::TargetRead, bytes.size());
        output_.write(bytes);
    }

    void copy(std::uint64_t sourceOffset, std::uint64_t length) override {
        writeCopy(sourceOffset == place_ ? BpsAction::SourceRead : BpsAction::SourceCopy, sourceCursor_,
                  sourceOffset, length);
    }

    void run(std::uint8_t /*byte*/, std::uint64_t length) override {
        writeCopy(BpsAction::TargetCopy, targetCursor_, place_ - 1, length);
    }

    void finish() override {
        writeChecksum(checksums_[0]);
        writeChecksum(checksums_[1]);
        writeChecksum(output_.flush());
    }

private:
    void writeCopy(BpsAction action, std::uint64_t& cursor, std::uint64_t offset, std::uint64_t length) {
        // Rom Patcher JS reads numbers with 32-bit arithmetic.
        constexpr std::uint64_t longestAction = 256 << 20;
        for (const std::uint64_t end = offset + length; offset < end; offset += longestAction) {
            const std::uint64_t count = std::min(end - offset, longestAction);
            writeAction(action, count);
            if (action != BpsAction::SourceRead) {
                writeNumber(offset < cursor ? (cursor - offset) << 1 | 1 : (offset - cursor) << 1);
                cursor = offset + count;
            }
        }
    }

    void writeAction(BpsAction action, std::uint64_t length) {
        writeNumber((length - 1) << 2 | static_cast<std::uint64_t>(action));
        place_ += length;
    }

    void writeNumber(std::uint64_t number) {
        Bytes bytes;
        for (; number > 0x7F; number = (number >> 7) - 1) {
            bytes.push_back(number & 0x7F);
        }
        bytes.push_back(number | 0x80);
        output_.write(bytes);
    }

    void writeChecksum(std::uint32_t sum) {
        Bytes bytes;
        append<std::uint32_t>(bytes, sum);
        output_.write(bytes);
    }

    BlockWriter& output_;
    std::array<std::uint32_t, 2> checksums_{};
    std::uint64_t place_ = 0;
    std::uint64_t sourceCursor_ = 0;
    std::uint64_t targetCursor_ = 0;
};

} // namespace

std::unique_ptr<PatchEncoder> bpsEncoder(BlockWriter& output) {
    return std::make_unique<BpsEncoder>(output);
}

std::unique_ptr<PatchDecoder> bpsDecoder(const Path& patch, Progress& progress) {
    return std::make_unique<BpsDecoder>(patch, progress);
}

} // namespace trestle::exchange
