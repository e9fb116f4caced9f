#include "formats/titanfall/edit/fixes.h"

#include "core/objects/rule_fix.h"
#include "formats/titanfall/check/header_checks.h"
#include "formats/titanfall/check/map_checks.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/edit/header_edits.h"
#include "formats/titanfall/edit/triangle_edits.h"

namespace trestle::titanfall {
namespace {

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

void addToGridAgain(MapState& state, std::uint32_t key) {
    ensureContents(state, state.change(key));
    state.change(key).needsFiling = true;
}

void dropBrokenTriangles(MapState& state, std::uint32_t key) {
    const TriColl& data = state.header(key).data;
    TriangleNumbers broken;
    for (std::uint32_t triangle = 0; triangle < data.triangleCount(); ++triangle) {
        if (!data.corners(triangle)) {
            broken.insert(triangle);
        }
    }
    if (!broken.empty() || data.triangles.empty()) {
        removeTriangles(state, key, broken);
    }
}

void fixRuns(MapState& state, std::uint32_t key) {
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

void fixLumpSizes(MapState& state) {
    state.mends.lumpSizes = true;
    for (const std::uint32_t key : state.keys()) {
        if (const TriColl& data = state.header(key).data;
            data.bevelStarts.empty() && !data.triangles.empty()) {
            chooseBevelsAgain(state, key);
        }
    }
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

RuleFix<MapState&> headerFix(std::string_view rule, void (*fix)(MapState&, std::uint32_t key)) {
    const auto apply = [=](MapState& state, Handle header) {
        if (const std::optional<std::uint32_t> ancestor = state.header(header.key).ancestor;
            ancestor && wasFound(state, rule, ancestor)) {
            fix(state, header.key);
        }
    };
    return {rule, apply, kind::tricoll};
}

RuleFix<MapState&> mapFix(std::string_view rule, void (*fix)(MapState&)) {
    return {rule, [=](MapState& state, Handle /*object*/) {
                if (wasFound(state, rule, std::nullopt)) {
                    fix(state);
                }
            }};
}

} // namespace

void applyFix(MapState& state, std::string_view rule, Handle object) {
    static const std::vector fixes{
        headerFix("header-range", fixRuns),
        headerFix("vertex-range", dropBrokenTriangles),
        headerFix("vertex-value", dropBrokenTriangles),
        headerFix("height-bits", resetHeightBits),
        headerFix("node-scale", refitNodes),
        headerFix("node-bounds", refitNodes),
        headerFix("bevel-stream", chooseBevelsAgain),
        headerFix("bevel-header", chooseBevelsAgain),
        headerFix("bevel-triangle", chooseBevelsAgain),
        headerFix("bevel-plane", chooseBevelsAgain),
        headerFix("grid-missing", addToGridAgain),
        headerFix("grid-bounds", addToGridAgain),
        mapFix("lump-size", fixLumpSizes),
        mapFix("bevel-width", [](MapState& map) { map.mends.bevelWidth = true; }),
        mapFix("grid-range", [](MapState& map) { map.mends.grid = true; }),
        mapFix("grid-straddle", [](MapState& map) { map.mends.grid = true; }),
        mapFix("physics-count", [](MapState& map) { map.mends.physicsHulls = true; })};
    applyRuleFix(fixes, state, rule, object);
}

} // namespace trestle::titanfall
