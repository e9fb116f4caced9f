#include "formats/exchange/detail/vcdiff.h"

#include <zlib.h>

namespace trestle::exchange {
namespace {

void appendVcdiffNumber(Bytes& bytes, std::uint64_t number) {
    for (int shift = (std::max<int>(std::bit_width(number), 1) - 1) / 7 * 7; shift >= 0; shift -= 7) {
        bytes.push_back((number >> shift & 0x7F) | (shift > 0 ? 0x80 : 0));
    }
}

class VcdiffEncoder final : public PatchEncoder {
public:
    VcdiffEncoder(BlockWriter& output, const Path& modified) : output_(output), modified_(modified) {}

    void begin(const FileSum& source, const FileSum& target) override {
        const std::string header = fmt::format("{}{} 0x{:08X} {} 0x{:08X}", vcdiff::ownHeader, source.size,
                                               source.checksum, target.size, target.checksum);
        output_.write(asBytes(vcdiffMagic));
        Bytes bytes{0, vcdiff::hasApplicationHeader};
        appendVcdiffNumber(bytes, header.size());
        append(bytes, asBytes(header));
        output_.write(bytes);
    }

    void add(ByteView bytes) override {
        inWindows(addCode, bytes.size(), [&](std::uint64_t done, std::uint64_t count) {
            append(data_, bytes.subspan(done, count));
        });
    }

    void copy(std::uint64_t sourceOffset, std::uint64_t length) override {
        inWindows(copyCode, length, [&](std::uint64_t done, std::uint64_t count) {
            const std::uint64_t start = sourceOffset + done;
            if (!copies_.empty() && std::max(high_, start + count) - std::min(low_, start) > widestSource) {
                writeWindow();
            }
            low_ = copies_.empty() ? start : std::min(low_, start);
            high_ = copies_.empty() ? start + count : std::max(high_, start + count);
            copies_.push_back(start);
        });
    }

    void run(std::uint8_t byte, std::uint64_t length) override {
        inWindows(runCode, length,
                  [&](std::uint64_t /*done*/, std::uint64_t /*count*/) { data_.push_back(byte); });
    }

    void finish() override {
        // xdelta3 wants a window even for an empty file.
        if (length_ > 0 || place_ == 0) {
            writeWindow();
        }
    }

private:
    // The codes of the default table that are followed by a size, and take an address as it is.
    static constexpr std::uint8_t runCode = 0;
    static constexpr std::uint8_t addCode = 1;
    static constexpr std::uint8_t copyCode = 19;
    // Within what xdelta3 takes: windows of 16 MiB, and addresses of 32 bits.
    static constexpr std::uint64_t longestWindow = 8 << 20;
    static constexpr std::uint64_t widestSource = 1 << 30;

    void inWindows(std::uint8_t code, std::uint64_t length,
                   const std::function<void(std::uint64_t, std::uint64_t)>& take) {
        for (std::uint64_t done = 0; done < length;) {
            const std::uint64_t count = std::min(length - done, longestWindow - length_);
            take(done, count);
            instructions_.push_back(code);
            appendVcdiffNumber(instructions_, count);
            done += count;
            length_ += count;
            if (length_ == longestWindow) {
                writeWindow();
            }
        }
    }

    std::uint32_t nextChecksum() {
        uLong sum = 1;
        for (const std::uint64_t end = place_ + length_; place_ < end;) {
            const ByteView block = modified_.from(place_);
            const std::size_t count = std::min<std::uint64_t>(block.size(), end - place_);
            if (count == 0) {
                fail("the modified file was cut short while the patch was made");
            }
            sum = adler32_z(sum, block.data(), count);
            place_ += count;
        }
        return static_cast<std::uint32_t>(sum);
    }

    void writeWindow() {
        Bytes addresses;
        for (const std::uint64_t start : copies_) {
            appendVcdiffNumber(addresses, start - low_);
        }
        Bytes sizes;
        for (const std::uint64_t number :
             {length_, std::uint64_t{0}, std::uint64_t{data_.size()}, std::uint64_t{instructions_.size()},
              std::uint64_t{addresses.size()}}) {
            appendVcdiffNumber(sizes, number);
        }
        append<std::uint32_t>(sizes, nextChecksum(), std::endian::big);
        Bytes start{
            static_cast<std::uint8_t>(vcdiff::hasChecksum | (copies_.empty() ? 0 : vcdiff::copiesSource))};
        if (!copies_.empty()) {
            appendVcdiffNumber(start, high_ - low_);
            appendVcdiffNumber(start, low_);
        }
        appendVcdiffNumber(start, sizes.size() + data_.size() + instructions_.size() + addresses.size());
        for (Bytes* part : {&start, &sizes, &data_, &instructions_, &addresses}) {
            output_.write(*part);
            part->clear();
        }
        copies_.clear();
        length_ = 0;
    }

    BlockWriter& output_;
    FileWindow modified_;
    /// Of the open window, in the modified file.
    std::uint64_t place_ = 0;
    std::uint64_t length_ = 0;
    Bytes data_;
    Bytes instructions_;
    /// Where each of its copies starts in the source, and the stretch that holds them all.
    std::vector<std::uint64_t> copies_;
    std::uint64_t low_ = 0;
    std::uint64_t high_ = 0;
};

} // namespace

std::unique_ptr<PatchEncoder> vcdiffEncoder(BlockWriter& output, const Path& modified) {
    return std::make_unique<VcdiffEncoder>(output, modified);
}

} // namespace trestle::exchange
