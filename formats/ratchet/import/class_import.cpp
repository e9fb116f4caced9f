#include "formats/ratchet/import/class_import.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/import/class_conversion.h"
#include "formats/ratchet/import/class_edits.h"
#include "formats/ratchet/import/class_geometry.h"
#include "formats/ratchet/import/class_materials.h"
#include "formats/ratchet/level/texture_write.h"
#include "formats/ratchet/scenery/level_scene.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

/// The middle of the level, at the height of the tie nearest to that, which is likely to be the ground's.
Vector3 placeAmongTies(const LevelState& state) {
    std::vector<Vector3> positions;
    Vector3 sum = Vector3::Zero();
    for (std::size_t row = 0; row < state.ties().rowCount(); ++row) {
        if (state.ties().exists(row) && state.ties()[row].matrix.isUsable()) {
            sum += positions.emplace_back(state.ties()[row].matrix.position());
        }
    }
    if (positions.empty()) {
        // Collision runs from 0 to 1024.
        return Vector3::Constant(512);
    }
    Vector3 middle = sum / static_cast<float>(positions.size());
    middle.z() = std::ranges::min(positions, {}, [&](const Vector3& position) {
                     return (position - middle).squaredNorm();
                 }).z();
    return middle;
}

/// Those of the class that is replaced come first, as a level may hold one image twice.
std::vector<SharedTexture> texturesToReuse(const LevelState& state, const ClassAsset* replaced) {
    std::vector<SharedTexture> known = replaced != nullptr
                                           ? wholeClass(state, replaced->entry.number).textures
                                           : std::vector<SharedTexture>();
    for (const std::vector<SharedTexture>& more :
         {presentTieTextures(state), state.classes().addedTextures()}) {
        known.insert(known.end(), more.begin(), more.end());
    }
    return known;
}

std::vector<std::uint8_t> openedNumbersOf(const LevelState& state, std::span<const SharedTexture> textures) {
    const std::vector<SharedTexture> opened = presentTieTextures(state);
    std::vector<std::uint8_t> numbers;
    for (const SharedTexture& texture : textures) {
        const auto found = std::ranges::find(opened, texture);
        numbers.push_back(found != opened.end() ? found - opened.begin() : addedTexture);
    }
    return numbers;
}

/// By how much a save makes the core, GS RAM and their tables grow.
std::int64_t bytesAddedBy(const ClassTable& classes) {
    std::int64_t bytes = 0;
    for (const auto& [number, imported] : classes.imported()) {
        const ClassAsset* opened = classes.asOpened(number);
        const std::int64_t growth = (imported ? std::ssize(imported->blob) : 0) -
                                    (opened != nullptr ? std::ssize(classes.blobOf(*opened)) : 0);
        bytes += (growth > 0 ? growth + gsBlockSize - 1 : growth) / gsBlockSize * gsBlockSize;
        bytes += strideOf(CoreTable::TieClasses) * ((imported ? 1 : 0) - (opened != nullptr ? 1 : 0));
    }
    const TexturePlan& plan = classes.plan();
    for (const SharedTexture& texture : plan.appended) {
        bytes += static_cast<std::int64_t>(storedSizeOf(texture->texture()));
    }
    const ClassTable::Textures& opened = classes.openedTextures();
    for (std::size_t number = plan.keptCount; number < opened.size(); ++number) {
        if (opened[number] && std::ranges::count(plan.moved, number) == 0) {
            bytes -= static_cast<std::int64_t>(storedSizeOf(opened[number]->texture()));
        }
    }
    return bytes;
}

/// As when a class was exported, and only its LOD 0 edited.
void warnOfUnlikeLods(const Model& model, std::vector<std::string>& warnings) {
    std::vector<Box> boxes;
    for (const Lod& lod : model.lods) {
        Box& box = boxes.emplace_back();
        for (const Mesh& mesh : lod.meshes) {
            for (const Vector3& position : mesh.positions) {
                box.extend(position);
            }
        }
        const Box& finest = boxes.front();
        const float apart = std::max((box.min() - finest.min()).norm(), (box.max() - finest.max()).norm());
        if (!box.isEmpty() && apart > finest.diagonal().norm() / 10) {
            warnings.push_back(fmt::format("The file's own LOD {} differs from LOD 0 in size or position. If "
                                           "only LOD 0 was edited, regenerate the LODs (--remake-lods).",
                                           boxes.size() - 1));
        }
    }
}

LodRatios requestedLodRatios(const ImportRequest& request) {
    const std::vector<float>& ratios = request.lodRatios;
    if (ratios.empty()) {
        return defaultLodRatios;
    }
    if (ratios.size() != defaultLodRatios.size()) {
        fail("a tie class takes {} LOD ratios, not {}", defaultLodRatios.size(), ratios.size());
    }
    if (!std::ranges::all_of(ratios, [](float ratio) { return ratio > 0 && ratio <= 1; })) {
        fail("a LOD ratio must be above 0 and at most 1");
    }
    if (ratios[1] > ratios[0]) {
        fail("LOD 2 cannot keep more triangles than LOD 1; lower its ratio");
    }
    return {ratios[0], ratios[1]};
}

int requestedTextureSide(const ImportRequest& request) {
    const int side = request.textureSize.value_or(textureSides.back());
    if (std::ranges::count(textureSides, side) == 0) {
        fail("the texture size must be one of {}, not {}", fmt::join(textureSides, ", "), side);
    }
    return side;
}

Record importFigures(const ClassTable& before, const ClassTable& after, std::int32_t number) {
    const TieClass& tieClass = *after.decoded(number);
    Record figures;
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        figures.push_back({fmt::format("lod{}_triangles", lod), triangleCountOf(tieClass.lods[lod])});
    }
    figures.push_back(
        {"packets", tieClass.lods[0].size() + tieClass.lods[1].size() + tieClass.lods[2].size()});
    const std::vector<SharedTexture> earlier = before.addedTextures();
    const auto isNew = [&](const SharedTexture& texture) {
        return std::ranges::count(earlier, texture) == 0;
    };
    figures.push_back({"textures_added", std::ranges::count_if(after.addedTextures(), isNew)});
    figures.push_back({"bytes_added", bytesAddedBy(after) - bytesAddedBy(before)});
    return figures;
}

} // namespace

std::optional<ImportOffer> classImportOffer(const LevelState& state) {
    if (!takesClasses(state.opened())) {
        return std::nullopt;
    }
    return ImportOffer{
        .title = "tie class",
        .caution = "No new tie class is known to have run on a console. Trestle stays within the limits that "
                   "are known or inferred. A retail level has about 1 MB of memory to spare.",
        .replacesKind = tieClassKind,
        .makesClass = true,
        .lodRatios = {defaultLodRatios.begin(), defaultLodRatios.end()},
        .textureSizes = {textureSides.begin(), textureSides.end()}};
}

Import prepareClassImport(const LevelState& state, const ImportRequest& request, Progress& progress) {
    constexpr std::uint16_t swayBits = 6;
    if (!takesClasses(state.opened())) {
        fail("a model can be imported only into a level with a readable core");
    }
    const std::int32_t number = request.into ? classNumberOf(request.into) : unusedClassNumber(state);
    if (request.into && (request.into.kind != tieClassKind || state.decodedClass(number) == nullptr)) {
        fail("a model can replace only a tie class that is not damaged");
    }
    const LodRatios ratios = requestedLodRatios(request);
    Import result;
    warnOfUnlikeLods(*request.model, result.warnings);
    ClassMaterials materials =
        chooseMaterials(*request.model, texturesToReuse(state, state.findClass(number)), result.warnings,
                        requestedTextureSide(request));
    TieClass tieClass = buildClassGeometry(*request.model, materials.ofMeshes, materials.materials,
                                           result.warnings, progress, ratios);
    tieClass.number = number;
    if (request.into) {
        tieClass.distances = state.classes().distancesOf(number);
        tieClass.mode = state.decodedClass(number)->mode & swayBits;
    }
    progress.report(0.9);
    const PackedClass packed{number,
                             request.into && request.newCollision,
                             state.opened().game == Game::Rac1 ? writeTieClass(tieClass)
                                                               : writeClassForLevel(state, tieClass),
                             openedNumbersOf(state, materials.textures),
                             std::move(materials.textures),
                             state.opened().game};
    result.edits.emplace_back(Insert{tieClassKind, packClass(packed), request.into});
    if (!request.into) {
        result.edits.emplace_back(
            Place{classHandle(number), request.at ? *request.at : placeAmongTies(state)});
    } else if (request.at) {
        result.warnings.emplace_back(
            "The ties of a replaced class stay where they are; the position was not used.");
    }
    // The preview shows what was stored, and a level with no room refuses now.
    LevelState after = state;
    putClass(after, number, packed);
    result.preview = neutralClassNode(after, number);
    result.figures = importFigures(state.classes(), after.classes(), number);
    return result;
}

} // namespace trestle::ratchet
