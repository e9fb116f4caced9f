#pragma once

#include "core/io/file.h"

namespace trestle {

/// The bytes of a File that is inside another. Any number of threads may read at once.
class FileContent {
public:
    virtual ~FileContent() = default;

    virtual std::uint64_t size() const = 0;
    /// The range is inside size().
    virtual void readInto(std::uint64_t offset, std::span<std::uint8_t> buffer) const = 0;
};

/// Content that is stored uncompressed and in one piece.
class FileSlice final : public FileContent {
public:
    FileSlice(std::shared_ptr<const File> whole, std::uint64_t start, std::uint64_t size)
        : whole_(std::move(whole)), start_(start), size_(size) {}

    std::uint64_t size() const override { return size_; }
    void readInto(std::uint64_t offset, std::span<std::uint8_t> buffer) const override {
        whole_->readInto(start_ + offset, buffer, "content");
    }

private:
    std::shared_ptr<const File> whole_;
    std::uint64_t start_;
    std::uint64_t size_;
};

} // namespace trestle
