#include "formats/ratchet/collision/side_files.h"

#include "core/io/save_steps.h"
#include "core/sources/folder_source.h"
#include "formats/ratchet/codec/disc_contents.h"

namespace trestle::ratchet {
namespace {

Path sideFileOf(const Path& file, std::optional<int> discLevel) {
    return ownershipPath(resolved(file), discLevel);
}

Path pendingPath(const Path& side) {
    return withSuffix(side, ".pending");
}

Path sideFileBackupPath(const Path& image, int level) {
    return withSuffix(sideFileOf(image, level), ".original");
}

/// A version, and the checksum of each part without the zeros that fill its sectors.
Bytes pendingHeader(const LevelParts& parts) {
    constexpr std::uint32_t pendingVersion = 1;
    Bytes header;
    append<std::uint32_t>(header, pendingVersion);
    for (const SharedBytes& part : parts) {
        append<std::uint32_t>(header, checksumOfMesh(part.view));
    }
    return header;
}

void replaceSideFile(const Path& side, const std::optional<Bytes>& content) {
    if (content) {
        writeFile(side, *content);
    } else if (fileExists(side)) {
        removeFile(side);
    }
    if (fileExists(pendingPath(side))) {
        removeFile(pendingPath(side));
    }
}

} // namespace

FoundOwnershipFile findSideFile(const Path& file, std::optional<int> discLevel) {
    return findSideFile(localFiles(), file, discLevel);
}

FoundOwnershipFile findSideFile(const Source& source, const Path& name, std::optional<int> discLevel) {
    const Path side = ownershipPath(source.resolve(name), discLevel);
    // Release 0.1 wrote it beside the link.
    return findOwnershipFile(source, source.contains(side) ? side : ownershipPath(name, discLevel));
}

void saveLevelFile(const Path& target, ByteView level, const std::optional<Bytes>& sideFile,
                   KeepOriginal keep) {
    requireReplaceable(target);
    const Path side = sideFileOf(target, std::nullopt);
    std::vector<FileChange> changes{{.path = resolved(target), .pieces = {level}}};
    if (sideFile) {
        changes.push_back({.path = side, .pieces = {*sideFile}});
    } else if (fileExists(side)) {
        changes.push_back({.path = side, .remove = true});
    }
    saveFiles(changes, keep);
}

void announceDiscLevel(const Path& image, int level, const LevelParts& parts,
                       const std::optional<Bytes>& sideFile) {
    const Path side = sideFileOf(image, level);
    if (sideFile || fileExists(side)) {
        const SaveLock lock(resolved(side));
        Bytes pending = pendingHeader(parts);
        append(pending, sideFile.value_or(Bytes()));
        writeFile(pendingPath(side), pending);
    }
}

PendingSideFile::PendingSideFile(const Path& image, int level, const LevelParts& parts,
                                 const std::optional<Bytes>& sideFile)
    : path_(pendingPath(sideFileOf(image, level))), earlier_(findOwnershipFile(path_).bytes) {
    announceDiscLevel(image, level, parts, sideFile);
}

PendingSideFile::~PendingSideFile() {
    try {
        if (!path_.empty() && fileExists(path_)) {
            earlier_ ? writeFile(path_, *earlier_) : removeFile(path_);
        }
    } catch (const std::exception&) {
        // It names a level that is not on the disc, and so counts for nothing.
        return;
    }
}

void settleDiscLevel(const Path& image, int level, const std::optional<Bytes>& sideFile) {
    replaceSideFile(sideFileOf(image, level), sideFile);
}

FoundOwnershipFile findDiscSideFile(const Path& image, int level, const LevelParts& parts) {
    const Path side = sideFileOf(image, level);
    FoundOwnershipFile found = findSideFile(image, level);
    const std::optional<Bytes> pending = findOwnershipFile(pendingPath(side)).bytes;
    const Bytes header = pending ? pendingHeader(parts) : Bytes();
    if (!pending || pending->size() < header.size() ||
        !std::equal(header.begin(), header.end(), pending->begin())) {
        return found;
    }
    found = {found.name};
    if (pending->size() > header.size()) {
        found.bytes.emplace(pending->begin() + std::ssize(header), pending->end());
    }
    try {
        replaceSideFile(side, found.bytes);
        return found;
    } catch (const Error&) {
        // In a read-only folder the pending file goes on standing for it.
        return found;
    }
}

void copyOtherLevelsSideFiles(const Path& image, const Path& copy, int savedLevel) {
    for (const DiscLevel& level : readDiscContents(File(copy)).levels) {
        if (level.number != savedLevel) {
            replaceSideFile(sideFileOf(copy, level.number), findSideFile(image, level.number).bytes);
        }
    }
}

void removeDiscSideFiles(const Path& image) {
    for (const DiscLevel& level : readDiscContents(File(image)).levels) {
        replaceSideFile(sideFileOf(image, level.number), std::nullopt);
        replaceSideFile(ownershipPath(image, level.number), std::nullopt);
    }
}

void backUpDiscSideFile(const Path& image, int level) {
    replaceSideFile(sideFileBackupPath(image, level), findSideFile(image, level).bytes);
}

std::optional<Bytes> backedUpDiscSideFile(const Path& image, int level) {
    return findOwnershipFile(sideFileBackupPath(image, level)).bytes;
}

void restoreDiscSideFile(const Path& image, int level) {
    const std::optional<Bytes> original = backedUpDiscSideFile(image, level);
    // Release 0.1 wrote it beside a link.
    replaceSideFile(ownershipPath(image, level), std::nullopt);
    replaceSideFile(sideFileOf(image, level), original);
    replaceSideFile(sideFileBackupPath(image, level), std::nullopt);
}

} // namespace trestle::ratchet
