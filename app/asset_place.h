#pragma once

#include "core/sources/folder_source.h"
#include "formats/all_formats.h"

namespace trestle {

/// Throws an Error unless a value of --assets is a folder, or an archive that opens.
inline void requireAssetPlace(const Path& path) {
    const std::optional<Source::Entry> entry = localFiles().entry(path);
    if (!entry) {
        throw Error("there is no such folder or VPK for --assets").inFile(path);
    }
    if (!entry->isFolder) {
        allFormats().archive(path);
    }
}

} // namespace trestle
