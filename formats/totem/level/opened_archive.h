#pragma once

#include "core/base/progress.h"
#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/names.h"
#include "formats/totem/level/asset.h"
#include "formats/totem/shape/pose.h"

#include <set>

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
    /// The data file, and the name file if there is one, as their Source names them.
    std::vector<Path> namesInSource = {};
    // A snapshot that adds, renames or removes a node has a copy with that change, in which every file keeps
    // its place.
    std::set<FileIndex> removed = {};
    /// The names that a node needs, and that the name file lacks.
    std::map<FileIndex, std::vector<std::string>> addedNames = {};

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

/// Gives a file, or a removed one, this name and subtype. `added` is what it needs in the name file.
void nameFile(OpenedArchive& opened, FileIndex file, Id name, Id subtype,
              const std::vector<std::string>& added);
/// After this the file counts as removed.
void unnameFile(OpenedArchive& opened, FileIndex file);

} // namespace trestle::totem
