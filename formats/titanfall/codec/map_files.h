#pragma once

#include "core/io/safe_save.h"
#include "formats/titanfall/codec/container.h"

// A map is a .bsp and the .bsp_lump and .ent files beside it.
namespace trestle::titanfall {

struct EntityFile {
    /// "env" for NAME_env.ent.
    std::string partition;
    /// Unset if the file is missing.
    std::optional<SharedBytes> text;
};

struct MapFiles {
    Path path;
    SharedBytes bsp;
    Directory directory;
    std::map<std::size_t, SharedBytes> externalLumps;
    std::vector<EntityFile> entityFiles;

    /// Empty if the directory puts it outside the file.
    SharedBytes innerLump(std::size_t index) const;
    /// Whether the directory puts it outside the file, and no .bsp_lump stands in for it.
    bool isLost(std::size_t index) const;
    /// An external lump wins over the inner one.
    Lumps lumps() const;
};

Path externalLumpPath(const Path& map, std::size_t index);
Path entityFilePath(const Path& map, std::string_view partition);

/// Throws an Error if the .bsp is cut off, or a file passes a limit.
MapFiles readMapFiles(const File& bsp);

/// Which lumps are also written as .bsp_lump files.
enum class ExternalLumps { AsOpened, None, All };

/// Writes the files as they were opened, but for the lumps that differ in `lumps`.
void writeMapFiles(const MapFiles& opened, const Lumps& lumps, const Path& target, ExternalLumps external);

} // namespace trestle::titanfall
