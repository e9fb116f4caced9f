#pragma once

#include "core/document/export_request.h"
#include "core/document/format.h"

#include <QMap>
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
    /// The game that it is for, as in Summary: Play offers it first for that game.
    QString game;
};

/// What the window needs from the formats, which it does not link.
struct Services {
    struct Demo {
        QString description;
        /// Writes it if need be.
        std::function<Path()> path;
    };

    struct ReadModel {
        std::shared_ptr<const Model> model;
        std::vector<std::string> warnings;
    };
    struct ReadTable {
        std::vector<Edit> edits;
        std::size_t rows = 0;
        std::vector<std::string> warnings;
    };
    /// From two files to a third. Returns its warnings.
    using PatchWork =
        std::function<std::vector<std::string>(const Path&, const Path&, const Path&, Progress&)>;

    const FormatList& formats;
    std::function<ExportResult(const Document&, const ExportRequest&, Progress&)> exportModel;
    std::function<ReadModel(const Path&, int upAxis, bool nativeAxes, bool byObject)> readModel;
    std::function<std::string(const Document&, std::uint32_t kind, std::span<const Handle>)> tableOf;
    std::function<ReadTable(const Document&, const Path&, BakedCollision)> readTable;
    /// Takes the original and the modified file.
    PatchWork createPatch;
    /// Takes the original and the patch.
    PatchWork applyPatch;
    /// In lower case, with their dot.
    std::vector<std::string> exportExtensions;
    std::vector<std::string> modelExtensions;
    std::vector<std::string> tableExtensions;
    std::vector<Demo> demos;
    /// A line for each game on where its files come from.
    QStringList fileSources;
    std::vector<PlayProfile> defaultProfiles;
    /// Folders that mark the top of an extracted disc.
    std::vector<Path> discFolders;
    /// What starts an extracted disc, from its top.
    Path discProgram;
    /// From the name under which older settings have a game to its name now.
    QMap<QString, QString> renamedGames;
    std::function<Image(const Path&)> readPicture;
    std::function<void(const Document&, Handle, const Path&)> exportPicture;
    std::vector<std::string> pictureExtensions;
};

} // namespace trestle::ui
