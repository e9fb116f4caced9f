#pragma once

#include "core/base/progress.h"
#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/names.h"
#include "formats/totem/level/asset.h"
#include "formats/totem/shape/pose.h"

namespace trestle {
class LevelSaver;
class Source;
} // namespace trestle

namespace trestle::totem {

/// A file of the archive, by its place in the archive as opened. It is the key of every handle.
using FileIndex = std::uint32_t;

/// What was on the disk. A loose surface is an archive of that surface and a node that is never saved.
struct OpenedArchive {
    Path path;
    bool loose = false;
    std::shared_ptr<const Bytes> bytes;
    std::optional<Bytes> nameFile;
    Names names;
    Archive archive;
    std::vector<AssetPointer> assets;
    QuaternionOrder quaternionOrder = QuaternionOrder::WFirst;
    /// Distinct labels.
    std::vector<std::string> keys;
    std::map<std::string, FileIndex, std::less<>> byKey;
    /// The first file of each name, which is the one that the game loads.
    std::unordered_map<Id, FileIndex> byId;
    std::shared_ptr<LevelSaver> saver = {};

    std::optional<FileIndex> find(Id name) const;
    /// By label, by id, or by a name that hashes to its id.
    std::optional<FileIndex> findKey(std::string_view key) const;
    bool isLoaded(FileIndex file) const { return find(archive.entries[file].name) == file; }
    bool isImplied(FileIndex file) const { return loose && file > 0; }
    /// The id in decimal if it has no name.
    std::string nameOf(Id id) const;
    /// The last part of a file's name, without its suffix.
    std::string shortName(FileIndex file) const;
};

OpenedArchive openArchive(const Path& path, Bytes data, std::optional<Bytes> nameFile, Progress& progress);
OpenedArchive openArchive(const Source& source, const Path& name, Bytes data, std::optional<Bytes> nameFile,
                          Progress& progress);

/// The order in which the bytes open as a SURFACE does, if any.
std::optional<std::endian> looseSurfaceOrder(ByteView start);
OpenedArchive openLooseSurface(const Path& path, Bytes payload);
OpenedArchive openLooseSurface(const Source& source, const Path& name, Bytes payload);

} // namespace trestle::totem
