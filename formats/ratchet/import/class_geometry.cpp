#include "formats/ratchet/import/class_geometry.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/packet_load.h"
#include "formats/ratchet/import/light_slots.h"
#include "formats/ratchet/import/simplify.h"
#include "formats/ratchet/import/stored_lod.h"

namespace trestle::ratchet {
namespace {

/// How far a LOD may stray from the one before, as a fraction of the model's size.
constexpr std::array<float, lodCount> lodErrors{0, 0.03F, 0.06F};
/// Edges flatter than this are smoothed if the model fits in no other way.
constexpr float rescueDegrees = 60;

/// Retail's usual 10, 20 and 30, and further for a model that still fills the screen there.
ClassDistances distancesFor(const WeldedModel& model) {
    Box box;
    for (const WeldedCorner& corner : model.lods[0]) {
        box.extend(model.points[corner.point]);
    }
    const float size = box.diagonal().norm() * model.scale / 1024;
    const float nearest = std::clamp(std::round(2 * size), 10.0F, gameMaxDrawDistance / 3.0F);
    return {nearest, 2 * nearest, 3 * nearest};
}

using LodFeet = std::array<MorphFeet, lodCount>;

/// Makes the LODs that the model lacks, gives their corners light slots, and finds where each point morphs
/// to.
LodFeet completeLods(WeldedModel& model, TieClass& tieClass) {
    const auto complete = [&](std::size_t lod) {
        if (model.lods[lod].empty()) {
            model.lods[lod] = simplifyLod(model.points, model.lods[lod - 1], lodErrors[lod]);
        }
    };
    complete(1);
    LodFeet feet;
    const auto project = [&](std::size_t lod) {
        feet[lod] = projectOnto(model.points, model.lods[lod], model.lods[lod + 1]);
    };
    parallelFor(2, [&](std::size_t task) { task == 0 ? project(0) : complete(2); });
    // Projecting reads only the corners' points, and so can run while they get their slots.
    parallelFor(2, [&](std::size_t task) {
        if (task == 0) {
            tieClass.normals = assignLightSlots(model);
        } else {
            project(1);
        }
    });
    return feet;
}

/// Returns the first LOD that has too many packets, if one has.
std::optional<std::size_t> encodeLods(const WeldedModel& model, const LodFeet& feet, TieClass& tieClass,
                                      UvChanges& changes) {
    std::array<UvChanges, lodCount> ofLods;
    parallelFor(lodCount, [&](std::size_t lod) {
        tieClass.lods[lod] = makePackets(storeLod(model, lod, feet[lod], tieClass.materials, ofLods[lod]));
    });
    changes = {};
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        changes = {changes.shifted + ofLods[lod].shifted, changes.clamped + ofLods[lod].clamped};
        if (tieClass.lods[lod].size() > maxPacketsInLod) {
            return lod;
        }
    }
    return std::nullopt;
}

void warnOfUvs(const UvChanges& changes, std::vector<std::string>& warnings) {
    if (changes.shifted > 0) {
        warnings.push_back(fmt::format("Texture coordinates must be between -8 and 8. Those of {} were "
                                       "shifted by whole repeats, which has no visible effect.",
                                       counted(changes.shifted, "face")));
    }
    if (changes.clamped > 0) {
        warnings.push_back(
            fmt::format("Texture coordinates must be between -8 and 8. Those of {} were clamped, which "
                        "stretches the texture; cut such faces into smaller ones.",
                        counted(changes.clamped, "face")));
    }
}

} // namespace

TieClass buildClassGeometry(const Model& model, const MeshMaterials& meshMaterials,
                            std::vector<TieMaterial> materials, std::vector<std::string>& warnings,
                            Progress& progress) {
    WeldedModel welded = weldModel(model, meshMaterials, warnings);
    progress.report(0.2);
    TieClass tieClass{
        .distances = distancesFor(welded), .materials = std::move(materials), .scale = welded.scale};
    const LodFeet feet = completeLods(welded, tieClass);
    progress.report(0.6);
    UvChanges changes;
    if (encodeLods(welded, feet, tieClass, changes)) {
        // A hard edge ends a strip.
        for (WeldedLod& lod : welded.lods) {
            smoothNormals(lod, welded.points.size(), rescueDegrees);
        }
        tieClass.normals = assignLightSlots(welded);
        if (const std::optional<std::size_t> lod = encodeLods(welded, feet, tieClass, changes)) {
            const std::size_t packets = tieClass.lods[*lod].size();
            const std::size_t triangles = triangleCountOf(tieClass.lods[*lod]);
            fail("the {} triangles of LOD {} need {} packets, and a tie class holds {}; reduce the model to "
                 "about {} triangles, or give it fewer seams",
                 triangles, *lod, packets, maxPacketsInLod, triangles * maxPacketsInLod / packets);
        }
        warnings.push_back(fmt::format("With its hard edges the model needs more than {} packets, so those "
                                       "flatter than {} degrees were smoothed.",
                                       maxPacketsInLod, rescueDegrees));
    }
    warnOfUvs(changes, warnings);
    return tieClass;
}

} // namespace trestle::ratchet
