#pragma once

#include "ui/files/file_commands.h"

// Writes the level as something else, after asking how and where.
namespace trestle::ui {

/// Proposes a name beside `source`. A folder if there is no extension. Empty if the user cancels.
Path askForTarget(QWidget* parent, const Path& source, const QString& title, const QString& nameSuffix,
                  const QString& extension);

void exportModel(QWidget* parent, Session& session, const Services& services);
void exportTable(QWidget* parent, Session& session, const Services& services);
void convertLevel(QWidget* parent, Session& session, FileCommands& files, const Conversion& conversion);

} // namespace trestle::ui
