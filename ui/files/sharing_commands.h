#pragma once

#include "ui/files/file_commands.h"

// Compares the level with another file, and makes and applies patches.
namespace trestle::ui {

/// False if no comparison was started.
bool compareWithFile(QWidget* parent, Session& session, const Services& services);
/// With the level as it was opened.
void compareWithOpened(Session& session);

void createPatch(QWidget* parent, Session& session, FileCommands& files, const Services& services);
void applyPatch(QWidget* parent, Session& session, FileCommands& files, const Services& services);

} // namespace trestle::ui
