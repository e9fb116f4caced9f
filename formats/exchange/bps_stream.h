#pragma once

#include "core/document/format.h"
#include "core/io/safe_save.h"

// What the writers and the readers of patches share.
namespace trestle::exchange {

constexpr std::string_view bpsMagic = "BPS1";
constexpr std::size_t bpsBlockSize = 1 << 20;

enum class BpsAction { SourceRead, TargetRead, SourceCopy, TargetCopy };

/// Reads a file through a buffer, which grows while the reading goes straight on.
class FileWindow {
public:
    explicit FileWindow(const Path& path);
    /// `original` must outlive the window.
    explicit FileWindow(const OriginalFile& original);

    std::uint64_t size() const { return size_; }
    /// At least `least` bytes, or all up to the end. They last until the next call.
    ByteView from(std::uint64_t offset, std::size_t least = 1) {
        if (offset < start_ || std::min(offset + least, size_) > start_ + buffer_.size() ||
            offset > start_ + buffer_.size()) {
            load(offset, least);
        }
        return ByteView(buffer_).subspan(offset - start_);
    }
    /// The CRC-32 of the first `length` bytes, as the part `first` to `last` of some work.
    std::uint32_t checksum(std::uint64_t length, Progress& progress, double first, double last);

private:
    void load(std::uint64_t offset, std::size_t least);

    File file_;
    std::uint64_t size_;
    std::span<const OriginalFile::Piece> pieces_;
    std::uint64_t start_ = 0;
    Bytes buffer_;
};

/// Writes a staged file a block at a time, and keeps its checksum.
class BlockWriter {
public:
    explicit BlockWriter(const Path& target) : staged_(target) {}

    std::uint64_t size() const { return flushed_ + pending_.size(); }
    void write(ByteView bytes);
    /// Writes again up to `length` bytes from `offset`, which may run into those that it adds. Says how many.
    std::size_t repeat(std::uint64_t offset, std::uint64_t length);
    /// Of all that has been written, which is then in the staged file.
    std::uint32_t flush();
    StagedFile& staged() { return staged_; }

private:
    StagedFile staged_;
    Bytes pending_;
    std::uint64_t flushed_ = 0;
    std::uint32_t checksum_ = 0;
};

} // namespace trestle::exchange
