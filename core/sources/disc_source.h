#pragma once

#include "core/sources/packed_source.h"

namespace trestle {

/// Bytes of a disc image.
struct DiscExtent {
    std::uint64_t start = 0;
    std::uint64_t length = 0;

    std::uint64_t end() const { return start + length; }
    bool overlaps(const DiscExtent& other) const {
        return length > 0 && other.length > 0 && start < other.end() && other.start < end();
    }
    bool operator==(const DiscExtent&) const = default;
};

struct DiscFile {
    Path name;
    DiscExtent extent;
    /// Where the directory stores the extent.
    std::uint64_t entryOffset = 0;
    bool isContiguous = true;
};

/// The file system of a disc image. A level in it is saved in place.
class DiscSource : public PackedSource {
public:
    const File& image() const { return *image_; }
    /// In the order of the directory, which no save changes.
    const std::vector<DiscFile>& files() const { return files_; }
    /// Its place in files(). Throws an Error if there is no such file.
    std::size_t indexOf(const Path& name) const;
    /// Throws an Error if two files share some of their bytes. Discs do store equal files only once.
    void requireNoOverlap() const;
    std::shared_ptr<LevelSaver> saverOf(const Path& mainFile) const final;

    /// What the directory stores at DiscFile::entryOffset.
    virtual Bytes entryFor(const DiscExtent& extent) const = 0;
    /// What is neither a file nor free, in an image that first had this length.
    virtual std::vector<DiscExtent> reservedExtents(std::uint64_t originalLength) const = 0;
    /// Of a file that is moved.
    virtual std::uint64_t alignment() const = 0;
    /// The most that the image may grow to.
    virtual std::uint64_t capacity() const = 0;
    /// A checksum of bytes that tell it from other discs, and that no save changes.
    virtual std::uint32_t identity() const = 0;

protected:
    explicit DiscSource(const Path& image);

    void addFile(DiscFile file);
    /// A stored name as one step of a path. Bytes that are not ASCII are written as %XX.
    static Path stepOf(std::string_view stored);

private:
    std::shared_ptr<const FileContent> content(std::size_t index) const final;

    std::shared_ptr<const File> image_;
    std::vector<DiscFile> files_;
};

/// ISO 9660 or GameCube.
bool isDiscImage(const File& file);

/// Throws an Error if it is not a disc image, or is cut off or damaged.
std::shared_ptr<const DiscSource> openDisc(const Path& image);

/// The image, if the path leads to a file inside one.
std::optional<Path> discHolding(const Path& path);

} // namespace trestle
