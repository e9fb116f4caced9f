#include "core/base/orientation.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "formats/totem/document/archive_document.h"
#include "formats/totem/format.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/view/patch_models.h"
#include "tests/bench/measures.h"
#include "tests/formats/totem/synthetic/plain_patch.h"
#include "tests/formats/totem/synthetic/synthetic_archive.h"
#include "tests/support/gamecube_writer.h"

namespace trestle::totem {
namespace {

constexpr int benchSide = 100;
constexpr int benchSteps = 8;

using bench::millisecondsOf;

Path benchArchive(const Path& folder) {
    return bench::madeOnce(folder / "totem_10000.DGC", [] { return syntheticArchive(benchSide); });
}

Snapshot openBenchArchive(const Path& folder) {
    return FormatList({&format()}, {}).open(benchArchive(folder));
}

/// Both sides fill the buffers of a chunk again and again, so that neither waits for fresh memory.
void measureTessellation(const Path& folder) {
    const std::vector<PatchShape> shapes = shapesOf(syntheticSurface(benchSide, std::array{Id{0}}));
    Mesh mesh;
    const auto plain = [&](bool withMorph) {
        return millisecondsOf([&] {
            for (std::size_t patch = 0; patch < shapes.size(); ++patch) {
                if (patch % chunkPatches == 0) {
                    mesh.indices.clear();
                    mesh.positions.clear();
                    mesh.normals.clear();
                    mesh.uvs.clear();
                    mesh.morphDeltas.clear();
                }
                plainCut(shapes[patch], benchSteps, withMorph, mesh);
            }
        });
    };
    const Tessellator tessellator(benchSteps);
    std::array<Mesh, 2> buffers;
    const auto cutOn = [&](std::size_t threads) {
        const auto cutShare = [&](std::size_t thread) {
            const std::size_t first = shapes.size() * thread / threads;
            for (std::size_t done = 0; first + done < shapes.size() * (thread + 1) / threads; ++done) {
                if (done % chunkPatches == 0) {
                    tessellator.prepare(buffers[thread], chunkPatches);
                }
                tessellator.cut(shapes[first + done], buffers[thread], done % chunkPatches);
            }
        };
        return millisecondsOf([&] { parallelFor(threads, cutShare); });
    };
    bench::printRatio("cut 10,000 patches at 8 steps on two threads, as a scene is", cutOn(2),
                      "16 terms a vertex on one, without morph targets", plain(false), "ms", 0.2);
    bench::printRatio("on one thread", cutOn(1), "the same with morph targets, which ours always has",
                      plain(true), "ms", 0.2);
    const Snapshot level = openBenchArchive(folder);
    bench::printFigure("build the scene", millisecondsOf([&] { sceneOf(*level); }), "ms");
    bench::printFigure("open and summarise", millisecondsOf([&] { openBenchArchive(folder)->summary(); }),
                       "ms");
}

void measureDrag(const Path& folder) {
    const Snapshot level = openBenchArchive(folder);
    const Handle surface = level->objects(surfaceKind).front();
    const Handle corner{gripKind, level->objects(nodeKind).front().key, (benchSide + 2) * benchSide / 2};
    const Scene before = sceneOf(*level);
    Scene scene = before;
    Snapshot shown = level;
    const double step = millisecondsOf([&] {
        std::unique_ptr<Document> next = shown->clone();
        next->apply(Transform{{corner}, translationBy({0, 0.5, 0})});
        next->updateScene(scene, shown.get());
        shown = std::move(next);
    });
    std::size_t triangles = 0;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].model != before.nodes[node].model) {
            triangles += scene.nodes[node].model->lods[0].triangleCount();
        }
    }
    const auto touched =
        changedPatches(stateOf(*shown).surface(surface.key), stateOf(*level).surface(surface.key));
    bench::printFigure("drag a corner: edit and update the scene", step, "ms");
    bench::printFigure("evaluated again", static_cast<double>(touched.size()), "patches");
    bench::printFigure("in the models that are replaced",
                       static_cast<double>(triangles) / (2 * benchSteps * benchSteps), "patches");
    bench::printFigure("refresh and check after a drag", millisecondsOf([&] {
                           const std::unique_ptr<Document> next = level->clone();
                           next->apply(Transform{{corner}, translationBy({0, 5, 0})});
                           next->problems(Progress::unwatched());
                       }),
                       "ms");
}

void measureHeap(const Path& folder) {
    if (!bench::heapInUse()) {
        return;
    }
    const auto fileBytes = static_cast<double>(stampOf(benchArchive(folder)).size);
    const double before = bench::heapInUse().value();
    const Snapshot level = openBenchArchive(folder);
    const Scene scene = sceneOf(*level);
    const double used = bench::heapInUse().value() - before;
    std::size_t buffers = 0;
    for (const Node& node : scene.nodes) {
        for (std::size_t i = 0; node.model && i < node.model->lods[0].meshes.size(); ++i) {
            const Mesh& mesh = node.model->lods[0].meshes[i];
            buffers +=
                mesh.positions.size() * (3 * sizeof(Vector3) + sizeof(Vector2)) + mesh.indices.size() * 4;
        }
    }
    bench::printRatio("heap of the document and its scene", used / 1e6, "twice the buffers, plus the file",
                      (2 * static_cast<double>(buffers) + fileBytes) / 1e6, "MB", 1);
}

/// As full as a retail disc, with 1,500 files.
void measureDisc(const Path& folder) {
    const Bytes archive = syntheticArchive(benchSide);
    std::vector<test::GameCubeFile> files;
    files.reserve(1501);
    for (int number = 0; number < 1500; ++number) {
        files.push_back({fmt::format("SOUND{}/VOICE_{}.ADP", number / 100, number), {}, 0, 950'000});
    }
    files.insert(files.begin() + 700, {"DATA/LEVEL.DGC", archive, 32'768});
    const Path image = test::writeGameCubeImage(folder / "totem.iso", files, 1'459'978'240);
    // A hole would be copied in no time.
    const Path filled = folder / "totem_filled.iso";
    const auto copy = [&](const Path& from, const Path& to) {
        bench::peakMemoryOf({"cp", "--sparse=never", "--reflink=never", toText(from), toText(to)});
    };
    copy(image, filled);
    File(filled, File::Mode::Update).flush();
    const FormatList formats({&format()}, {});
    const auto [packed, loose] =
        bench::secondsInTurn([&] { formats.open(filled / "DATA/LEVEL.DGC")->summary(); },
                             [&] { openBenchArchive(folder)->summary(); }, 9);
    bench::printRatio("open an archive of a 1.4 GB image", 1000 * packed, "loose", 1000 * loose, "ms", 1.2);

    Snapshot level = formats.open(filled);
    const double saving = bench::secondsOf(
        [&] {
            std::unique_ptr<Document> next = level->clone();
            next->apply(Transform{{{gripKind, level->objects(nodeKind).front().key, 500}},
                                  translationBy({0, 0.5, 0})});
            next->save(filled, {}, Progress::unwatched());
            level = std::move(next);
        },
        3);
    bench::printRatio("move a corner and save into it", 1000 * saving, "cp",
                      1000 * bench::secondsOf([&] { copy(filled, image); }, 3), "ms", 0.1);
    const auto peakOf = [&](const Path& file) {
        return bench::peakMemoryOf({"trestle-cli", "move", toText(file),
                                    idOf(*level, level->objects(nodeKind).front()), "--by", "0,1,0", "-o",
                                    toText(file)}) /
               1e6;
    };
    bench::printFigure("peak memory of a move and a save", peakOf(filled), "MB");
    removeFile(image);
    removeFile(filled);
}

const bool registeredTotem = bench::registerBenchmark("totem disc", measureDisc) &&
                             bench::registerBenchmark("totem tessellation", measureTessellation) &&
                             bench::registerBenchmark("totem drag", measureDrag) &&
                             bench::registerBenchmark("totem memory", measureHeap);

} // namespace
} // namespace trestle::totem
