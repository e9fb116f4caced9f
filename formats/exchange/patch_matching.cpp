#include "formats/exchange/detail/patch_codec.h"

namespace trestle::exchange {
namespace {

/// Also the shortest match that is worth a jump in the source.
constexpr std::size_t sampleSize = 16;
/// Matches are compared up to this length, and only the best is followed to its end.
constexpr std::size_t matchProbeSize = 4096;

std::uint64_t sampleHash(ByteView bytes) {
    const std::uint64_t first = loadUnchecked<std::uint64_t>(bytes.data()) * 0x9E3779B97F4A7C15;
    const std::uint64_t mixed =
        (std::rotl(first, 29) ^ loadUnchecked<std::uint64_t>(bytes.data() + 8)) * 0xC2B2AE3D27D4EB4F;
    return mixed ^ mixed >> 32;
}

/// Samples at even steps through a stretch of the source. A match that is longer than a step has one in it.
class SampleIndex {
public:
    /// `report` gets the fraction that is done.
    void build(FileWindow& source, std::uint64_t start, std::uint64_t end,
               const std::function<void(double)>& report) {
        constexpr std::uint64_t sampleLimit = 1 << 20;
        start_ = start;
        step_ = std::max<std::uint64_t>(sampleSize, (end - start) / sampleLimit + 1);
        slots_.assign(std::bit_ceil(2 * ((end - start) / step_ + 1)), {});
        for (std::uint32_t sample = 0; start + sample * step_ + sampleSize <= end; ++sample) {
            if (sample % 4096 == 0) {
                report(static_cast<double>(sample * step_) / static_cast<double>(end - start));
            }
            const std::uint64_t hash = sampleHash(source.from(start + sample * step_, sampleSize));
            if (Slot& slot = slots_[slotOf(hash)]; slot.sample == noSample) {
                slot = {static_cast<std::uint32_t>(hash >> 32), sample};
            }
        }
    }

    std::optional<std::uint64_t> find(std::uint64_t hash) const {
        const std::uint32_t sample = slots_.empty() ? noSample : slots_[slotOf(hash)].sample;
        return sample == noSample ? std::nullopt : std::optional(start_ + sample * step_);
    }

private:
    static constexpr std::uint32_t noSample = UINT32_MAX;

    struct Slot {
        std::uint32_t check = 0;
        std::uint32_t sample = noSample;
    };

    /// The slot with that hash, or else a free one.
    std::size_t slotOf(std::uint64_t hash) const {
        std::size_t slot = hash & (slots_.size() - 1);
        while (slots_[slot].sample != noSample && slots_[slot].check != hash >> 32) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slot;
    }

    std::vector<Slot> slots_;
    std::uint64_t start_ = 0;
    std::uint64_t step_ = 1;
};

std::size_t commonLength(ByteView first, ByteView second) {
    const std::size_t limit = std::min(first.size(), second.size());
    if (limit == 0 || std::memcmp(first.data(), second.data(), limit) == 0) {
        return limit;
    }
    return std::mismatch(first.begin(), first.begin() + limit, second.begin()).first - first.begin();
}

/// Goes through the modified file once. It looks for each place where the last match would go on, in a fine
/// index around there for shifted bytes, and in a coarse index of the whole source for what has moved far.
class MatchFinder {
public:
    MatchFinder(const OriginalFile& original, const Path& modified, PatchEncoder& output, Progress& progress)
        : source_(original), expected_(original), target_(modified), output_(output), progress_(progress) {}

    std::pair<FileSum, FileSum> encode() {
        const FileSum source{source_.size(), source_.checksum(source_.size(), progress_, 0, 0.25)};
        const FileSum target{target_.size(), target_.checksum(target_.size(), progress_, 0.25, 0.5)};
        output_.begin(source, target);
        whole_.build(source_, 0, source_.size(), [this](double done) { progress_.report(0.5 + done / 4); });
        while (place_ < target_.size()) {
            advance();
        }
        writeLiterals();
        output_.finish();
        return {source, target};
    }

private:
    void advance() {
        const ByteView rest = target_.from(place_, matchProbeSize);
        const ByteView ahead = rest.first(std::min(rest.size(), matchProbeSize));
        std::uint64_t best = 0;
        std::size_t bestLength = 0;
        const auto consider = [&](FileWindow& window, std::optional<std::uint64_t> offset,
                                  std::size_t least) {
            const std::size_t length = offset ? commonLength(ahead, window.from(*offset, ahead.size())) : 0;
            if (length >= least && length > bestLength) {
                best = *offset;
                bestLength = length;
            }
        };
        if (shift_ != 0 && literals_.size() % matchProbeSize == 0) {
            consider(source_, place_, sampleSize);
        }
        consider(expected_, place_ + shift_, 6);
        if (ahead.size() >= sampleSize && bestLength < ahead.size()) {
            indexNearby();
            const std::uint64_t hash = sampleHash(ahead);
            consider(source_, nearby_.find(hash), sampleSize);
            consider(source_, whole_.find(hash), sampleSize);
        }
        const std::size_t run =
            place_ > 0 && ahead.front() == lastByte_ ? 1 + commonLength(ahead, ahead.subspan(1)) : 0;
        if (run >= 8 && run > bestLength) {
            writeRun();
        } else if (bestLength > 0) {
            writeMatch(best);
        } else {
            lastByte_ = ahead.front();
            literals_.push_back(lastByte_);
            ++place_;
            if (literals_.size() == bpsBlockSize) {
                writeLiterals();
            }
        }
    }

    void indexNearby() {
        constexpr std::uint64_t reach = 1 << 19;
        const std::uint64_t centre = std::min(place_ + shift_, source_.size());
        // Not for every jump of a file whose matches lie all over the source.
        if (indexedAt_ && (place_ < *indexedAt_ + reach / 8 ||
                           std::max(centre, centre_) - std::min(centre, centre_) < reach / 2)) {
            return;
        }
        indexedAt_ = place_;
        centre_ = centre;
        nearby_.build(source_, centre - std::min(centre, reach), std::min(centre + reach, source_.size()),
                      [](double) {});
    }

    /// Moves on while `matching` says that the bytes of a block match.
    template <typename Matching>
    void follow(Matching matching) {
        for (std::size_t count = 1; count > 0 && place_ < target_.size(); place_ += count) {
            reportPlace();
            const ByteView block = target_.from(place_);
            count = matching(block);
            lastByte_ = count > 0 ? block[count - 1] : lastByte_;
        }
    }

    void writeMatch(std::uint64_t offset) {
        const std::uint64_t shift = offset - place_;
        std::uint64_t start = place_;
        // A sample lies somewhere inside its match, whose first bytes have been passed as new ones.
        while (!literals_.empty() && start + shift > 0) {
            const std::size_t count =
                std::min<std::uint64_t>({literals_.size(), start + shift, matchProbeSize});
            const ByteView before = source_.from(start + shift - count, count).first(count);
            const std::size_t same =
                std::mismatch(before.rbegin(), before.rend(), literals_.rbegin()).first - before.rbegin();
            literals_.resize(literals_.size() - same);
            start -= same;
            if (same < count) {
                break;
            }
        }
        writeLiterals();
        follow([&](ByteView block) { return commonLength(block, source_.from(place_ + shift)); });
        output_.copy(start + shift, place_ - start);
        // A short match is likely chance, and says nothing of where the next will be.
        shift_ = place_ - start >= 4 * sampleSize ? shift : shift_;
    }

    void writeRun() {
        writeLiterals();
        const std::uint64_t start = place_;
        follow([this](ByteView block) {
            return block.front() == lastByte_ ? 1 + commonLength(block, block.subspan(1)) : 0;
        });
        output_.run(lastByte_, place_ - start);
    }

    void writeLiterals() {
        reportPlace();
        if (!literals_.empty()) {
            output_.add(literals_);
            literals_.clear();
        }
    }

    void reportPlace() {
        progress_.report(0.75 + static_cast<double>(place_) / static_cast<double>(4 * target_.size() + 1));
    }

    FileWindow source_;
    /// The source again, kept where the last match would go on.
    FileWindow expected_;
    FileWindow target_;
    PatchEncoder& output_;
    Progress& progress_;
    SampleIndex whole_;
    SampleIndex nearby_;
    std::optional<std::uint64_t> indexedAt_;
    std::uint64_t centre_ = 0;
    std::uint64_t place_ = 0;
    /// The last long match's offset in the source less that in the target, modulo 2^64.
    std::uint64_t shift_ = 0;
    Bytes literals_;
    std::uint8_t lastByte_ = 0;
};

} // namespace

std::pair<FileSum, FileSum> encodeDifferences(const OriginalFile& original, const Path& modified,
                                              PatchEncoder& encoder, Progress& progress) {
    return MatchFinder(original, modified, encoder, progress).encode();
}

} // namespace trestle::exchange
