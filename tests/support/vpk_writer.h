#pragma once

#include "core/base/text.h"
#include "core/io/safe_save.h"

namespace trestle::test {

struct VpkFile {
    /// With a folder and an extension.
    std::string path;
    Bytes content;
    /// The whole content as LZHAM. Without it, it is stored in chunks of `chunkSize`.
    Bytes stream = {};
};

/// Writes englishclient_NAME.bsp.pak000_dir.vpk and its one archive, and returns the path of the first.
inline Path writeVpk(const Path& folder, const std::string& name, const std::vector<VpkFile>& files,
                     std::size_t chunkSize = 5000) {
    Bytes tree;
    Bytes archive;
    for (const VpkFile& file : files) {
        const Path path = toPath(file.path);
        for (const std::string& part :
             {toText(path.extension()).substr(1), toText(path.parent_path()), toText(path.stem())}) {
            append(tree, asBytes(part));
            tree.push_back(0);
        }
        append<std::uint32_t>(tree, checksum(file.content));
        append<std::uint32_t>(tree, 0);
        const std::size_t step = file.stream.empty() ? chunkSize : file.content.size();
        for (std::size_t start = 0; start == 0 || start < file.content.size(); start += step) {
            const ByteView piece =
                ByteView(file.content).subspan(start, std::min(step, file.content.size() - start));
            const ByteView stored = file.stream.empty() ? piece : ByteView(file.stream);
            append<std::uint32_t>(tree, 0x101);
            append<std::uint16_t>(tree, 0);
            append<std::uint64_t>(tree, archive.size());
            append<std::uint64_t>(tree, stored.size());
            append<std::uint64_t>(tree, piece.size());
            append<std::uint16_t>(tree, start + step < file.content.size() ? 0 : UINT16_MAX);
            append(archive, stored);
        }
        append<std::uint16_t>(tree, 0);
    }
    tree.push_back(0);
    Bytes directory;
    for (const std::size_t word :
         {std::size_t{0x55AA1234}, std::size_t{0x30002}, tree.size(), std::size_t{0}}) {
        append<std::uint32_t>(directory, word);
    }
    append(directory, tree);
    createFolder(folder);
    writeFile(folder / fmt::format("client_{}.bsp.pak000_000.vpk", name), archive);
    Path path = folder / fmt::format("englishclient_{}.bsp.pak000_dir.vpk", name);
    writeFile(path, directory);
    return path;
}

/// The files of a folder under maps/, with `stem` in place of the start of their names.
inline std::vector<VpkFile> mapFilesForVpk(const Path& bsp, const std::string& stem) {
    std::vector<VpkFile> files;
    for (const Path& path : filesIn(bsp.parent_path())) {
        files.push_back({"maps/" + stem + toText(path.filename()).substr(toText(bsp.stem()).size()),
                         readFile(path, 1 << 24)});
    }
    return files;
}

} // namespace trestle::test
