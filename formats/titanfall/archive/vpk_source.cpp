#include "formats/titanfall/archive/vpk_source.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/byte_reader.h"
#include "core/io/file_content.h"
#include "formats/titanfall/archive/lzham.h"

namespace trestle::titanfall {
namespace {

constexpr std::int64_t vpkHeaderSize = 16;
constexpr std::uint64_t largestVpkTree = 64 << 20;
constexpr std::uint64_t largestVpkChunk = 1 << 20;
constexpr std::uint64_t largestVpkFile = std::uint64_t{2} << 30;
/// The data follows the tree, in the _dir.vpk itself.
constexpr std::uint16_t inDirectoryFile = 0x7FFF;
constexpr std::string_view vpkDirectoryEnding = "_dir.vpk";

class VpkContent final : public FileContent {
public:
    VpkContent(const Path& archive, std::uint64_t base, VpkSource::Listing listing)
        : base_(base), listing_(std::move(listing)) {
        for (const VpkSource::Chunk& chunk : listing_.chunks) {
            starts_.push_back(starts_.back() + chunk.size);
        }
        if (size() == 0) {
            return;
        }
        if (!fileExists(archive)) {
            fail("its data is in {}, which is missing; that belongs beside the _dir.vpk",
                 toText(archive.filename()));
        }
        archive_.emplace(archive);
        for (const VpkSource::Chunk& chunk : listing_.chunks) {
            if (chunk.offset > archive_->size() ||
                base_ + chunk.offset + chunk.storedSize > archive_->size()) {
                fail("its data at 0x{:X} runs past the end of {}, which is cut off", chunk.offset,
                     toText(archive.filename()));
            }
        }
    }

    std::uint64_t size() const override { return starts_.back(); }

    void readInto(std::uint64_t offset, std::span<std::uint8_t> buffer) const override {
        const std::size_t first = std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1;
        const std::size_t end = std::ranges::lower_bound(starts_, offset + buffer.size()) - starts_.begin();
        parallelFor(buffer.empty() ? 0 : end - first, [&](std::size_t step) {
            const std::size_t index = first + step;
            const std::uint64_t from = std::max(starts_[index], offset);
            const std::span wanted =
                buffer.subspan(from - offset, std::min(starts_[index + 1], offset + buffer.size()) - from);
            if (wanted.size() == listing_.chunks[index].size) {
                decodeChunk(index, wanted);
                return;
            }
            Bytes whole(listing_.chunks[index].size);
            decodeChunk(index, whole);
            std::copy_n(whole.begin() + (from - starts_[index]), wanted.size(), wanted.begin());
        });
        if (buffer.size() == size() && checksum(buffer) != listing_.crc) {
            fail("is damaged: its CRC-32 is {:08X}, but the VPK's directory has {:08X}", checksum(buffer),
                 listing_.crc);
        }
    }

private:
    void decodeChunk(std::size_t index, std::span<std::uint8_t> output) const {
        const VpkSource::Chunk& chunk = listing_.chunks[index];
        if (chunk.storedSize == chunk.size) {
            archive_->readInto(base_ + chunk.offset, output, "chunk");
            return;
        }
        const Bytes stream = archive_->read(base_ + chunk.offset, chunk.storedSize, "chunk");
        try {
            decodeLzham(stream, output);
        } catch (const Error& error) {
            throw Error(fmt::format("chunk {} in {}", index, toText(archive_->path().filename())),
                        base_ + chunk.offset, "the compressed data is damaged: " + error.cause());
        }
    }

    std::uint64_t base_;
    VpkSource::Listing listing_;
    /// Of each chunk in the file, and then its size.
    std::vector<std::uint64_t> starts_{0};
    std::optional<File> archive_;
};

class VpkTreeReader {
public:
    explicit VpkTreeReader(ByteView tree) : tree_(tree, "directory", vpkHeaderSize) {}

    std::string_view text() {
        const std::string_view rest = asText(tree_.bytes().subspan(place_));
        const std::size_t length = rest.find('\0');
        if (length == std::string_view::npos) {
            tree_.failAt(place_, "it ends in the middle of a name");
        }
        place_ += static_cast<std::int64_t>(length) + 1;
        return rest.substr(0, length);
    }

    VpkSource::Listing listing() {
        VpkSource::Listing read{next<std::uint32_t>("CRC")};
        if (next<std::uint16_t>("preload size") != 0) {
            tree_.failAt(place_ - 2, "a file has preloaded bytes, which Respawn's VPKs never have");
        }
        read.archive = next<std::uint16_t>("archive number");
        for (bool isLast = false; !isLast; isLast = next<std::uint16_t>("chunk's end") == UINT16_MAX) {
            place_ += 6;
            const auto offset = next<std::uint64_t>("chunk's offset");
            const auto storedSize = next<std::uint64_t>("chunk's stored size");
            const auto size = next<std::uint64_t>("chunk's size");
            // Compression can make a chunk a little larger.
            if (size > largestVpkChunk || storedSize > 2 * largestVpkChunk) {
                tree_.failAt(place_ - 16, fmt::format("a chunk claims {} bytes; the limit is {}",
                                                      std::max(size, storedSize), largestVpkChunk));
            }
            if (size > 0) {
                read.chunks.push_back(
                    {offset, static_cast<std::uint32_t>(storedSize), static_cast<std::uint32_t>(size)});
            }
        }
        return read;
    }

private:
    template <Scalar Number>
    Number next(std::string_view field) {
        place_ += sizeof(Number);
        return tree_.read<Number>(place_ - std::int64_t{sizeof(Number)}, field);
    }

    ByteReader tree_;
    std::int64_t place_ = 0;
};

/// A lone space stands for no folder, or no extension.
std::string vpkEntryName(std::string_view folder, std::string_view stem, std::string_view extension) {
    std::string name = folder == " " ? std::string(stem) : fmt::format("{}/{}", folder, stem);
    name += extension == " " ? "" : fmt::format(".{}", extension);
    std::ranges::replace(name, '\\', '/');
    return name;
}

} // namespace

bool isVpkDirectory(const File& file) {
    return file.holds(0, asBytes("\x34\x12\xAA\x55"));
}

std::vector<Path> vpkDirectoriesIn(const Path& folder) {
    std::vector<Path> found = filesIn(folder);
    for (const Path& inner : std::vector(found)) {
        if (lowerCase(toText(inner.filename())) == "vpk") {
            std::ranges::copy(filesIn(inner), std::back_inserter(found));
        }
    }
    const auto nameOf = [](const Path& path) { return lowerCase(toText(path.filename())); };
    std::erase_if(found, [&](const Path& path) { return !nameOf(path).ends_with(vpkDirectoryEnding); });
    std::ranges::sort(found, {}, [&](const Path& path) {
        return std::pair(!nameOf(path).starts_with("englishclient_"), nameOf(path));
    });
    return found;
}

VpkSource::VpkSource(const Path& directory) : PackedSource(directory), directory_(directory) {
    namingFile(directory, [&] {
        const File file(directory);
        const Bytes start = file.read(0, vpkHeaderSize, "VPK header");
        const ByteReader header(start, "VPK header");
        if (!isVpkDirectory(file)) {
            header.failAt(0, "this is not the _dir.vpk of a VPK");
        }
        if (header.read<std::uint32_t>(4, "version") != 0x30002) {
            header.failAt(4, fmt::format("this VPK has version {}.{}, and Titanfall's have 2.3",
                                         header.read<std::uint16_t>(4, "version"),
                                         header.read<std::uint16_t>(6, "version")));
        }
        const auto treeSize = header.read<std::uint32_t>(8, "directory size");
        if (treeSize > largestVpkTree) {
            header.failAt(
                8, fmt::format("the directory has {} bytes; the limit is {}", treeSize, largestVpkTree));
        }
        treeEnd_ = vpkHeaderSize + treeSize;
        readTree(file.read(vpkHeaderSize, treeSize, "directory"));
    });
}

void VpkSource::readTree(ByteView tree) {
    VpkTreeReader reader(tree);
    for (std::string_view extension; !(extension = reader.text()).empty();) {
        for (std::string_view folder; !(folder = reader.text()).empty();) {
            for (std::string_view stem; !(stem = reader.text()).empty();) {
                Entry entry;
                for (const Chunk& chunk : listings_.emplace_back(reader.listing()).chunks) {
                    entry.size += chunk.size;
                }
                const std::string name = vpkEntryName(folder, stem, extension);
                if (entry.size > largestVpkFile) {
                    fail("{} has {} bytes; the limit is 2 GiB", printable(name), entry.size);
                }
                add(toPath(name), entry, listings_.size() - 1);
            }
        }
    }
}

Path VpkSource::archivePath(std::uint16_t number) const {
    const std::string name = toText(directory_.filename());
    const std::string lower = lowerCase(name);
    if (!lower.ends_with(vpkDirectoryEnding)) {
        fail("its data cannot be found, because the VPK's name no longer ends in {}", vpkDirectoryEnding);
    }
    const std::string own =
        fmt::format("{}_{:03}.vpk", name.substr(0, name.size() - vpkDirectoryEnding.size()), number);
    // All languages share the archives, which therefore lack the directory's first word.
    const std::size_t side = std::min(lower.find("client_"), lower.find("server_"));
    const Path folder = directory_.parent_path();
    Path shared = folder / toPath(own.substr(side == std::string::npos ? 0 : side));
    for (const Path& wanted : {shared, folder / toPath(own)}) {
        if (Path found = fileExists(wanted) ? wanted : SiblingFiles(wanted).find(wanted); fileExists(found)) {
            return found;
        }
    }
    return shared;
}

std::shared_ptr<const FileContent> VpkSource::content(std::size_t index) const {
    const Listing& listing = listings_[index];
    const bool followsTree = listing.archive == inDirectoryFile || listing.chunks.empty();
    return std::make_shared<const VpkContent>(followsTree ? directory_ : archivePath(listing.archive),
                                              followsTree ? treeEnd_ : 0, listing);
}

} // namespace trestle::titanfall
