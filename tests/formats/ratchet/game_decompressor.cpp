#include "tests/formats/ratchet/game_decompressor.h"

namespace trestle::ratchet {
namespace {

class GameDecompressor {
public:
    explicit GameDecompressor(ByteView packets) : unread_(packets) {
        refill(0);
        refill(1);
    }

    GameDecompression run() {
        if (!buffers_[0].empty() && buffers_[0][0] > 0x11) {
            fail("the stream opens with the long form of literals");
        }
        // Only a buffer that is not full can be the last.
        while (buffers_[active_].size() == bufferSize || cursor_ < buffers_[active_].size()) {
            packet(take());
        }
        return result_;
    }

private:
    static constexpr std::size_t bufferSize = 0x2000;

    void refill(std::size_t buffer) {
        const ByteView block = unread_.first(std::min(unread_.size(), bufferSize));
        buffers_[buffer].assign(block.begin(), block.end());
        unread_ = unread_.subspan(block.size());
    }

    int take() {
        if (cursor_ >= buffers_[active_].size()) {
            fail("a packet runs off the end of its buffer");
        }
        return buffers_[active_][cursor_++];
    }

    void literals(int count) {
        for (int i = 0; i < count; ++i) {
            result_.output.push_back(take());
        }
        afterLiterals_ = count > 0;
    }

    void repeat(const std::string& sort, int length, int distance, int trailing) {
        ++result_.packets[sort];
        if (length > 0 && distance > std::ssize(result_.output)) {
            fail("a match reaches before the output");
        }
        for (int i = 0; i < length; ++i) {
            result_.output.push_back(*(result_.output.end() - distance));
        }
        if (trailing > 0) {
            ++result_.packets["trailing_literals"];
        }
        literals(trailing);
    }

    void packet(int flag) {
        if (flag < 16) {
            if (afterLiterals_) {
                fail("a literal packet follows literals");
            }
            ++result_.packets[flag == 0 ? "long_literal" : "literal"];
            literals(flag == 0 ? take() + 18 : flag + 3);
        } else if (flag < 32) {
            farPacket(flag);
        } else if (flag < 64) {
            const int length = flag == 32 ? take() + 33 : flag - 30;
            const int low = take();
            repeat(flag == 32 ? "long_match" : "match", length, take() * 64 + low / 4 + 1, low % 4);
        } else {
            repeat("short_match", flag / 32 + 1, take() * 8 + flag / 4 % 8 + 1, flag % 4);
        }
    }

    void farPacket(int flag) {
        const int length = flag % 8 == 0 ? take() + 9 : flag % 8 + 2;
        const int low = take();
        const int beyond = (flag >= 24 ? 0x4000 : 0) + take() * 64 + low / 4;
        if (beyond > 0) {
            if (flag >= 24) {
                ++result_.packets["far_high"];
            }
            repeat(flag % 8 == 0 ? "long_far_match" : "far_match", length, 0x4000 + beyond, low % 4);
        } else if (flag == 0x11) {
            repeat("spacer", 0, 0, low % 4);
        } else {
            ++result_.packets["marker"];
            refill(active_);
            active_ = 1 - active_;
            cursor_ = 0;
            afterLiterals_ = false;
        }
    }

    ByteView unread_;
    std::array<Bytes, 2> buffers_;
    std::size_t active_ = 0;
    std::size_t cursor_ = 0;
    bool afterLiterals_ = false;
    GameDecompression result_;
};

} // namespace

GameDecompression decompressAsTheGame(ByteView stream) {
    if (stream.size() < 16 || !asText(stream).starts_with("WAD") ||
        loadUnchecked<std::uint32_t>(&stream[3]) > stream.size()) {
        fail("the header is wrong");
    }
    return GameDecompressor(stream.first(loadUnchecked<std::uint32_t>(&stream[3])).subspan(16)).run();
}

} // namespace trestle::ratchet
