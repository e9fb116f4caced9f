#pragma once

#include "core/document/export_request.h"
#include "core/document/format.h"

#include <QStringList>

namespace trestle::ui {

/// How to start a program on the saved level. Placeholders such as "{file}" are filled in.
struct PlayProfile {
    QString name;
    QString program;
    QStringList arguments;
    /// A conversion to write to `output` first; empty for none.
    QString conversion;
    QString output;
    /// The main kind of the game that it is for, such as "tie": Play offers it first for that game.
    QString game;
};

/// What the window needs from the formats, which it does not link.
struct Services {
    struct Demo {
        QString description;
        /// Writes it if need be.
        std::function<Path()> path;
    };

    const FormatList& formats;
    std::function<ExportResult(const Document&, const ExportRequest&, Progress&)> exportModel;
    std::vector<Demo> demos;
    /// A line for each game on where its files come from.
    QStringList fileSources;
    std::vector<PlayProfile> defaultProfiles;
};

} // namespace trestle::ui
