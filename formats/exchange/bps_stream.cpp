#include "formats/exchange/bps_stream.h"

#include <zlib.h>

namespace trestle::exchange {

FileWindow::FileWindow(const Path& path) : file_(path), size_(file_.size()) {}

FileWindow::FileWindow(const OriginalFile& original)
    : file_(original.file), size_(original.size), pieces_(original.pieces) {}

void FileWindow::load(std::uint64_t offset, std::size_t least) {
    constexpr std::size_t firstSize = 8192;
    const bool goesOn = offset >= start_ && offset <= start_ + buffer_.size();
    const std::size_t wanted =
        std::max({least, firstSize, goesOn ? std::min(2 * buffer_.size(), bpsBlockSize) : 0});
    start_ = offset;
    buffer_.resize(offset < size_ ? std::min<std::uint64_t>(wanted, size_ - offset) : 0);
    if (!buffer_.empty()) {
        file_.readInto(offset, buffer_, "data");
    }
    for (const OriginalFile::Piece& piece : pieces_) {
        const std::uint64_t first = std::max(piece.offset, offset);
        const std::uint64_t end = std::min(piece.offset + piece.bytes.size(), offset + buffer_.size());
        if (first < end) {
            std::memcpy(&buffer_[first - offset], &piece.bytes[first - piece.offset], end - first);
        }
    }
}

std::uint32_t FileWindow::checksum(std::uint64_t length, Progress& progress, double first, double last) {
    std::uint32_t sum = 0;
    for (std::uint64_t done = 0; done < length;) {
        progress.report(first + (last - first) * static_cast<double>(done) / static_cast<double>(length));
        const ByteView block = from(done);
        const std::size_t count = std::min<std::uint64_t>(block.size(), length - done);
        sum = crc32_z(sum, block.data(), count);
        done += count;
    }
    return sum;
}

void BlockWriter::write(ByteView bytes) {
    append(pending_, bytes);
    if (pending_.size() >= bpsBlockSize) {
        flush();
    }
}

std::size_t BlockWriter::repeat(std::uint64_t offset, std::uint64_t length) {
    const std::size_t count = std::min<std::uint64_t>(length, bpsBlockSize);
    Bytes bytes(std::min<std::uint64_t>(count, size() - offset));
    const std::size_t stored =
        offset < flushed_ ? std::min<std::uint64_t>(bytes.size(), flushed_ - offset) : 0;
    if (stored > 0) {
        staged_.file().readInto(offset, std::span(bytes).first(stored), "data");
    }
    if (stored < bytes.size()) {
        std::memcpy(&bytes[stored], &pending_[offset + stored - flushed_], bytes.size() - stored);
    }
    const std::size_t period = bytes.size();
    bytes.resize(count);
    for (std::size_t place = period; place < count; ++place) {
        bytes[place] = bytes[place - period];
    }
    write(bytes);
    return count;
}

std::uint32_t BlockWriter::flush() {
    if (!pending_.empty()) {
        checksum_ = crc32_z(checksum_, pending_.data(), pending_.size());
        staged_.append(pending_);
        flushed_ += pending_.size();
        pending_.clear();
    }
    return checksum_;
}

} // namespace trestle::exchange
