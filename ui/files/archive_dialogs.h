#pragma once

#include "core/document/format.h"

#include <QWidget>

namespace trestle::ui {

/// Lists the files of an archive or a disc image, to unpack them. Returns the level that the user chose to
/// open.
std::optional<Path> browseArchive(QWidget* parent, const FormatList& formats, const Path& path);

/// One of the levels in a game's folder or an archive.
std::optional<Path> askForEntry(QWidget* parent, const std::vector<Path>& levels);

} // namespace trestle::ui
