#include "core/base/text.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/detail/vcdiff.h"

#include <zlib.h>

namespace trestle::exchange {
namespace {

/// Four times what xdelta3 writes at most.
constexpr std::uint64_t vcdiffWindowLimit = 64 << 20;

/// Reads a stretch of the patch from its start to its end.
class VcdiffCursor {
public:
    VcdiffCursor(FileWindow& file, const Path& path, std::uint64_t start, std::uint64_t end)
        : file_(&file), path_(&path), place_(start), end_(end) {}

    std::uint64_t left() const { return end_ - place_; }

    [[noreturn]] void refuse(std::string cause) const {
        throw Error("patch", place_, std::move(cause)).inFile(*path_);
    }

    /// The next bytes, to be read through another buffer.
    VcdiffCursor take(std::uint64_t length, FileWindow& through) {
        if (length > left()) {
            refuse("the patch is truncated or damaged: a part runs past its end");
        }
        place_ += length;
        return {through, *path_, place_ - length, place_};
    }

    /// They last until the next call.
    ByteView bytes(std::uint64_t length) {
        return file_->from(take(length, *file_).place_, length).first(length);
    }

    std::uint8_t byte() { return bytes(1).front(); }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (int digits = 0; digits < 9; ++digits) {
            const std::uint8_t digit = byte();
            value = value << 7 | (digit & 0x7F);
            if (digit < 0x80) {
                return value;
            }
        }
        refuse("a number is too large");
    }

private:
    FileWindow* file_;
    const Path* path_;
    std::uint64_t place_;
    std::uint64_t end_;
};

struct VcdiffStep {
    enum Sort { None, Add, Run, Copy };

    Sort sort = None;
    /// 0 if it follows the code.
    int size = 0;
    int mode = 0;
};

/// Section 5.6 of the RFC.
std::vector<std::array<VcdiffStep, 2>> defaultVcdiffCodes() {
    using enum VcdiffStep::Sort;
    std::vector<std::array<VcdiffStep, 2>> codes{{VcdiffStep{Run}}};
    for (int size = 0; size <= 17; ++size) {
        codes.push_back({VcdiffStep{Add, size}});
    }
    for (int mode = 0; mode < 9; ++mode) {
        for (int size = 3; size <= 18; ++size) {
            codes.push_back({VcdiffStep{Copy, size == 3 ? 0 : size, mode}});
        }
    }
    for (int mode = 0; mode < 9; ++mode) {
        for (int added = 1; added <= 4; ++added) {
            for (int size = 4; size <= (mode < 6 ? 6 : 4); ++size) {
                codes.push_back({VcdiffStep{Add, added}, VcdiffStep{Copy, size, mode}});
            }
        }
    }
    for (int mode = 0; mode < 9; ++mode) {
        codes.push_back({VcdiffStep{Copy, 4, mode}, VcdiffStep{Add, 1}});
    }
    return codes;
}

/// Section 5.1 of the RFC.
class VcdiffAddresses {
public:
    std::uint64_t next(VcdiffCursor& in, int mode, std::uint64_t here) {
        // What is out of range wraps around, and so fails the check.
        const std::uint64_t address = mode == 0   ? in.number()
                                      : mode == 1 ? here - in.number()
                                      : mode < 6  ? recent_[mode - 2] + in.number()
                                                  : alike_[256 * (mode - 6) + in.byte()];
        if (address >= here) {
            in.refuse("an instruction copies what has not been written yet");
        }
        return alike_[address % alike_.size()] = recent_[count_++ % recent_.size()] = address;
    }

private:
    std::array<std::uint64_t, 4> recent_{};
    std::array<std::uint64_t, 768> alike_{};
    std::size_t count_ = 0;
};

struct VcdiffWindow {
    std::uint8_t flags = 0;
    /// What it can copy from, in the source or in the result so far.
    std::uint64_t segmentLength = 0;
    std::uint64_t segmentStart = 0;
    std::uint64_t length = 0;
    std::uint32_t checksum = 0;
    /// Data, instructions and addresses.
    std::vector<VcdiffCursor> sections;
};

class VcdiffDecoder final : public PatchDecoder {
public:
    VcdiffDecoder(Path path, Progress& progress) : path_(std::move(path)), windows_(readHeader()) {
        for (VcdiffCursor in = windows_; in.left() > 0;) {
            progress.report(0);
            const VcdiffWindow window = readWindow(in);
            if ((window.flags & vcdiff::copiesTarget) != 0 &&
                window.segmentStart + window.segmentLength > size_) {
                in.refuse("a window copies what has not been written yet");
            }
            if (size_ += window.length; size_ > patchedSizeLimit) {
                in.refuse(fmt::format("the result would exceed the limit of {} bytes", patchedSizeLimit));
            }
        }
        if (windows_.left() == 0 || (target && target->size != size_)) {
            windows_.refuse(fmt::format("the patch is truncated: its windows give only {} bytes", size_));
        }
    }

    std::vector<std::string> decode(FileWindow& original, BlockWriter& output, Progress& progress) override {
        bool isChecked = true;
        Bytes bytes;
        for (VcdiffCursor in = windows_; in.left() > 0;) {
            progress.report(static_cast<double>(output.size()) / static_cast<double>(size_ + 1));
            VcdiffWindow window = readWindow(in);
            if ((window.flags & vcdiff::copiesSource) != 0 &&
                window.segmentStart + window.segmentLength > original.size()) {
                fail("the patch is for another source, of at least {} bytes; this file has {}",
                     window.segmentStart + window.segmentLength, original.size());
            }
            decodeWindow(window, original, output, bytes);
            const bool hasChecksum = (window.flags & vcdiff::hasChecksum) != 0;
            if (hasChecksum && adler32_z(1, bytes.data(), bytes.size()) != window.checksum) {
                fail("the patch is for another source, or is damaged: the result from offset 0x{:X} does not "
                     "have the checksum that it gives",
                     output.size());
            }
            isChecked = isChecked && hasChecksum;
            for (std::size_t done = 0; done < bytes.size(); done += bpsBlockSize) {
                output.write(ByteView(bytes).subspan(done, std::min(bpsBlockSize, bytes.size() - done)));
            }
        }
        if (!isChecked && !target) {
            return {"the patch has no checksums, so nothing shows whether it is for this file"};
        }
        return {};
    }

private:
    VcdiffCursor readHeader() {
        VcdiffCursor in(headers_, path_, vcdiffMagic.size(), headers_.size());
        if (const std::uint8_t version = in.byte(); version != 0) {
            in.refuse(
                fmt::format("this is VCDIFF of version 0x{:02X}, and Trestle reads version 0", version));
        }
        const std::uint8_t flags = in.byte();
        compressor_ = (flags & vcdiff::hasCompressor) != 0 ? in.byte() : 0;
        if ((flags & ~(vcdiff::hasCompressor | vcdiff::hasApplicationHeader)) != 0) {
            in.refuse((flags & vcdiff::hasCodeTable) != 0
                          ? "the patch has a code table of its own, which is not supported"
                          : "the header has an unknown flag");
        }
        VcdiffCursor header =
            in.take((flags & vcdiff::hasApplicationHeader) != 0 ? in.number() : 0, headers_);
        const std::string text(asText(header.bytes(std::min<std::uint64_t>(header.left(), 128))));
        if (text.starts_with(vcdiff::ownHeader)) {
            std::vector<std::uint64_t> numbers;
            for (const std::string_view word :
                 split(std::string_view(text).substr(vcdiff::ownHeader.size()), ' ')) {
                numbers.push_back(parseInteger(word).value_or(-1));
            }
            if (numbers.size() == 4 && numbers[1] <= UINT32_MAX && numbers[3] <= UINT32_MAX) {
                source = {numbers[0], static_cast<std::uint32_t>(numbers[1])};
                target = {numbers[2], static_cast<std::uint32_t>(numbers[3])};
            }
        }
        return in;
    }

    VcdiffWindow readWindow(VcdiffCursor& rest) {
        VcdiffWindow window{rest.byte()};
        if (window.flags > 7 || window.flags % 4 == 3) {
            rest.refuse("a window has an unknown flag");
        }
        if (window.flags % 4 != 0) {
            window.segmentLength = rest.number();
            window.segmentStart = rest.number();
        }
        VcdiffCursor in = rest.take(rest.number(), headers_);
        window.length = in.number();
        if (window.length > vcdiffWindowLimit) {
            in.refuse(
                fmt::format("a window has {} bytes, and the limit is {}", window.length, vcdiffWindowLimit));
        }
        if (in.byte() != 0) {
            in.refuse(fmt::format(
                "the patch uses secondary compression ({}), which Trestle does not support; apply it with "
                "xdelta3 -d -s ORIGINAL PATCH OUT, or make it again with xdelta3 -S none",
                compressor_ == 1    ? "DJW"
                : compressor_ == 2  ? "LZMA"
                : compressor_ == 16 ? "FGK"
                                    : "of an unknown sort"));
        }
        const std::array lengths{in.number(), in.number(), in.number()};
        if ((window.flags & vcdiff::hasChecksum) != 0) {
            window.checksum = loadUnchecked<std::uint32_t>(in.bytes(4).data(), std::endian::big);
        }
        for (std::size_t section = 0; section < lengths.size(); ++section) {
            window.sections.push_back(in.take(lengths[section], sectionBuffers_[section]));
        }
        if (in.left() != 0) {
            in.refuse("a window is longer than its parts");
        }
        return window;
    }

    static void copyInto(Bytes& bytes, std::uint64_t address, std::uint64_t size, const VcdiffWindow& window,
                         FileWindow& original, BlockWriter& output) {
        for (const std::uint64_t end = address + size; address < end;) {
            const std::size_t start = bytes.size();
            if (address >= window.segmentLength) {
                // It may run into what it adds.
                const std::size_t from = address - window.segmentLength;
                bytes.resize(start + (end - address));
                for (std::size_t place = start; place < bytes.size(); ++place) {
                    bytes[place] = bytes[from + place - start];
                }
            } else if (const std::uint64_t count = std::min(end, window.segmentLength) - address;
                       (window.flags & vcdiff::copiesSource) != 0) {
                const ByteView block = original.from(window.segmentStart + address);
                append(bytes, block.first(std::min<std::uint64_t>(block.size(), count)));
            } else {
                output.flush();
                bytes.resize(start + count);
                output.staged().file().readInto(window.segmentStart + address,
                                                std::span(bytes).subspan(start), "data");
            }
            address += bytes.size() - start;
        }
    }

    static void decodeWindow(VcdiffWindow& window, FileWindow& original, BlockWriter& output, Bytes& bytes) {
        static const auto codes = defaultVcdiffCodes();
        VcdiffCursor& data = window.sections[0];
        VcdiffCursor& instructions = window.sections[1];
        VcdiffAddresses addresses;
        bytes.clear();
        bytes.reserve(window.length);
        while (instructions.left() > 0) {
            for (const VcdiffStep& step : codes[instructions.byte()]) {
                const std::uint64_t size =
                    step.sort != VcdiffStep::None && step.size == 0 ? instructions.number() : step.size;
                if (size > window.length - bytes.size()) {
                    instructions.refuse("an instruction writes past the end of its window");
                }
                if (step.sort == VcdiffStep::Add) {
                    append(bytes, data.bytes(size));
                } else if (step.sort == VcdiffStep::Run) {
                    bytes.insert(bytes.end(), size, data.byte());
                } else if (step.sort == VcdiffStep::Copy) {
                    copyInto(
                        bytes,
                        addresses.next(window.sections[2], step.mode, window.segmentLength + bytes.size()),
                        size, window, original, output);
                }
            }
        }
        if (bytes.size() != window.length) {
            instructions.refuse(fmt::format("a window's instructions give {} bytes instead of {}",
                                            bytes.size(), window.length));
        }
    }

    Path path_;
    FileWindow headers_{path_};
    std::array<FileWindow, 3> sectionBuffers_{FileWindow(path_), FileWindow(path_), FileWindow(path_)};
    std::uint8_t compressor_ = 0;
    VcdiffCursor windows_;
    std::uint64_t size_ = 0;
};

} // namespace

std::unique_ptr<PatchDecoder> vcdiffDecoder(const Path& patch, Progress& progress) {
    return std::make_unique<VcdiffDecoder>(patch, progress);
}

} // namespace trestle::exchange
