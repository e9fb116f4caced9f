#include "formats/titanfall/convert/entity_mod.h"

#include "core/base/text.h"
#include "core/io/file_checksum.h"
#include "formats/titanfall/archive/vpk_source.h"

namespace trestle::titanfall {
namespace {

/// maps/mp_box.bsp for maps/mp_box_spawn.ent.
Path mapOfEntityFile(const Path& file) {
    const std::string stem = toText(file.stem());
    return file.parent_path() / toPath(stem.substr(0, stem.rfind('_')) + ".bsp");
}

} // namespace

void WrittenFiles::note(const Path& file) {
    const std::scoped_lock lock(mutex_);
    checksums_[resolved(file)] = checksumOfFile(file);
}

bool WrittenFiles::holds(const Path& file) const {
    const std::scoped_lock lock(mutex_);
    const auto known = checksums_.find(resolved(file));
    return known != checksums_.end() && known->second == checksumOfFile(file);
}

bool isOfEntityMod(const Path& file) {
    const Path map = mapOfEntityFile(file);
    return extensionOf(file) == ".ent" &&
           lowerCase(toText(resolved(file).parent_path().filename())) == "maps" &&
           !fileExists(SiblingFiles(map).find(map));
}

MapFiles readEntityMod(const Path& file) {
    const Path map = mapOfEntityFile(file);
    const Path name = Path("maps") / toPath(lowerCase(toText(map.filename())));
    // GAME/R2Northstar/mods/MOD/mod/maps
    Path game = resolved(file).parent_path();
    for (int step = 0; step < 5; ++step) {
        game = game.parent_path();
    }
    for (const Path& directory : vpkDirectoriesIn(game)) {
        if (lowerCase(toText(directory.filename())).find(toText(name.filename())) == std::string::npos) {
            continue;
        }
        MapFiles files = readMapFiles(VpkSource(directory), name);
        files.written = std::make_shared<WrittenFiles>();
        const SiblingFiles siblings(map);
        for (EntityFile& own : files.entityFiles) {
            if (const Path path = siblings.find(entityFilePath(map, own.partition)); fileExists(path)) {
                own.text = SharedBytes(readFile(path, mostRecords(lump::entities)));
                own.isFromMod = true;
            }
        }
        return files;
    }
    fail("this file holds only entities, and no archive of the game with {} was found; put the mod in the "
         "game's "
         "R2Northstar/mods folder, and open it there",
         printable(toText(name)));
}

void writeEntityFilesAlone(const MapFiles& files, const Path& map) {
    const SiblingFiles siblings(map);
    std::vector<FileChange> changes;
    for (const EntityFile& file : files.entityFiles) {
        const Path path = siblings.find(entityFilePath(map, file.partition));
        // An earlier save may hold edits that have been undone. Anyone else's file stays.
        const bool isDue = file.edited || (fileExists(path) ? files.written->holds(path) : file.isFromMod);
        if (const auto& text = file.textToSave(); text && isDue) {
            changes.push_back({path, {text->view()}});
        }
    }
    saveFiles(changes, KeepOriginal::No);
    for (const FileChange& change : changes) {
        files.written->note(change.path);
    }
}

void saveEntityMod(const MapFiles& files, const Lumps& lumps, const Path& target,
                   const SaveOptions& options) {
    const Path map = mapOfEntityFile(target);
    const auto refuse = [&](const std::string& cause) { throw Error(cause).inFile(target); };
    if (!files.written || lowerCase(toText(map.filename())) != lowerCase(toText(files.path.filename()))) {
        refuse(fmt::format(
            "only a map from the game's archives is saved as .ent files alone, under a name such as {}",
            printable(toText(entityFilePath(files.path.filename(), "script")))));
    }
    if (lumps.bytes != files.lumps().bytes) {
        refuse(
            "the edits reach the .bsp, and this file holds only entities; export the map as a Northstar mod");
    }
    const SiblingFiles siblings(map);
    for (const EntityFile& file : files.entityFiles) {
        const Path path = siblings.find(entityFilePath(map, file.partition));
        if (file.edited && !options.overwrite && fileExists(path) && !files.written->holds(path) &&
            file.text != SharedBytes(readFile(path, mostRecords(lump::entities)))) {
            throw Error("holds other edits than the opened map, so nothing was written; open that file to go "
                        "on editing it")
                .inFile(path)
                .because(Error::Reason::ChangedOnDisk);
        }
    }
    writeEntityFilesAlone(files, map);
}

} // namespace trestle::titanfall
