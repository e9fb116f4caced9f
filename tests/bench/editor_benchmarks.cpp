#include "app/editor_services.h"
#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/tools/selecting.h"
#include "formats/all_formats.h"
#include "tests/bench/bench_levels.h"
#include "tests/bench/measures.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"
#include "tests/formats/totem/synthetic/synthetic_archive.h"
#include "ui/main_window.h"
#include "ui/viewport/viewport_widget.h"

#include <QLineEdit>
#include <QTest>

#include <ctime>

namespace trestle::bench {
namespace {

Path collisionMap(const Path& folder) {
    return madeOnce(folder / "large_v37.bsp", [] { return titanfall::syntheticMap(37, 3500, 900000); });
}

/// The real window, with every panel listening. Events are only processed where a benchmark says so, which
/// leaves drawing out.
struct BenchWindow {
    ui::Services services = editorServices();
    ui::MainWindow window{services, ui::MainWindow::Memory::None};

    explicit BenchWindow(const Path& level) {
        window.resize(1280, 720);
        window.show();
        window.files().load(level, {});
        settle();
    }

    Editor& editor() { return window.session().editor(); }
    render::Viewport& viewport() { return *window.viewport().viewport(); }

    void settle() {
        expect(QTest::qWaitFor([this] { return ui::LatestJob::allIdle() && viewport().isExposed(); }, 120000),
               "the window settles");
        QTest::qWait(300);
    }

    /// The mean over a grid of pixels.
    double secondsToPick() {
        static constexpr int side = 30;
        const auto sweep = [this] {
            for (int cell = 0; cell < side * side; ++cell) {
                const int row = cell / side;
                pickAt(editor(), editor().camera.viewSize.cwiseProduct(Vector2(cell % side, row)) / side);
            }
        };
        return secondsOf(sweep) / (side * side);
    }
};

void measureInteraction(const Path& folder) {
    const Path level = ratchetLevel(folder, 10 * retailTies);
    double building = std::numeric_limits<double>::infinity();
    for (int run = 0; run < 5; ++run) {
        building = std::min(building,
                            secondsOf([fresh = allFormats().open(level)] { const Stage stage(fresh); }, 1));
    }
    const auto print = [&](std::string_view what, double seconds) {
        printRatio(what, 1e3 * seconds, "building the scene", 1e3 * building, "ms", 0.1);
    };
    BenchWindow bench(level);
    Editor& editor = bench.editor();
    print("a pick among 23,500 ties", bench.secondsToPick());

    const std::vector<Handle> ties = editor.document().objects(0);
    std::vector<Handle> scattered;
    for (std::size_t tie = 0; tie < 1000; ++tie) {
        scattered.push_back(ties[23 * tie]);
    }
    editor.select(scattered);
    ViewportTools tools(editor, bench.window.session().tools());
    tools.beginTransform(TransformMode::Move);
    print("a step of dragging 1,000 scattered ties",
          secondsOf([&] { tools.move({tools.pointer().pixel + Vector2(3, 9)}); }, 20));
    tools.confirm();
    double undo = std::numeric_limits<double>::infinity();
    for (int run = 0; run < 5; ++run) {
        bench.settle();
        undo = std::min(undo, secondsOf([&] { editor.goToStep(0); }, 1));
        editor.goToStep(1);
    }
    print("undoing that drag", undo);

    editor.select({});
    bench.settle();
    auto* search = bench.window.findChild<QWidget*>("outliner")->findChild<QLineEdit*>();
    search->setFocus();
    const std::string typed = "class=1042 draw_distance<100";
    std::vector<double> keys(typed.size(), std::numeric_limits<double>::infinity());
    for (int run = 0; run < 5; ++run) {
        search->clear();
        for (std::size_t key = 0; key < typed.size(); ++key) {
            keys[key] = std::min(keys[key], secondsOf([&] { QTest::keyClick(search, typed[key]); }, 1));
        }
    }
    print("the slowest keystroke of a search", std::ranges::max(keys));
}

void measureUndoMemory(const Path& folder) {
    Editor editor(allFormats().open(ratchetLevel(folder, 10 * retailTies)));
    const std::vector<Handle> ties = editor.document().objects(0);
    const auto move = [&](std::size_t edit) {
        editor.select({ties[23 * edit]});
        editor.perform({"Move", {Transform{editor.selection(), translationBy({1, 0, 0})}}});
    };
    const std::optional<double> opened = heapInUse();
    move(0);
    const std::optional<double> before = heapInUse();
    for (std::size_t edit = 1; edit <= 1000; ++edit) {
        move(edit);
    }
    const std::optional<double> after = heapInUse();
    // A new edit drops the undone ones. What stays is the collision's, and is worked out only once.
    editor.goToStep(1);
    move(1);
    const std::optional<double> dropped = heapInUse();
    if (opened && before && after && dropped) {
        printFigure("the first edit, which decodes the collision", (*before - *opened) / 1e6, "MB");
        printFigure("finding the other ties' collision faces, once", (*dropped - *before) / 1e6, "MB");
        printRatio("1,000 single edits of 23,500 ties", (*after - *dropped) / 1e6, "the limit", 10, "MB", 1);
    }
}

void measureFrames(const Path& folder) {
    BenchWindow bench(ratchetLevel(folder, retailTies));
    const render::FrameStats& stats = bench.viewport().stats();
    printFigure(
        fmt::format("a frame of the whole level: {} triangles, {} calls", stats.triangles, stats.drawCalls),
        1e3 * secondsOf([&] { bench.viewport().drawNow(); }), "ms");
    const std::size_t uploaded = stats.geometryBytesUploaded;
    bench.editor().perform(
        {"Move", {Transform{{bench.editor().document().objects(0).front()}, translationBy({1, 0, 0})}}});
    bench.settle();
    printFigure("geometry uploaded for a moved tie",
                static_cast<double>(stats.geometryBytesUploaded - uploaded), "bytes");
    const std::size_t frames = stats.frames;
    const std::clock_t start = std::clock();
    QEventLoop idle;
    QTimer::singleShot(3000, &idle, &QEventLoop::quit);
    idle.exec();
    printFigure("frames drawn in 3 idle seconds", static_cast<double>(stats.frames - frames), "");
    printFigure("processor use meanwhile",
                100.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / 3, "% of a core");
}

void measureWindowMemory(const Path& folder) {
    const auto peakFor = [&](const Path& file) {
        return peakMemoryOf({"trestle", toText(file), "--screenshot", toText(folder / "shot.png")}) / 1e6;
    };
    const double retail = peakFor(ratchetLevel(folder, retailTies));
    printRatio("peak of the editor on a retail-size level", retail, "the limit", 400, "MB", 1);
    printRatio("with 1,000 mobys of 200 classes", peakFor(levelWithMobys(folder)), "the limit", 450, "MB", 1);
    printRatio("at ten times the size", peakFor(ratchetLevel(folder, 10 * retailTies)), "retail size", retail,
               "MB", 12);
    printFigure("peak of the editor on 900,000 collision triangles", peakFor(collisionMap(folder)), "MB");
}

void measurePatchDrag(const Path& folder) {
    BenchWindow bench(madeOnce(folder / "totem_10000.DGC", [] { return totem::syntheticArchive(100); }));
    bench.window.session().changeView([](ViewSettings& view) { view.steps = 8; });
    bench.settle();
    const std::vector<Grip> grips =
        bench.editor().document().grips(bench.editor().stage().shownObjects().front());
    const Handle corner = std::ranges::find(std::span(grips).subspan(5050), false, &Grip::isHandle)->part;
    const std::size_t before = bench.viewport().stats().geometryBytesUploaded;
    bench.editor().perform({"Move", {Transform{{corner}, translationBy({0, 1, 0})}}});
    bench.settle();
    printFigure("uploaded for a corner of 10,000 patches at 8 steps",
                static_cast<double>(bench.viewport().stats().geometryBytesUploaded - before), "bytes");
    printFigure("peak of the editor on them",
                peakMemoryOf({"trestle", toText(folder / "totem_10000.DGC"), "--steps", "8", "--screenshot",
                              toText(folder / "shot.png")}) /
                    1e6,
                "MB");
}

void measureCollisionPick(const Path& folder) {
    BenchWindow bench(collisionMap(folder));
    const Scene& scene = bench.editor().stage().scene();
    const Ray ray = bench.editor().camera.rayThrough(bench.editor().camera.viewSize / 2);
    int hits = 0;
    const double plain = secondsOf([&] {
        for (const Node& node : scene.nodes) {
            const Mesh* mesh =
                scene.layers[node.layer].name == "tricoll" ? &node.model->lods[0].meshes.front() : nullptr;
            for (std::size_t face = 0; mesh != nullptr && face < mesh->triangleCount(); ++face) {
                hits += intersect(ray, mesh->triangle(face)) ? 1 : 0;
            }
        }
    });
    expect(hits > 0, "the middle of the view shows the map");
    printRatio("a pick among 900,000 collision triangles", 1e6 * bench.secondsToPick(), "a plain search",
               1e6 * plain, "us", 0.001);
}

const bool editorBenchmarksRegistered = registerBenchmark("editor interaction", measureInteraction) &&
                                        registerBenchmark("editor undo memory", measureUndoMemory) &&
                                        registerBenchmark("editor idling", measureFrames) &&
                                        registerBenchmark("editor memory", measureWindowMemory) &&
                                        registerBenchmark("editor patches", measurePatchDrag) &&
                                        registerBenchmark("editor collision pick", measureCollisionPick);

} // namespace
} // namespace trestle::bench
