#include "formats/titanfall/convert/northstar_mod.h"

#include "core/base/text.h"

namespace trestle::titanfall {
namespace {

std::string jsonString(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : printable(text)) {
        quoted +=
            character == '"' || character == '\\' ? std::string{'\\', character} : std::string{character};
    }
    return quoted + '"';
}

std::string manifestOf(const std::string& modName, const std::string& mapName) {
    return fmt::format("{{\n    \"Name\": {},\n    \"Description\": {},\n    \"Version\": \"1.0.0\",\n    "
                       "\"LoadPriority\": 1\n}}\n",
                       jsonString(modName), jsonString("The map " + mapName));
}

} // namespace

Report::Section writeNorthstarMod(const MapFiles& opened, const Lumps& lumps, const Path& folder) {
    const Path maps = folder / "mod" / "maps";
    const Path manifest = folder / "mod.json";
    const std::string mapName = toText(opened.path.stem());
    createFolder(maps);
    // A mod overrides the game's archive file by file, and the archive's .bsp_lump files would win over our
    // .bsp.
    writeMapFiles(opened, lumps, maps / toPath(mapName + ".bsp"), ExternalLumps::All);
    // Last, since a folder without it is no mod, and so a half-written one is never loaded.
    if (!fileExists(manifest)) {
        writeFile(manifest,
                  asBytes(manifestOf(toText(resolved(manifest).parent_path().filename()), mapName)));
    }
    return {"mod",
            "To play it",
            {fmt::format("put {} in Titanfall 2's R2Northstar/mods folder", printable(toText(folder))),
             fmt::format("enter \"map {}\" in Northstar's console", printable(mapName))}};
}

} // namespace trestle::titanfall
