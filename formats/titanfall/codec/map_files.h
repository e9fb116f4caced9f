#pragma once

#include "core/io/safe_save.h"
#include "formats/titanfall/codec/container.h"

namespace trestle {
class LevelSaver;
class Source;
struct SaveOptions;
} // namespace trestle

// A map is a .bsp and the .bsp_lump and .ent files beside it.
namespace trestle::titanfall {

struct EntityFile {
    /// "env" for NAME_env.ent.
    std::string partition;
    /// Unset if the file is missing.
    std::optional<SharedBytes> text;
    /// If set, what a save writes in its place.
    std::optional<SharedBytes> edited = {};
    /// The text is a mod's, in place of the one in the game's archive.
    bool isFromMod = false;

    const std::optional<SharedBytes>& textToSave() const { return edited ? edited : text; }
};

class WrittenFiles;

struct MapFiles {
    Path path;
    SharedBytes bsp;
    Directory directory;
    std::map<std::size_t, SharedBytes> externalLumps;
    std::vector<EntityFile> entityFiles;
    std::shared_ptr<LevelSaver> saver = {};
    /// Set for a map in an archive.
    std::shared_ptr<WrittenFiles> written = {};

    /// Empty if the directory puts it outside the file.
    SharedBytes innerLump(std::size_t index) const;
    /// Whether the directory puts it outside the file, and no .bsp_lump stands in for it.
    bool isLost(std::size_t index) const;
    /// An external lump wins over the inner one.
    Lumps lumps() const;
};

Path externalLumpPath(const Path& map, std::size_t index);
Path entityFilePath(const Path& map, std::string_view partition);

/// The .bsp_lump files that are beside a map, in any letter case.
std::vector<Path> externalLumpsOf(const Path& map);
/// Those, and its .ent files.
std::vector<Path> siblingsOfMap(const Path& map);
/// The path beside which the map's other files are, if `map` is a link.
Path locationOfMap(const Path& map);

/// Throws an Error if the .bsp is cut off, or a file passes a limit.
MapFiles readMapFiles(const File& bsp);
MapFiles readMapFiles(const Source& source, const Path& name);

/// Which lumps are also written as .bsp_lump files.
enum class ExternalLumps { AsOpened, None, All };

/// Writes the files as they were opened, but for the lumps that differ in `lumps`.
void writeMapFiles(const MapFiles& opened, const Lumps& lumps, const Path& target, ExternalLumps external);
/// As writeMapFiles() with the lump files as opened. Returns warnings.
std::vector<std::string> saveMapFiles(const MapFiles& opened, const Lumps& lumps, const Path& target,
                                      const SaveOptions& options);

/// As one .bsp. `approve` is LevelFileState's.
void writeMapFilesIfApproved(const MapFiles& opened, const Lumps& lumps, const Path& target,
                             const std::function<void()>& approve);

} // namespace trestle::titanfall
