#include "core/base/text.h"
#include "formats/titanfall/check/entity_checks.h"
#include "formats/titanfall/check/holes.h"
#include "formats/titanfall/check/map_checks.h"
#include "formats/titanfall/convert/entity_mod.h"
#include "formats/titanfall/convert/northstar_mod.h"
#include "formats/titanfall/convert/port.h"
#include "formats/titanfall/derive/compile.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/edit/header_edits.h"

namespace trestle::titanfall {
namespace {

Report::Section errorsOf(const Document& map, Progress& progress) {
    std::map<std::string, std::size_t> counts;
    for (const Problem& problem : map.problems(progress)) {
        if (problem.severity == Problem::Severity::Error) {
            ++counts[problem.rule];
        }
    }
    Report::Section section{"errors",
                            "The map has errors that can crash the game; check it and fix them first"};
    for (const auto& [rule, count] : counts) {
        section.lines.push_back(fmt::format("{} ({})", rule, count));
    }
    return section;
}

std::shared_ptr<const Collision> compileRebuilt(MapState state) {
    rebuildHeaders(state);
    return compile(state);
}

} // namespace

std::vector<Problem> MapDocument::problems(Progress& progress) const {
    std::vector<Problem> found = checkMap(state_, *collision(), progress);
    std::ranges::move(checkEntities(state_, *collision()), std::back_inserter(found));
    for (Problem& problem : found) {
        // An empty lump is not an object.
        problem.object = contains(problem.object) ? problem.object : Handle();
    }
    return found;
}

std::vector<Problem> MapDocument::holes(Progress& progress) const {
    return groupHoles(findHolePieces(state_, *collision(), progress));
}

Report MapDocument::save(const Path& target, const SaveOptions& options, Progress& progress) const {
    progress.report(0);
    const std::shared_ptr<const Collision> saved = options.rebuild ? compileRebuilt(state_) : collision();
    progress.report(0.5);
    const Lumps lumps = withEntityLump(namingFile(target, [&] { return saved->lumpsToSave(); }));
    if (extensionOf(target) == ".ent") {
        saveEntityMod(filesToSave(), lumps, target, options);
        return {};
    }
    std::vector<std::string> warnings = saveMapFiles(filesToSave(), lumps, target, options);
    warnings.insert(warnings.end(), saved->notes.begin(), saved->notes.end());
    return reportOfWarnings(std::move(warnings));
}

std::vector<Conversion> MapDocument::conversions() const {
    const bool ports = opened().lumps().version == titanfall1Version;
    const std::string modelsHelp =
        ports ? "Folders with Titanfall's .mdl files, without which static props are not solid" : "";
    std::vector<Conversion> all;
    if (ports) {
        all.push_back({"port", "Port to Titanfall 2", "Writes this Titanfall map as a Titanfall 2 map",
                       ".bsp", modelsHelp});
    }
    all.push_back({"northstar-mod",
                   "Export as a Northstar Mod",
                   "Writes a mod folder to put in R2Northstar/mods; a Titanfall map is ported first",
                   "",
                   modelsHelp,
                   {{"name", "Mod name", "Unchanged, or the folder's name"},
                    {"version", "Mod version", "Unchanged, or 1.0.0"}}});
    return all;
}

Report MapDocument::convert(const ConversionRequest& request, Progress& progress) const {
    const bool asMod = request.name == "northstar-mod";
    const bool ports = opened().lumps().version == titanfall1Version;
    if (!asMod && request.name != "port") {
        return Document::convert(request, progress);
    }
    if (!asMod && !ports) {
        fail("this is a Titanfall 2 map already; only a Titanfall map (version 29) can be ported");
    }
    if (!asMod) {
        return portWhileChecking(
            state_, request.folders, progress, [&](const Lumps& lumps, const std::function<void()>& approve) {
                writeMapFilesIfApproved(filesToSave(), withEntityLump(lumps), request.target, approve);
            });
    }
    PortedMap map =
        ports ? portToTitanfall2(state_, request.folders, progress) : PortedMap{collision()->lumpsToSave()};
    progress.report(0.9);
    if (!ports) {
        map.report.sections.push_back(errorsOf(*this, progress));
    }
    const auto option = [&](const std::string& name) {
        return request.options.contains(name) ? request.options.at(name) : "";
    };
    Report mod = exportNorthstarMod(filesToSave(), withEntityLump(map.lumps), request.target,
                                    {option("name"), option("version")});
    std::ranges::move(mod.sections, std::back_inserter(map.report.sections));
    return map.report;
}

} // namespace trestle::titanfall
