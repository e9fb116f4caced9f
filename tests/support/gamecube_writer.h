#pragma once

#include "core/io/file.h"

#include <utility>

// Writes GameCube images from the format's description, with none of the reader's code.
namespace trestle::test {

struct GameCubeFile {
    /// In at most one folder: "DATA/A.DGC". The files of a folder are adjacent.
    std::string path;
    Bytes content;
    /// Bytes of noise after it.
    std::uint32_t gap = 0;
    /// If larger than the content, the rest is a hole in the image.
    std::uint32_t length = 0;
};

constexpr std::uint32_t gameCubeTableOffset = 0x3000;

/// Files are aligned to 4 bytes, as on retail discs. The image ends with a sector, or at `size`.
inline Path writeGameCubeImage(const Path& path, const std::vector<GameCubeFile>& files,
                               std::uint64_t size = 0) {
    const auto put = [](Bytes& bytes, std::size_t offset, std::uint64_t word) {
        store<std::uint32_t>(bytes, offset, word, std::endian::big);
    };
    Bytes table(12);
    Bytes names;
    const auto addEntry = [&](bool isFolder, std::string_view name, std::uint64_t first,
                              std::uint64_t second) {
        table.resize(table.size() + 12);
        put(table, table.size() - 12, (isFolder ? 1 << 24 : 0) | names.size());
        put(table, table.size() - 8, first);
        put(table, table.size() - 4, second);
        append(names, asBytes(name));
        names.push_back(0);
    };
    File image(path, File::Mode::Create);
    std::uint64_t end = roundUp(gameCubeTableOffset + 64 * files.size(), 0x8000);
    std::string folder;
    std::size_t folderEntry = 0;
    for (const GameCubeFile& file : files) {
        const std::size_t start = file.path.find('/') + 1;
        if (const std::string own = file.path.substr(0, start);
            std::exchange(folder, own) != own && start > 0) {
            folderEntry = table.size();
            addEntry(true, own.substr(0, start - 1), 0, 0);
        }
        const std::uint64_t length = std::max<std::uint64_t>(file.length, file.content.size());
        addEntry(false, file.path.substr(start), end, length);
        if (start > 0) {
            put(table, folderEntry + 8, table.size() / 12);
        }
        image.write(end, file.content);
        image.write(end + length, Bytes(file.gap, 0xA5));
        end = roundUp(end + length + file.gap, 4);
    }
    put(table, 0, 1 << 24);
    put(table, 8, table.size() / 12);
    append(table, names);

    Bytes header(gameCubeTableOffset);
    std::ranges::copy(asBytes("GTTE00"), header.begin());
    put(header, 0x1C, 0xC2339F3D);
    // A program of one empty section.
    put(header, 0x420, 0x2800);
    put(header, 0x2800, 0x100);
    put(header, 0x2890, 0x20);
    put(header, 0x424, gameCubeTableOffset);
    put(header, 0x428, table.size());
    put(header, 0x42C, table.size());
    image.write(0, header);
    image.write(gameCubeTableOffset, table);
    image.resize(size > 0 ? size : roundUp(end, 0x800));
    return path;
}

} // namespace trestle::test
