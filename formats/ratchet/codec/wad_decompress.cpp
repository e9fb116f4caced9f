#include "formats/ratchet/codec/wad.h"

namespace trestle::ratchet {
namespace {

/// More than one packet reads or writes, counting copies that run on to a multiple of 16. With this much
/// room on both sides the inner loop needs no checks of length.
constexpr std::size_t packetSlack = 320;

void copyInSixteens(std::uint8_t* to, const std::uint8_t* from, std::size_t length) {
    const std::uint8_t* end = to + length;
    do {
        std::memcpy(to, from, 16);
        to += 16;
        from += 16;
    } while (to < end);
}

void copyMatch(std::uint8_t* to, std::size_t distance, std::size_t length) {
    const std::uint8_t* from = to - distance;
    if (distance >= 16) {
        copyInSixteens(to, from, length);
    } else if (distance >= 8) {
        for (std::size_t done = 0; done < length; done += 8) {
            std::memcpy(to + done, from + done, 8);
        }
    } else if (distance == 1) {
        std::memset(to, *from, length);
    } else {
        // After eight single bytes, the pattern can be taken from a whole number of periods further back.
        static constexpr std::array<std::uint8_t, 8> widePeriod{0, 8, 8, 9, 8, 10, 12, 14};
        for (std::size_t i = 0; i < 8; ++i) {
            to[i] = from[i];
        }
        for (std::size_t done = 8; done < length; done += 8) {
            std::memcpy(to + done, to + done - widePeriod[distance], 8);
        }
    }
}

class WadDecoder {
public:
    WadDecoder(const ByteReader& stream, ByteView packets, std::size_t limit, std::size_t expectedSize)
        : stream_(stream), packets_(packets), limit_(limit),
          output_(std::min(limit, expectedSize > 0 ? expectedSize : 4 * packets_.size()) + 2 * packetSlack) {}

    Bytes run() && {
        copyOpeningLiterals();
        if (packets_.size() > packetSlack) {
            decodeUpTo(packets_.size() - packetSlack, packets_.data(), 0);
        }
        if (read_ < packets_.size()) {
            Bytes tail(2 * packetSlack);
            std::ranges::copy(packets_.subspan(read_), tail.begin());
            decodeUpTo(packets_.size(), tail.data(), read_);
        }
        if (read_ > packets_.size()) {
            failAt(packets_.size(), "the stream ends in the middle of a packet");
        }
        requireWithinLimit();
        output_.resize(written_);
        return std::move(output_);
    }

private:
    void copyOpeningLiterals() {
        if (!packets_.empty() && packets_[0] > 0x11) {
            written_ = packets_[0] - 0x11;
            std::ranges::copy(stream_.view(wadHeaderSize + 1, written_, "the first packet"), output_.begin());
            read_ = 1 + written_;
        }
    }

    /// `window` holds the packets from `windowStart` on, and packetSlack bytes beyond `stop`.
    void decodeUpTo(std::size_t stop, const std::uint8_t* window, std::size_t windowStart) {
        while (read_ < stop) {
            if (written_ + packetSlack >= output_.size()) {
                requireWithinLimit();
                output_.resize(std::min(2 * output_.size(), limit_ + 2 * packetSlack));
            }
            if (decodeWhileThereIsRoom(window + (read_ - windowStart), window + (stop - windowStart))) {
                read_ = std::min<std::size_t>(roundUp(read_, wadBlockSize), std::max(read_, packets_.size()));
            }
        }
    }

    /// True if it stopped behind a marker.
    bool decodeWhileThereIsRoom(const std::uint8_t* const first, const std::uint8_t* const inStop) {
        const std::uint8_t* in = first;
        std::uint8_t* const outStart = output_.data();
        std::uint8_t* const outStop = outStart + output_.size() - packetSlack;
        std::uint8_t* out = outStart + written_;
        bool marker = false;
        while (in < inStop && out < outStop) {
            const unsigned flag = *in++;
            std::size_t length = 0;
            std::size_t distance = 0;
            std::size_t trailing = 0;
            if (flag >= 0x40) {
                length = (flag >> 5) + 1;
                distance = 8 * *in++ + ((flag >> 2) & 7) + 1;
                trailing = flag & 3;
            } else if (flag < 0x10) {
                length = flag != 0 ? flag + 3 : *in++ + 18;
                copyInSixteens(out, in, length);
                in += length;
                out += length;
                continue;
            } else {
                const unsigned mask = flag >= 0x20 ? 31 : 7;
                length = ((flag & mask) != 0 ? flag & mask : *in++ + mask) + 2;
                const unsigned word = loadUnchecked<std::uint16_t>(in);
                in += 2;
                distance = (word >> 2) + (flag >= 0x20 ? 1 : 0x4000 + ((flag & 8) << 11));
                trailing = word & 3;
                if (distance == 0x4000 && flag < 0x20) {
                    marker = flag != 0x11;
                    if (marker) {
                        break;
                    }
                    std::memcpy(out, in, 4);
                    in += trailing;
                    out += trailing;
                    continue;
                }
            }
            if (distance > static_cast<std::size_t>(out - outStart)) {
                failAt(read_ + (in - first), "a match reaches back before the start of the output");
            }
            copyMatch(out, distance, length);
            std::memcpy(out + length, in, 4);
            in += trailing;
            out += length + trailing;
        }
        read_ += in - first;
        written_ = out - outStart;
        return marker;
    }

    void requireWithinLimit() const {
        if (written_ > limit_) {
            failAt(read_, fmt::format("the stream expands to more than the limit of {} bytes", limit_));
        }
    }

    [[noreturn]] void failAt(std::size_t position, std::string cause) const {
        stream_.failAt(static_cast<std::int64_t>(wadHeaderSize + position), std::move(cause));
    }

    const ByteReader& stream_;
    ByteView packets_;
    std::size_t limit_;
    Bytes output_;
    std::size_t read_ = 0;
    std::size_t written_ = 0;
};

} // namespace

bool opensWithWad(ByteView bytes) {
    return asText(bytes).starts_with("WAD");
}

Bytes decompressWad(const ByteReader& source, std::size_t limit, std::size_t expectedSize) {
    if (!opensWithWad(source.view(0, wadHeaderSize, "the WAD header"))) {
        source.failAt(0, "the stream does not open with \"WAD\"");
    }
    const std::int64_t size = source.read<std::uint32_t>(3, "the stream's size");
    if (size < static_cast<std::int64_t>(wadHeaderSize)) {
        source.failAt(3, fmt::format("a stream of {} bytes is smaller than its own header", size));
    }
    return WadDecoder(source, source.view(0, size, "the stream").subspan(wadHeaderSize), limit, expectedSize)
        .run();
}

} // namespace trestle::ratchet
