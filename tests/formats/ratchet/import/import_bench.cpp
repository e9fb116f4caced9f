#include "core/editing/command.h"
#include "formats/exchange/model_export.h"
#include "formats/exchange/model_import.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/format.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/bench/benchmark.h"
#include "tests/formats/ratchet/import/shapes.h"
#include "tests/formats/ratchet/synthetic/synthetic_level.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <meshoptimizer.h>

namespace trestle::ratchet {
namespace {

Outcome importInto(const Snapshot& level, const std::shared_ptr<const Model>& model) {
    return applyEdits(
        level, level->prepareImport({.model = model, .at = Vector3::Zero()}, Progress::unwatched()).edits);
}

/// An OBJ comes with three vertices for each face, of which meshoptimizer can remove none until they are
/// joined.
void loadAndSimplify(const Path& path) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(
        path.string(), path.extension() == ".obj" ? unsigned{aiProcess_JoinIdenticalVertices} : 0U);
    expect(scene != nullptr && scene->mNumMeshes == 1, "Assimp reads the one mesh");
    const aiMesh& mesh = *scene->mMeshes[0];
    std::vector<unsigned> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        indices.insert(indices.end(), face.mIndices, face.mIndices + 3);
    }
    for (int lod = 1; lod < 3; ++lod) {
        std::vector<unsigned> fewer(indices.size());
        fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(), &mesh.mVertices[0].x,
                                      mesh.mNumVertices, sizeof(aiVector3D), indices.size() / 6 * 3, 0.05F, 0,
                                      nullptr));
        indices = std::move(fewer);
    }
}

void measureClassImport(const Path& folder) {
    const Snapshot level = FormatList({&format()}, {}).open(bench::madeOnce(folder / "ratchet_2350.wad", [] {
        return syntheticLevel(95, 2350);
    }));
    const Mesh torus = shapes::torus(100, 50);
    for (const bool flat : {false, true}) {
        const Outcome outcome = importInto(level, shapes::modelOf({flat ? shapes::faceted(torus) : torus}));
        const TieClass& made = *stateOf(*outcome.snapshot).decodedClass(classNumberOf(outcome.created[0]));
        for (std::size_t lod = 0; lod < lodCount; ++lod) {
            bench::printFigure(fmt::format("{} torus, LOD {}{}", flat ? "flat-shaded" : "smooth", lod,
                                           lod == 0 ? " (target 35)" : ""),
                               static_cast<double>(triangleCountOf(made.lods[lod])) /
                                   static_cast<double>(made.lods[lod].size()),
                               "triangles a packet");
        }
    }
    const Outcome placed = importInto(level, shapes::modelOf({torus}));
    for (const char* name : {"torus.glb", "torus.obj"}) {
        // A tie is exported with one LOD, so the others have to be made.
        const Path path = folder / name;
        exchange::exportModel(*placed.snapshot, {path, {placed.created[1]}}, Progress::unwatched());
        const auto [ours, theirs] =
            bench::secondsInTurn([&] { importInto(level, exchange::readModel(path, 2, false).model); },
                                 [&] { loadAndSimplify(path); }, 25);
        bench::printRatio(fmt::format("import 10,000 triangles from {}", name), 1000 * ours,
                          "Assimp's load and two simplifications", 1000 * theirs, "ms", 5);
    }
}

const bool registeredClassImport = bench::registerBenchmark("ratchet import", measureClassImport);

} // namespace
} // namespace trestle::ratchet
