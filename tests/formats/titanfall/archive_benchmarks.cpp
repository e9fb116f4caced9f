#include "app/demo_files.h"
#include "core/base/orientation.h"
#include "core/base/parallel.h"
#include "core/editing/command.h"
#include "core/scene/node_slots.h"
#include "core/sources/unpacking.h"
#include "formats/all_formats.h"
#include "formats/titanfall/archive/vpk_source.h"
#include "formats/titanfall/map/handles.h"
#include "tests/bench/benchmark.h"
#include "tests/support/vpk_writer.h"

#include <QProcess>

namespace trestle::bench {
namespace {

void runXz(const QStringList& arguments) {
    QProcess xz;
    xz.setStandardOutputFile(QProcess::nullDevice());
    xz.start("xz", arguments);
    if (!xz.waitForFinished(-1) || xz.exitCode() != 0) {
        fail("xz has failed");
    }
}

/// Each of the textures is one chunk, and so takes one core. xz gets them as files too, less its startup.
void measureLzham(const Path& folder) {
    const Path path = toPath(qEnvironmentVariable("TRESTLE_PUBLIC_SAMPLES").toStdString()) /
                      "mods/mp_mirror_city/vpk/englishclient_mp_mirror_city.bsp.pak000_dir.vpk";
    if (!fileExists(path)) {
        fmt::print("  skipped: TRESTLE_PUBLIC_SAMPLES lacks the VPK\n");
        return;
    }
    const titanfall::VpkSource source(path);
    std::vector<ListedFile> textures = allFilesOf(source);
    std::erase_if(textures, [](const ListedFile& file) { return extensionOf(file.name) != ".vtf"; });
    unpackFiles(source, textures, folder / "textures", Progress::unwatched());
    QStringList decoding{"-T1", "-dc"};
    for (const ListedFile& file : textures) {
        const QString name = QString::fromStdString(toText(folder / "textures" / file.name));
        runXz({"-f", "--lzma2=preset=6,dict=1MiB", name});
        decoding << name + ".xz";
    }
    const auto decode = [&](std::size_t index) { readAll(source.open(textures[index].name), 1 << 20); };
    const auto [one, xz] = secondsInTurn([&] { std::ranges::for_each(allSlots(textures.size()), decode); },
                                         [&] { runXz(decoding); }, 15);
    const double startup = secondsOf([] { runXz({"--version"}); }, 15);
    printRatio("LZHAM on one core", 1e3 * one, "xz -d", 1e3 * (xz - startup), "ms", 1.5);
    printRatio("on every core", 1e3 * secondsOf([&] { parallelFor(textures.size(), decode); }, 15),
               "one core", 1e3 * one, "ms", 0.65);
}

void measureVpkListing(const Path& folder) {
    std::vector<test::VpkFile> files(50000);
    for (std::size_t number = 0; number < files.size(); ++number) {
        files[number] = {fmt::format("models/set_{}/model_{}.mdl", number / 50, number), Bytes(8)};
    }
    const Path path = test::writeVpk(folder, "many", files);
    removeFile(folder / "client_many.bsp.pak000_000.vpk");
    printFigure("list 50,000 files, with the archive removed",
                1e3 * secondsOf([&] { allFilesOf(titanfall::VpkSource(path)); }), "ms");
}

void measureEntityEdit(const Path& folder) {
    std::string text;
    for (int number = 0; number < 10000; ++number) {
        text += fmt::format("{{\n\"classname\" \"{}\"\n\"origin\" \"{} {} 0\"\n\"angles\" \"0 {} "
                            "0\"\n\"link_guid\" \"{:08x}\"\n",
                            number % 20 == 0 ? "info_spawnpoint_human" : "info_node", number % 100 * 64,
                            number / 100 * 64, number % 360, number);
        text += number % 10 == 1 ? fmt::format("\"link_to_guid_0\" \"{:08x}\"\n}}\n", number - 1) : "}\n";
    }
    const Snapshot valley = allFormats().open(writeDemoFile(demoFiles().at(2), folder));
    const Handle lump = titanfall::handleOf(titanfall::kind::lump, 0);
    const Snapshot map =
        applyEdits(valley, std::vector<Edit>{Insert{lump.kind, Bytes(text.begin(), text.end()), lump}})
            .snapshot;
    Scene scene = sceneOf(*map);
    const double building = secondsOf([&] { sceneOf(*map); }, 9);
    for (const auto& [what, key] : {std::pair("move one of 10,000 entities", 5), {"a linked one", 11}}) {
        const std::vector<Edit> move{
            Transform{{titanfall::handleOf(titanfall::kind::entity, key)}, translationBy({1, 0, 0})}};
        printRatio(what,
                   1e3 * secondsOf([&] { applyEdits(map, move).snapshot->updateScene(scene, map.get()); }, 9),
                   "building the scene", 1e3 * building, "ms", 0.1);
    }
}

const bool archiveBenchmarksRegistered = registerBenchmark("lzham", measureLzham) &&
                                         registerBenchmark("vpk listing", measureVpkListing) &&
                                         registerBenchmark("entity edit", measureEntityEdit);

} // namespace
} // namespace trestle::bench
