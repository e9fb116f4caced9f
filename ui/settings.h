#pragma once

#include "ui/session.h"

#include <QSettings>

// What is remembered between runs, in an INI file with a version.
namespace trestle::ui {

/// Call once, before any other use of QSettings. If the file is damaged it is set aside, and the result says
/// so.
QString prepareSettings();

/// Moves the layouts and Play profiles that are stored under a game's former name.
void renameGameInSettings(const QString& former, const QString& name);

std::vector<LevelFile> recentFiles();
void noteRecentFile(const LevelFile& file);

void rememberCamera(const LevelFile& file, const Camera& camera);
/// False if none is remembered.
bool recallCamera(const LevelFile& file, Camera& camera);
/// The same for views that the user has stored.
void rememberBookmark(const LevelFile& file, int number, const Camera& camera);
bool recallBookmark(const LevelFile& file, int number, Camera& camera);

/// "demo" or "recovery", in the user's data folder. It may not exist yet.
Path userFolder(const QString& name);

} // namespace trestle::ui
