#pragma once

#include "ui/files/file_commands.h"

// Writes the level as something else, after asking how and where.
namespace trestle::ui {

/// Proposes a name beside `level`. A folder if there is no extension. Empty if the user cancels.
Path askForTarget(QWidget* parent, const Path& level, const QString& title, const QString& nameSuffix,
                  const QString& extension);

void exportModel(QWidget* parent, Session& session, const Services& services);
void exportTable(QWidget* parent, Session& session, const Services& services);
/// False if nothing was written.
bool convertLevel(QWidget* parent, Session& session, FileCommands& files, const Conversion& conversion);

} // namespace trestle::ui
