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

WeldedLod makeCoarserLod(const WeldedModel& model, std::size_t lod, const LodRatios& ratios) {
    const WeldedLod& fine = model.lods[lod - 1];
    if (ratios == defaultLodRatios) {
        return simplifyLod(model.points, fine, lodErrors[lod]);
    }
    const float share =
        ratios[lod - 1] * static_cast<float>(model.lods[0].size()) / static_cast<float>(fine.size());
    // Fewer than half the faces cannot stay as close.
    return simplifyLod(model.points, fine, std::min(lodErrors[lod] * std::max(1.0F, 0.5F / share), 1.0F),
                       share);
}

/// `given` is the model before its LODs were completed.
void warnOfMissedRatios(const Model& given, const WeldedModel& model, const LodRatios& ratios,
                        std::vector<std::string>& warnings) {
    for (std::size_t lod = 1; ratios != defaultLodRatios && lod < lodCount; ++lod) {
        const float kept =
            static_cast<float>(model.lods[lod].size()) / static_cast<float>(model.lods[0].size());
        if (lod < given.lods.size() && given.lods[lod].triangleCount() > 0) {
            warnings.push_back(fmt::format("The file has its own LOD {}, so that ratio was not used.", lod));
        } else if (kept > 1.2F * ratios[lod - 1]) {
            warnings.push_back(
                fmt::format("LOD {} keeps {:.0f}% of the triangles, not {:.0f}%, because fewer "
                            "would lose the model's shape.",
                            lod, 100 * kept, 100 * ratios[lod - 1]));
        }
    }
}

/// Makes the LODs that the model lacks, gives their corners light slots, and finds where each point morphs
/// to.
LodFeet completeLods(WeldedModel& model, TieClass& tieClass, const LodRatios& ratios) {
    const auto complete = [&](std::size_t lod) {
        if (model.lods[lod].empty()) {
            model.lods[lod] = makeCoarserLod(model, lod, ratios);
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
                            Progress& progress, const LodRatios& ratios) {
    WeldedModel welded = weldModel(model, meshMaterials, warnings);
    progress.report(0.2);
    TieClass tieClass{
        .distances = distancesFor(welded), .materials = std::move(materials), .scale = welded.scale};
    const LodFeet feet = completeLods(welded, tieClass, ratios);
    warnOfMissedRatios(model, welded, ratios, warnings);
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
