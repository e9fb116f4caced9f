#pragma once

#include "formats/ratchet/level/opened_level.h"

namespace trestle::ratchet {

/// For OpenedLevel::sizeInBackup, of a level that was opened from a level file or a disc image at `path`.
std::function<std::optional<ResidentSize>()> backupSizeReader(const Path& path, const LevelFile& opened);

} // namespace trestle::ratchet
