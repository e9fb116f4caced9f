#include "formats/titanfall/edit/fixes.h"

#include "formats/titanfall/check/header_checks.h"
#include "formats/titanfall/check/map_checks.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/edit/header_edits.h"

namespace trestle::titanfall {
namespace {

using HeaderFix = void (*)(MapState&, std::uint32_t key);

void refitNodes(MapState& state, std::uint32_t key) {
    if (TriColl& data = state.change(key).data;
        !nodesEnclose(data, nodeMargin) && !fitNodesInOwnSpace(data)) {
        fitNodes(data);
    }
}

void resetHeightBits(MapState& state, std::uint32_t key) {
    setHeightBits(state.change(key).data);
}

void chooseBevelsAgain(MapState& state, std::uint32_t key) {
    state.change(key).needsBevels = true;
}

void fileAgain(MapState& state, std::uint32_t key) {
    ensureContents(state, state.change(key));
    state.change(key).needsFiling = true;
}

void dropBrokenTriangles(MapState& state, std::uint32_t key) {
    Header& header = state.change(key);
    Bytes words;
    header.data.forSoundTriangles([&](std::size_t triangle, const Triangle&) {
        append<std::uint32_t>(words, header.data.word(triangle).bits);
    });
    if (words.empty()) {
        removeHeaders(state, std::array{key});
    } else if (words.size() != header.data.triangles.size()) {
        state.opened().requireSoundGrid();
        header.data.record.triangleCount = words.size() / 4;
        header.data.triangles = SharedBytes(std::move(words));
        header.keepsHull = false;
        fitNodes(header.data);
        ensureContents(state, header);
    }
}

void mendRuns(MapState& state, std::uint32_t key) {
    if (!state.header(key).data.hasGeometry()) {
        removeHeaders(state, std::array{key});
        return;
    }
    refitNodes(state, key);
    Header& header = state.change(key);
    HeaderRecord& record = header.data.record;
    header.needsBevels = header.needsBevels || (header.data.bevelWords.empty() && record.bevelValueCount > 0);
    if (const std::vector<Texture>& textures = state.textures();
        record.texture >= textures.size() && !textures.empty()) {
        record.texture = 0;
        record.textureFlags = textures.front().flags;
    }
}

void mendLumpSizes(MapState& state) {
    state.mends.lumpSizes = true;
    for (const std::uint32_t key : state.keys()) {
        if (const TriColl& data = state.header(key).data;
            data.bevelStarts.empty() && !data.triangles.empty()) {
            chooseBevelsAgain(state, key);
        }
    }
}

const std::map<std::string_view, HeaderFix>& headerFixes() {
    static const std::map<std::string_view, HeaderFix> fixes{{"header-range", mendRuns},
                                                             {"vertex-range", dropBrokenTriangles},
                                                             {"vertex-value", dropBrokenTriangles},
                                                             {"height-bits", resetHeightBits},
                                                             {"node-scale", refitNodes},
                                                             {"node-bounds", refitNodes},
                                                             {"bevel-stream", chooseBevelsAgain},
                                                             {"bevel-header", chooseBevelsAgain},
                                                             {"bevel-triangle", chooseBevelsAgain},
                                                             {"bevel-plane", chooseBevelsAgain},
                                                             {"grid-missing", fileAgain},
                                                             {"grid-bounds", fileAgain}};
    return fixes;
}

const std::map<std::string_view, void (*)(MapState&)>& mapFixes() {
    static const std::map<std::string_view, void (*)(MapState&)> fixes{
        {"lump-size", mendLumpSizes},
        {"bevel-width", [](MapState& state) { state.mends.bevelWidth = true; }},
        {"grid-range", [](MapState& state) { state.mends.grid = true; }},
        {"grid-straddle", [](MapState& state) { state.mends.grid = true; }},
        {"physics-count", [](MapState& state) { state.mends.physicsHulls = true; }}};
    return fixes;
}

/// Edits make no faults, so a fault is real only if the opened map had it. Asking that map spares a
/// compile() for each of a thousand fixes.
bool wasFound(const MapState& state, std::string_view rule, std::optional<std::uint32_t> header) {
    return std::ranges::any_of(findingsOf(state.opened(), Progress::unwatched()),
                               [&](const Problem& problem) {
                                   return problem.rule == rule && !problem.fix.empty() &&
                                          (!header || problem.object == handleOf(kind::tricoll, *header));
                               });
}

} // namespace

void applyFix(MapState& state, std::string_view rule, Handle object) {
    if (mapFixes().contains(rule)) {
        if (wasFound(state, rule, std::nullopt)) {
            mapFixes().at(rule)(state);
        }
    } else if (!headerFixes().contains(rule)) {
        fail("there is no fix for \"{}\"", rule);
    } else if (object.kind != kind::tricoll) {
        fail("the fix for \"{}\" needs a TriColl header", rule);
    } else if (const std::optional<std::uint32_t> ancestor = state.header(object.key).ancestor;
               ancestor && wasFound(state, rule, ancestor)) {
        headerFixes().at(rule)(state, object.key);
    }
}

} // namespace trestle::titanfall
