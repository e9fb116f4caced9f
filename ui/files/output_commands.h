#pragma once

#include "ui/files/file_commands.h"

// Writes the level as something else, after asking how and where.
namespace trestle::ui {

void exportModel(QWidget* parent, Session& session, const Services& services);
void convertLevel(QWidget* parent, Session& session, FileCommands& files, const Conversion& conversion);

} // namespace trestle::ui
