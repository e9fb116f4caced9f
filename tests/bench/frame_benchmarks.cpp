#include "core/document/object_id.h"
#include "core/view/guides.h"
#include "core/view/picker.h"
#include "formats/all_formats.h"
#include "render/viewport.h"
#include "tests/bench/bench_levels.h"
#include "tests/bench/measures.h"
#include "tests/bench/plain_window.h"

#include <QProcess>
#include <QScreen>
#include <QTemporaryDir>
#include <QTest>

#include <numeric>
#include <set>

namespace trestle::bench {
namespace {

constexpr QSize frameSize(1280, 720);
constexpr std::size_t pathSteps = 8;

/// A circle around the middle of the level, a little above whatever is there, looking across it.
std::vector<Camera> pathThrough(const Stage& stage) {
    const Box& level = stage.extent();
    Picker picker(stage);
    std::vector<Camera> path;
    for (std::size_t step = 0; step < pathSteps; ++step) {
        const float turn = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / pathSteps;
        Camera camera{.position = level.center() + level.sizes().cwiseProduct(
                                                       Vector3(std::cos(turn) / 4, std::sin(turn) / 4, 0.5F)),
                      .yaw = turn + 0.8F,
                      .pitch = -0.15F,
                      .viewSize = Vector2(frameSize.width(), frameSize.height())};
        const auto ground = picker.pick({camera.position, -Vector3::UnitZ()}, camera);
        camera.position.z() = (ground ? ground->point : level.center()).z() + 4;
        path.push_back(camera);
    }
    return path;
}

/// The mean over the path of each step's shortest time, until the picture can be read from the screen. No
/// frame is drawn twice running.
double millisecondsPerStep(QWindow& window, int rounds, const std::function<void(std::size_t)>& draw) {
    std::vector<double> best(pathSteps, std::numeric_limits<double>::infinity());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t step = 0; step < pathSteps; ++step) {
            const auto frame = [&] {
                draw(step);
                window.screen()->grabWindow(window.winId(), 0, 0, 1, 1);
            };
            best[step] = std::min(best[step], millisecondsOf(frame, 1));
        }
    }
    return std::accumulate(best.begin(), best.end(), 0.0) / pathSteps;
}

struct PathFigures {
    double milliseconds = 0;
    /// Means.
    double triangles = 0;
    double calls = 0;
};

PathFigures drawInViewport(const Stage& stage, const std::vector<Camera>& path, int rounds,
                           const Overlay& overlay = {}) {
    Camera camera = path.front();
    render::Viewport viewport;
    QObject::connect(
        &viewport, &render::Viewport::aboutToDraw, &viewport,
        [&] { viewport.setOverlay(render::Viewport::Depth::ShowsThrough, overlay); },
        Qt::SingleShotConnection);
    viewport.setStage(&stage, &camera);
    viewport.resize(frameSize);
    viewport.show();
    expect(QTest::qWaitForWindowExposed(&viewport, 60000), "the viewport shows");
    PathFigures figures;
    figures.milliseconds = millisecondsPerStep(viewport, rounds, [&](std::size_t step) {
        camera = path[step];
        viewport.drawNow();
        figures.triangles += static_cast<double>(viewport.stats().triangles) / pathSteps / rounds;
        figures.calls += static_cast<double>(viewport.stats().drawCalls) / pathSteps / rounds;
    });
    return figures;
}

/// `choices` has the nodes of each step, or of all.
PathFigures drawPlainly(const Stage& stage, const std::vector<Camera>& path,
                        const std::vector<std::vector<DrawnNode>>& choices, int rounds,
                        const Scene* instead = nullptr) {
    PlainWindow window(frameSize);
    PathFigures figures;
    std::vector<std::vector<PlainWindow::Call>> frames;
    for (const std::vector<DrawnNode>& nodes : choices) {
        for (const PlainWindow::Call& call :
             frames.emplace_back(window.prepare(instead != nullptr ? *instead : stage.scene(), nodes))) {
            figures.triangles += call.indices / 3.0 * call.instances / static_cast<double>(choices.size());
        }
    }
    figures.milliseconds = millisecondsPerStep(window, rounds, [&](std::size_t step) {
        window.draw(frames[step % frames.size()], path[step], stage.extent());
    });
    return figures;
}

std::vector<DrawnNode> allAtFullDetail(const Stage& stage) {
    std::vector<DrawnNode> nodes;
    for (std::size_t node = 0; node < stage.scene().nodes.size(); ++node) {
        if (stage.isShown(node) && !stage.scene().nodes[node].model->lods.empty()) {
            nodes.push_back({node});
        }
    }
    return nodes;
}

/// Returns our time.
double compareFrames(std::string_view what, const Stage& stage, const std::vector<Camera>& path) {
    constexpr int rounds = 4;
    std::vector<std::vector<DrawnNode>> chosen;
    std::ranges::transform(path, std::back_inserter(chosen),
                           [&](const Camera& camera) { return drawnNodes(stage, camera); });
    const PathFigures ours = drawInViewport(stage, path, rounds);
    const PathFigures same = drawPlainly(stage, path, chosen, rounds);
    const PathFigures all = drawPlainly(stage, path, {allAtFullDetail(stage)}, 2);
    expect(std::abs(ours.triangles - same.triangles) < 1, "both draw the same triangles");
    printRatio(fmt::format("{}: {:.0f} triangles, {:.0f} calls", what, ours.triangles, ours.calls),
               ours.milliseconds, "plain OpenGL with the same", same.milliseconds, "ms", 1.3);
    printRatio(fmt::format("  against all {:.0f} triangles", all.triangles), ours.milliseconds,
               "plain OpenGL at LOD 0", all.milliseconds, "ms", 0.2);
    return ours.milliseconds;
}

void printRenderer() {
    fmt::print("  {} by {} pixels, on {}\n", frameSize.width(), frameSize.height(),
               PlainWindow({64, 64}).rendererName());
}

void measureRetailFrames(const Path& folder) {
    printRenderer();
    Stage stage(allFormats().open(ratchetLevel(folder, retailTies)));
    const std::vector<Camera> path = pathThrough(stage);
    compareFrames("the level", stage, path);
    for (std::size_t layer = 0; layer < stage.scene().layers.size(); ++layer) {
        stage.settings.layerShown[layer] = stage.scene().layers[layer].name == "ties";
    }
    compareFrames("its ties alone", stage, path);
}

/// Two triangles between the vertices that lie furthest towards its corners.
Mesh coarsestOf(Mesh mesh) {
    const auto corner = [&](float x, float y) {
        const auto towards = [&](const Vector3& point) { return x * point.x() + y * point.y(); };
        return static_cast<std::uint32_t>(std::ranges::max_element(mesh.positions, {}, towards) -
                                          mesh.positions.begin());
    };
    mesh.indices = {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, -1), corner(1, 1), corner(-1, 1)};
    return mesh;
}

/// The most that terrain LOD could save. It is worth having from a quarter of the time on.
void measureTerrainLod(const Path& folder) {
    const Stage stage(allFormats().open(ratchetLevel(folder, retailTies)));
    const std::vector<Camera> path = pathThrough(stage);
    std::vector<std::vector<DrawnNode>> chosen;
    std::ranges::transform(path, std::back_inserter(chosen),
                           [&](const Camera& camera) { return drawnNodes(stage, camera); });
    Scene coarse = stage.scene();
    for (Node& node : coarse.nodes) {
        if (node.model && coarse.layers[node.layer].name == "terrain") {
            Model model = *node.model;
            std::ranges::transform(model.lods[0].meshes, model.lods[0].meshes.begin(), coarsestOf);
            node.model = std::make_shared<const Model>(std::move(model));
        }
    }
    printRatio("plain OpenGL with two triangles for each terrain fragment",
               drawPlainly(stage, path, chosen, 4, &coarse).milliseconds, "with all",
               drawPlainly(stage, path, chosen, 4).milliseconds, "ms", 0.75);
}

/// Against the same frames with nothing selected, and with no legend or axes.
void measureOutlines(const Path& folder) {
    constexpr int rounds = 6;
    printRenderer();
    Stage stage(allFormats().open(ratchetLevel(folder, retailTies)));
    const std::vector<Camera> path = pathThrough(stage);
    const auto compare = [&](std::string_view what, std::vector<Handle> selection) {
        stage.settings.showsGuides = false;
        stage.markSelected({});
        const double bare = drawInViewport(stage, path, rounds).milliseconds;
        stage.settings.showsGuides = true;
        stage.markSelected(std::move(selection));
        Overlay overlay = selectionOutline(stage);
        overlay.add(lodRings(stage));
        printRatio(what, drawInViewport(stage, path, rounds, overlay).milliseconds, "a bare frame", bare,
                   "ms", 1.2);
    };
    const Document& level = *stage.snapshot();
    const std::vector<Handle> ties = level.objects(findObject(level, "tie/0").kind);
    Picker picker(stage);
    std::vector<Handle> inView;
    for (const Camera& camera : path) {
        const auto hit = picker.pick(camera.rayThrough(camera.viewSize / 2), camera, [&](std::size_t node) {
            return std::ranges::count(ties, stage.scene().nodes[node].object) == 0;
        });
        inView.push_back(hit ? hit->object : ties.front());
    }
    compare("a frame with the tie ahead selected", inView);
    compare("a frame with every tie selected", ties);
}

void measureLargeFrames(const Path& folder) {
    printRenderer();
    const Stage retail(allFormats().open(ratchetLevel(folder, retailTies)));
    const Stage large(allFormats().open(ratchetLevel(folder, 10 * retailTies)));
    const double ours = compareFrames("the level", large, pathThrough(large));
    printRatio("  against retail size", ours, "its frame",
               drawInViewport(retail, pathThrough(retail), 4).milliseconds, "ms", 12);
}

/// With all of one layer in view.
void measureDrawCalls(const Path& folder) {
    for (const int ties : {retailTies, 10 * retailTies}) {
        Stage stage(allFormats().open(ratchetLevel(folder, ties)));
        stage.settings.lod = 0;
        Camera camera{.viewSize = {320, 180}};
        camera.frame(stage.extent());
        render::Viewport viewport;
        viewport.setStage(&stage, &camera);
        viewport.resize(320, 180);
        viewport.show();
        expect(QTest::qWaitForWindowExposed(&viewport, 60000), "the viewport shows");
        const Scene& scene = stage.scene();
        for (const std::string_view name : {"terrain", "shrubs"}) {
            std::transform(scene.layers.begin(), scene.layers.end(), stage.settings.layerShown.begin(),
                           [&](const Layer& layer) { return layer.name == name; });
            const std::vector<DrawnNode> nodes = drawnNodes(stage, camera);
            // A class's materials are its own.
            std::set<std::tuple<const Model*, const Image*, bool, bool>> materials;
            for (const DrawnNode& drawn : nodes) {
                const Node& node = scene.nodes[drawn.node];
                for (const Mesh& mesh : node.model->lods[0].meshes) {
                    materials.emplace(scene.layers[node.layer].instanced ? node.model.get() : nullptr,
                                      mesh.material.texture.get(), mesh.material.clampU,
                                      mesh.material.clampV);
                }
            }
            viewport.drawNow();
            printRatio(fmt::format("draw calls for {} objects of the layer {}", nodes.size(), name),
                       static_cast<double>(viewport.stats().drawCalls), "its materials",
                       static_cast<double>(materials.size()), "", 1);
        }
    }
}

/// Until a program beside the benchmark reports its first frame.
double millisecondsToFirstFrame(const QString& program, const QStringList& arguments) {
    const QTemporaryDir home;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_LOGGING_RULES", "trestle.frames.debug=true");
    environment.insert("QT_FORCE_STDERR_LOGGING", "1");
    environment.insert("XDG_CONFIG_HOME", home.filePath("config"));
    environment.insert("XDG_DATA_HOME", home.filePath("data"));
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setReadChannel(QProcess::StandardError);
    const auto start = [&] {
        process.start(QCoreApplication::applicationDirPath() + "/" + program, arguments);
        for (QByteArray said; !said.contains("frame 1:"); said += process.readAll()) {
            if (!process.waitForReadyRead(120000)) {
                fail("{} drew no frame: {}", program.toStdString(), said.toStdString());
            }
        }
    };
    const double milliseconds = millisecondsOf(start, 1);
    process.kill();
    process.waitForFinished();
    return milliseconds;
}

void measureStart(const Path& folder) {
    const auto editorOn = [&](int ties) {
        return QStringList{QString::fromStdString(toText(ratchetLevel(folder, ties)))};
    };
    double empty = std::numeric_limits<double>::infinity();
    double retail = empty;
    double large = empty;
    double populated = empty;
    for (int run = 0; run < 5; ++run) {
        empty = std::min(empty, millisecondsToFirstFrame("trestle-empty-window", {}));
        retail = std::min(retail, millisecondsToFirstFrame("trestle", editorOn(retailTies)));
        populated = std::min(
            populated,
            millisecondsToFirstFrame("trestle", {QString::fromStdString(toText(levelWithMobys(folder)))}));
        if (run < 2) {
            large = std::min(large, millisecondsToFirstFrame("trestle", editorOn(10 * retailTies)));
        }
    }
    printRatio("from start to the first frame of a retail-size level", retail, "an empty Qt3D window", empty,
               "ms", 3);
    const std::vector<std::string> screenshot{"trestle", toText(ratchetLevel(folder, retailTies)),
                                              "--screenshot", toText(folder / "whole.png")};
    printFigure("--screenshot, which also checks the level, draws it again and writes a PNG",
                millisecondsOf([&] { peakMemoryOf(screenshot); }, 3), "ms");
    printRatio("with 1,000 mobys of 200 classes", populated, "without moby classes", retail, "ms", 1.25);
    printRatio("at ten times the size", large, "retail size", retail, "ms", 12);
}

const bool frameBenchmarksRegistered =
    registerBenchmark("frames at retail size", measureRetailFrames) &&
    registerBenchmark("outlines and overlays", measureOutlines) &&
    registerBenchmark("frames at ten times the size", measureLargeFrames) &&
    registerBenchmark("terrain LOD", measureTerrainLod) &&
    registerBenchmark("draw calls", measureDrawCalls) && registerBenchmark("editor start", measureStart);

} // namespace
} // namespace trestle::bench
