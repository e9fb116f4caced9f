#pragma once

#include "ui/services.h"

#include <QMap>

class QWidget;

namespace trestle::ui {

struct PlayProfiles {
    std::vector<PlayProfile> profiles;
    int chosen = 0;
    /// Whether the user has made that choice for this game.
    bool confirmed = false;

    /// Each game remembers its own choice.
    static PlayProfiles load(const QString& game, const std::vector<PlayProfile>& defaults);
    void store(const QString& game) const;
};

/// Replaces each "{key}" in one pass, so that braces in a value stay as they are.
QString fillPlaceholders(const QString& text, const QMap<QString, QString>& values);

/// "file", "folder", "name" and "lower_name" of a level, and "tree": the top of the extracted disc that it
/// lies in, which is the nearest folder above that has one of `discFolders`, or else its own.
QMap<QString, QString> placeholdersFor(const Path& level, const std::vector<Path>& discFolders);

/// False if the user cancels.
bool editPlayProfiles(QWidget* parent, PlayProfiles& edited, const std::vector<Conversion>& conversions);

} // namespace trestle::ui
