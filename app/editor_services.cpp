#include "app/editor_services.h"

#include "app/demo_files.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/csv.h"
#include "formats/exchange/file_sorts.h"
#include "formats/exchange/model_export.h"
#include "formats/exchange/model_import.h"
#include "formats/exchange/picture_files.h"
#include "formats/exchange/table_import.h"
#include "ui/settings.h"

#include <QDir>
#include <QStandardPaths>
#include <QSysInfo>

namespace trestle {

namespace {

/// The program where its installer or its makers' instructions put it on Windows; otherwise its bare name.
QString usualProgram(const QString& name, const QStringList& folders) {
    QStringList places;
    const QStringList bases{qEnvironmentVariable("ProgramFiles"), qEnvironmentVariable("ProgramFiles(x86)"),
                            qEnvironmentVariable("LOCALAPPDATA") + "/Programs",
                            qEnvironmentVariable("SystemDrive")};
    for (const QString& base : QSysInfo::productType() == "windows" ? bases : QStringList()) {
        for (const QString& folder : folders) {
            places << base + "/" + folder;
        }
    }
    const QString found = places.isEmpty() ? QString() : QStandardPaths::findExecutable(name, places);
    return found.isEmpty() ? name : QDir::toNativeSeparators(found);
}

ui::Services exchangeServices() {
    const auto patchWork = [](auto work) {
        return [work](const Path& first, const Path& second, const Path& target, Progress& progress) {
            return work(allFormats(), first, second, target, progress).warnings;
        };
    };
    return {
        .formats = allFormats(),
        .exportModel = exchange::exportModel,
        .readModel =
            [](const Path& path, int upAxis, bool nativeAxes, bool byObject) {
                exchange::ImportedModel read =
                    (byObject ? exchange::readModelByObject : exchange::readModel)(path, upAxis, nativeAxes);
                return ui::Services::ReadModel{read.model, std::move(read.warnings)};
            },
        .tableOf = exchange::objectsAsCsv,
        .readTable =
            [](const Document& document, const Path& path, BakedCollision collision) {
                exchange::TableImport read = exchange::readTableFor(document, path, collision);
                return ui::Services::ReadTable{std::move(read.edits), read.rows, std::move(read.warnings)};
            },
        .createPatch = patchWork(exchange::createPatch),
        .applyPatch = patchWork(exchange::applyPatch),
        .exportExtensions = exchange::exportExtensions(),
        .modelExtensions = exchange::modelExtensions(),
        .tableExtensions = exchange::tableExtensions(),
        .readPicture = exchange::readPicture,
        .exportPicture = exchange::exportPicture,
        .pictureExtensions = exchange::pictureExtensions()};
}

} // namespace

ui::Services editorServices() {
    ui::Services services = exchangeServices();
    for (const DemoFile& demo : demoFiles()) {
        services.demos.push_back({QString::fromStdString(demo.description),
                                  [&demo] { return writeDemoFile(demo, ui::userFolder("demo")); }});
    }
    services.fileSources = {
        QObject::tr("Ratchet & Clank (PS2): an .iso image of your own disc, unmodified, or a level file from "
                    "Wrench."),
        QObject::tr("Titanfall 1 and 2: the game's folder, one of its _dir.vpk files, or a mod's .bsp."),
        QObject::tr(
            "TotemTech: an .iso or .gcm image of your own GameCube or PS2 disc, or a .DGC or .DPS from one."),
    };
    const QString pcsx2 = usualProgram("pcsx2-qt", {"PCSX2"});
    const QString dolphin = usualProgram(QSysInfo::productType() == "windows" ? "Dolphin" : "dolphin-emu",
                                         {"Dolphin", "Dolphin-x64"});
    const QString northstar =
        usualProgram("NorthstarLauncher.exe",
                     {"Steam/steamapps/common/Titanfall2", "EA Games/Titanfall2", "Origin Games/Titanfall2"});
    services.defaultProfiles = {
        {"PCSX2", pcsx2, {"--", "{file}"}, {}, {}, "ratchet"},
        {QObject::tr("PCSX2, straight into this level (untried)"),
         pcsx2,
         {"--", "{output}"},
         "test-image",
         "{folder}/{name}_test.iso"},
        {"Northstar",
         northstar,
         {"+map", "{lower_name}"},
         "northstar-mod",
         "{program_folder}/R2Northstar/mods/Trestle.{name}",
         "titanfall"},
        {"Dolphin", dolphin, {"--exec", "{disc}"}, {}, {}, "totem"},
    };
    services.discFolders = {"sys"};
    services.discProgram = "sys/main.dol";
    // Release 0.1 named a game by its first kind.
    services.renamedGames = {{"tie", "ratchet"}, {"tricoll", "titanfall"}, {"node", "totem"}};
    return services;
}

} // namespace trestle
