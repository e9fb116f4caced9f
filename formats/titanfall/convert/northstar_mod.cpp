#include "formats/titanfall/convert/northstar_mod.h"

#include "core/base/text.h"
#include "core/document/format.h"
#include "core/io/text_file.h"
#include "formats/titanfall/convert/entity_mod.h"
#include "formats/titanfall/convert/export_record.h"
#include "formats/titanfall/convert/mod_json.h"

namespace trestle::titanfall {
namespace {

/// The game has a NAME.rpak of materials for each.
constexpr auto retailMaps = std::to_array<std::string_view>({"mp_angel_city",     "mp_black_water_canal",
                                                             "mp_coliseum",       "mp_coliseum_column",
                                                             "mp_colony02",       "mp_complex3",
                                                             "mp_crashsite3",     "mp_drydock",
                                                             "mp_eden",           "mp_forwardbase_kodai",
                                                             "mp_glitch",         "mp_grave",
                                                             "mp_homestead",      "mp_lf_deck",
                                                             "mp_lf_meadow",      "mp_lf_stacks",
                                                             "mp_lf_township",    "mp_lf_traffic",
                                                             "mp_lf_uma",         "mp_relic02",
                                                             "mp_rise",           "mp_thaw",
                                                             "mp_wargames",       "sp_beacon",
                                                             "sp_beacon_spoke0",  "sp_beacon_spoke2",
                                                             "sp_boomtown",       "sp_boomtown_end",
                                                             "sp_boomtown_start", "sp_crashsite",
                                                             "sp_hub_timeshift",  "sp_s2s",
                                                             "sp_sewers1",        "sp_skyway_v1",
                                                             "sp_tday",           "sp_timeshift_spoke02",
                                                             "sp_training"});

/// The retail map that this one is named after, such as mp_glitch for mp_glitch_night, or else a default.
std::string_view retailMapFor(std::string_view mapName) {
    // The lobby's materials are always loaded.
    std::string_view found = mapName == "mp_lobby" ? mapName : "mp_forwardbase_kodai";
    for (const std::string_view retail : retailMaps) {
        // The list is sorted, so the last match is the longest.
        found = mapName.starts_with(retail) ? retail : found;
    }
    return found;
}

/// One of the mod's JSON files, which the user may have edited.
class ModFile {
public:
    ModFile(Path path, std::string textIfNew)
        : path_(std::move(path)), text_(std::move(textIfNew)), changed_(!fileExists(path_)) {
        constexpr std::uint64_t largestText = 1 << 20;
        try {
            text_ = changed_ ? text_ : readTextFile(path_, largestText);
            json_ = parseModJson(text_);
        } catch (const Error& error) {
            fault_ = error.inFile(path_).what();
        }
    }

    /// Why it cannot be updated; empty if it can.
    const std::string& fault() const { return fault_; }

    /// Null if there is no such member.
    nlohmann::json get(const std::vector<std::string>& path) const {
        const nlohmann::json* member = &json_;
        for (const std::string& name : path) {
            if (!member->contains(name)) {
                return nullptr;
            }
            member = &member->at(name);
        }
        return member->is_primitive() ? *member : nlohmann::json::object();
    }

    void set(const std::vector<std::string>& path, const nlohmann::json& value) {
        if (fault_.empty() && get(path) != value) {
            text_ = withJsonMember(text_, path, value);
            json_ = parseModJson(text_);
            changed_ = true;
        }
    }

    void setIfMissing(const std::vector<std::string>& path, const nlohmann::json& value) {
        if (get(path).is_null()) {
            set(path, value);
        }
    }

    void save(std::vector<std::string>& warnings) const {
        if (!fault_.empty()) {
            warnings.push_back(fault_ + ", so it was not updated; fix it or delete it, and export again");
        } else if (changed_) {
            const OutputFolder folder(path_.parent_path());
            writeFile(path_, asBytes(text_));
        }
    }

private:
    Path path_;
    std::string text_;
    bool changed_;
    nlohmann::json json_;
    std::string fault_;
};

ModFile updatedManifest(const Path& folder, const std::string& mapName, const ModIdentity& identity) {
    const Path path = folder / "mod.json";
    const std::string folderName = printable(toText(resolved(path).parent_path().filename()));
    const nlohmann::ordered_json fresh{{"Name", folderName},
                                       {"Description", "The map " + printable(mapName)},
                                       {"Version", "1.0.0"},
                                       {"LoadPriority", 1},
                                       {"RequiredOnClient", true}};
    ModFile manifest(path, fresh.dump(4) + "\n");
    for (const auto& [key, given] :
         {std::pair("Name", trimmed(identity.name)), std::pair("Version", trimmed(identity.version))}) {
        if (given.empty()) {
            continue;
        }
        if (printable(given) != given) {
            fail("the mod's {} \"{}\" must be plain text on one line", lowerCase(key), printable(given));
        }
        if (!manifest.fault().empty()) {
            fail("{}, so its {} cannot be set; fix it or delete it", manifest.fault(), lowerCase(key));
        }
        manifest.set({key}, given);
    }
    // A client without the mod would have other collision than the server.
    manifest.setIfMissing({"RequiredOnClient"}, true);
    manifest.setIfMissing({"Name"}, folderName);
    return manifest;
}

/// The game loads a map's materials from NAME.rpak, so a map with a new name borrows a retail map's.
void aliasMaterials(const Path& folder, const std::string& mapName, std::vector<std::string>& steps,
                    std::vector<std::string>& warnings) {
    const std::string own = printable(mapName) + ".rpak";
    const std::string retail = std::string(retailMapFor(mapName)) + ".rpak";
    if (own == retail || fileExists(folder / "paks" / toPath(own))) {
        return;
    }
    ModFile paks(folder / "paks" / "rpak.json", "{\n    \"Aliases\": {\n    }\n}\n");
    paks.setIfMissing({"Aliases", own}, retail);
    paks.save(warnings);
    if (const nlohmann::json alias = paks.get({"Aliases", own}); alias.is_string()) {
        steps.push_back(
            fmt::format("the map uses the materials of {}; to use another map's, edit paks/rpak.json",
                        printable(alias.get<std::string>())));
    }
}

/// The map's files, with the mod's own copy of each .ent file that was edited there.
MapFiles withModsEntityFiles(MapFiles files, const Path& target, const ExportRecord& record,
                             std::vector<std::string>& warnings) {
    for (EntityFile& file : files.entityFiles) {
        const Path inMod = entityFilePath(target, file.partition);
        if (!file.textToSave() || !fileExists(inMod) || isSameFile(files.path, target)) {
            continue;
        }
        const bool edited =
            files.written ? !files.written->holds(inMod)
            : record.knows(target) || record.knows(inMod)
                ? record.hasChanged(inMod)
                : stampOf(inMod).modified > stampOf(entityFilePath(files.path, file.partition)).modified;
        if (const SharedBytes text(readFile(inMod, mostRecords(lump::entities)));
            edited && text != file.textToSave() && text != file.text) {
            if (file.edited) {
                throw Error(fmt::format("was edited in the mod, and its entities here too, so nothing was "
                                        "written; open {}, export to another folder, or delete that file",
                                        fileExists(target) ? "the mod's map" : "it to go on editing"))
                    .inFile(inMod);
            }
            file.text = text;
            warnings.push_back(fmt::format("the mod's {} was edited there and has been kept; to replace it, "
                                           "delete it and export again",
                                           printable(toText(inMod.filename()))));
        }
    }
    return files;
}

/// The game has the rest of such a map in its archive.
bool needsOnlyEntityFiles(const MapFiles& files, const Lumps& lumps, const Path& target) {
    const Lumps opened = files.lumps();
    return files.written && !fileExists(target) && lumps.version == opened.version &&
           lumps.bytes == opened.bytes && std::ranges::any_of(files.entityFiles, [](const EntityFile& file) {
               return file.edited || file.isFromMod;
           });
}

/// A map in an archive never changes, so a mod's .bsp may be the only copy of earlier edits.
void refuseToReplaceEarlierMap(const MapFiles& opened, const Lumps& lumps, const Path& target) {
    if (!opened.written || !fileExists(target) || opened.written->holds(target)) {
        return;
    }
    if (const Lumps earlier = readMapFiles(File(target)).lumps();
        earlier.bytes != opened.lumps().bytes && earlier.bytes != lumps.bytes) {
        throw Error("holds other edits than the opened map, so nothing was written; open it to go on "
                    "editing, export to another folder, or delete it")
            .inFile(target);
    }
}

void noteWrittenMap(const MapFiles& files, const Path& target, const MapFiles& opened) {
    files.written->note(target);
    for (std::size_t index = 0; index < files.entityFiles.size(); ++index) {
        // One that was kept is still the mod's own.
        if (const EntityFile& file = files.entityFiles[index];
            file.textToSave() && file.text == opened.entityFiles[index].text) {
            files.written->note(entityFilePath(target, file.partition));
        }
    }
}

void warnOfOtherModFiles(const Path& map, const Path& folder, std::vector<std::string>& warnings) {
    const Path home = resolved(map).parent_path().parent_path().parent_path();
    if (fileExists(home / "mod.json") && !isSameFile(home / "mod.json", folder / "mod.json")) {
        warnings.push_back(fmt::format("only the map was exported, and not the scripts, materials or VPKs of "
                                       "its mod; to keep those, export into a copy of {}",
                                       printable(toText(home))));
    }
}

} // namespace

Report exportNorthstarMod(const MapFiles& opened, const Lumps& lumps, const Path& folder,
                          const ModIdentity& identity) {
    // Northstar turns paths to lower case, and then compares map names exactly.
    const std::string mapName = lowerCase(toText(opened.path.stem()));
    const Path target = folder / "mod" / "maps" / toPath(mapName + ".bsp");
    const ModFile manifest = updatedManifest(folder, mapName, identity);
    std::vector<std::string> warnings;
    if (manifest.get({"RequiredOnClient"}) == false) {
        warnings.emplace_back("mod.json has RequiredOnClient false, but every player needs a mod that has a "
                              "map; set it to true");
    }
    std::vector<std::string> steps{
        fmt::format("put {} in Titanfall 2's R2Northstar/mods folder, unless it is there already",
                    printable(toText(folder))),
        fmt::format("enter \"map {}\" in Northstar's console", printable(mapName))};
    ExportRecord record(folder);
    if (!isSameFile(opened.path, target)) {
        record.requireUnchanged(target);
    }
    refuseToReplaceEarlierMap(opened, lumps, target);
    warnOfOtherModFiles(opened.path, folder, warnings);
    const OutputFolder maps(target.parent_path());
    const MapFiles files = withModsEntityFiles(opened, target, record, warnings);
    if (needsOnlyEntityFiles(files, lumps, target)) {
        writeEntityFilesAlone(files, target);
    } else {
        // A mod overrides the game's archive file by file, and the archive's .bsp_lump files would win over
        // our .bsp.
        writeMapFiles(files, lumps, target, ExternalLumps::All);
        if (files.written) {
            noteWrittenMap(files, target, opened);
        }
    }
    try {
        record.update(opened, target);
    } catch (const Error& error) {
        // The mod is complete without it, and the folder above may not be the user's to write to.
        warnings.push_back(
            fmt::format("{}; the next export cannot tell what was changed in the mod", error.what()));
    }
    if (fileExists(target)) {
        aliasMaterials(folder, mapName, steps, warnings);
    }
    // Last, since Northstar ignores a folder without it, and so never loads a half-written mod.
    manifest.save(warnings);
    Report report = reportOfWarnings(std::move(warnings));
    report.sections.push_back({"mod", "To play it", std::move(steps)});
    return report;
}

Report::Section writeNorthstarMod(const MapFiles& opened, const Lumps& lumps, const Path& folder) {
    return exportNorthstarMod(opened, lumps, folder, {}).sections.back();
}

} // namespace trestle::titanfall
