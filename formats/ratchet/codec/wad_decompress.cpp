#include "core/base/detail/huge_pages.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/codec/wad_packet.h"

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

/// What a flag says of a match that one copy of 16 bytes can do.
struct alignas(8) SimpleMatch {
    std::uint16_t length;
    std::uint16_t distance;
    /// Where the header has the rest of the distance.
    std::uint16_t mask;
    std::uint8_t shift;
};

/// Any other flag gets a match that overlaps itself.
constexpr std::array<SimpleMatch, 256> simpleMatches = [] {
    std::array<SimpleMatch, 256> table{};
    for (unsigned flag = 0; flag < table.size(); ++flag) {
        const auto set = [&](unsigned length, unsigned distance, std::uint16_t mask, std::uint8_t shift) {
            table[flag] = {static_cast<std::uint16_t>(length), static_cast<std::uint16_t>(distance), mask,
                           shift};
        };
        if (flag >= 0x40) {
            set((flag >> 5) + 1, ((flag >> 2) & 7) + 1, 0x7F8, 5);
        } else if (flag > 0x20 && flag <= 0x2E) {
            set((flag & 31) + 2, 1, 0x3FFF, 10);
        } else if (flag > 0x10 && flag < 0x20 && flag != 0x18) {
            set((flag & 7) + 2, matchReach + ((flag & 8) << 11), 0x3FFF, 10);
        } else {
            set(1, 0, 0, 0);
        }
    }
    return table;
}();

/// A simple match gives fewer bytes than this for each that it takes.
constexpr std::ptrdiff_t simpleExpansion = 6;

/// Nine packets in ten are simple matches, of sorts that a processor cannot predict, so this tells them apart
/// without a branch. It stops at any other packet. No distance may lead out of the output.
void copySimpleMatches(const std::uint8_t*& input, const std::uint8_t* stop, std::uint8_t*& output) {
    const std::uint8_t* in = input;
    std::uint8_t* out = output;
    while (in < stop) {
        const unsigned flag = in[0];
        const unsigned next = in[1];
        const SimpleMatch match = simpleMatches[flag];
        const std::size_t distance =
            match.distance + ((loadUnchecked<std::uint32_t>(in) >> match.shift) & match.mask);
        if (match.length > distance || distance == matchReach) {
            break;
        }
        const std::size_t trailing = (flag >= 0x40 ? flag : next) & 3;
        // A short match's header is a byte shorter.
        in += 3 - ((flag + 0xC0) >> 8);
        std::memmove(out, out - distance, 16);
        out += match.length;
        std::memcpy(out, in, 4);
        in += trailing;
        out += trailing;
    }
    input = in;
    output = out;
}

class WadDecoder {
public:
    WadDecoder(const ByteReader& stream, ByteView packets, std::size_t limit, std::size_t expectedSize)
        : stream_(stream), packets_(packets), limit_(limit) {
        output_.reserve(std::min(limit, expectedSize > 0 ? expectedSize : 4 * packets_.size()) +
                        2 * packetSlack);
        preferHugePages(output_.data(), std::min(limit, expectedSize));
        output_.resize(packetSlack);
    }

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
                growOutput();
            }
            if (decodeWhileThereIsRoom(window + (read_ - windowStart), window + (stop - windowStart))) {
                read_ = std::min<std::size_t>(roundUp(read_, wadBlockSize), std::max(read_, packets_.size()));
            }
        }
    }

    /// A little at a time, so that what is cleared is still in the cache when it is written, and what was
    /// reserved in vain is never touched.
    void growOutput() {
        constexpr std::size_t step = 1 << 17;
        requireWithinLimit();
        if (written_ + packetSlack >= output_.capacity()) {
            output_.reserve(std::min(2 * output_.capacity(), limit_ + 2 * packetSlack));
        }
        output_.resize(std::min(output_.size() + step, output_.capacity()));
    }

    /// True if it stopped behind a marker.
    bool decodeWhileThereIsRoom(const std::uint8_t* const first, const std::uint8_t* const inStop) {
        const std::uint8_t* in = first;
        std::uint8_t* const outStart = output_.data();
        std::uint8_t* const outStop = outStart + output_.size() - packetSlack;
        std::uint8_t* out = outStart + written_;
        bool marker = false;
        while (in < inStop && out < outStop) {
            const WadPacket packet = readWadPacket(in);
            in += packet.headerSize;
            if (packet.marker) {
                marker = true;
                break;
            }
            if (packet.distance > static_cast<std::size_t>(out - outStart)) {
                failAt(read_ + (in - first), "a match reaches back before the start of the output");
            }
            if (packet.length > 0) {
                copyMatch(out, packet.distance, packet.length);
                out += packet.length;
            }
            copyInSixteens(out, in, packet.literals);
            in += packet.literals;
            out += packet.literals;
            if (static_cast<std::size_t>(out - outStart) >= farMatchReach && out < outStop) {
                copySimpleMatches(in, in + std::min(inStop - in, (outStop - out) / simpleExpansion), out);
            }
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
        source.failAt(0, "the stream does not start with \"WAD\"");
    }
    const std::int64_t size = source.read<std::uint32_t>(3, "the stream's size");
    if (size < static_cast<std::int64_t>(wadHeaderSize)) {
        source.failAt(3, fmt::format("a stream of {} bytes is smaller than its own header", size));
    }
    return WadDecoder(source, source.view(0, size, "the stream").subspan(wadHeaderSize), limit, expectedSize)
        .run();
}

} // namespace trestle::ratchet
