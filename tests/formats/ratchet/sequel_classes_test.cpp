#include "core/base/text.h"
#include "core/view/preview.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {
namespace {

/// One chunk. Vertices 0 to 6 use slots 1, 2, 3, 4 and 511 in each of the six ways, and the rest copy slot 0.
Bytes remapTableFor(std::size_t vertices) {
    const std::size_t outputs = roundUp(vertices, 4);
    std::vector<std::uint16_t> copies{4 * 1, 4 * 0, 4 * 511, 4 * 6};
    for (std::uint16_t output = 7; output < outputs; ++output) {
        copies.insert(copies.end(), {0, static_cast<std::uint16_t>(4 * output)});
    }
    const std::array<std::vector<std::uint16_t>, 6> lists{{copies,
                                                           {4 * 1 | 1 << 14, 2 << 7},
                                                           {4 * 2 | 1 << 14, 2 << 7},
                                                           {4 * 1, 4 * 2, 4 * 3, 4 * 3},
                                                           {1 << 2 | 2 << 11, 3 << 4, 4 * 4, 4 * 4},
                                                           {4 * 5}}};
    Bytes table(32 + 16);
    for (std::size_t list = 0; list < lists.size(); ++list) {
        store<std::uint16_t>(table, 32 + 2 * list, 2 * lists[list].size());
        for (const std::uint16_t half : lists[list]) {
            append<std::uint16_t>(table, half);
        }
    }
    padTo(table, 16);
    store<std::uint16_t>(table, 32 + 12, outputs / 4);
    store<std::uint16_t>(table, 32 + 14, table.size() - 32);
    table[0] = (table.size() - 32) / 16;
    return table;
}

/// The first packet of a sample's class, with that table and `slotCount` normals that point along Y.
Bytes blendedClass(Game game, std::size_t slotCount = 6, std::uint16_t mode = 0x10) {
    static const Snapshot level = ratchetOnly().open(sample("rac2_level.wad"));
    const ClassTable& classes = stateOf(*level).classes();
    const ByteView old = classes.blobOf(*classes.find(232));
    const std::size_t normals = loadUnchecked<std::uint32_t>(&old[0x34]);
    Bytes blob(old.begin(), old.begin() + normals);
    blob.resize(blob.size() + (game == Game::Rac4 ? 16 : 0), 0xAD);
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        append(blob, Bytes{0, 0, 0, 0, 0, 0, 64, 0});
    }
    store<std::uint16_t>(blob, 0x2A, blob.size() - normals);
    append(blob, remapTableFor(classes.decoded(232)->lods[0][0].vertices.size()));
    store<std::int32_t>(blob, 0x1C, blob.size());
    append(blob, old.subspan(loadUnchecked<std::uint32_t>(&old[0x1C]), old[0x0F] * gsSetupSize));
    storeBytes(blob, 0x0C, Bytes{1, 0, 0});
    store<std::uint16_t>(blob, 0x38, slotCount);
    store<std::uint16_t>(blob, 0x3A, roundUp(4 + 2 * slotCount, 4));
    store<std::uint16_t>(blob, 0x3C, mode);
    storeBytes(blob, 0x4C, Bytes{90, 100, 140, 128});
    return blob;
}

/// Of the first vertices, with no light but an ambient red of 1, 9, 41, 81 and 249 in slots 0 to 4.
std::vector<int> redsOf(const Bytes& blob) {
    const TieClass decoded = readTieClass({blob, "class"}, Game::Rac2Or3);
    const std::vector<Color> table = lightSequelBlends(decoded, {1, 0, 0, 1, 5, 10, 31}, Lighter(LightSet()));
    std::vector<int> reds;
    for (const std::uint16_t blend : std::span(decoded.vertexBlends[0]).first(8)) {
        reds.push_back(table.at(blend).r);
    }
    return reds;
}

bool colorsEveryVertex(const Node& node) {
    return node.colorTable && std::ranges::all_of(node.model->lods, [&](const Lod& lod) {
               return std::ranges::all_of(lod.meshes, [&](const Mesh& mesh) {
                   return mesh.colorIndices.size() == mesh.positions.size() &&
                          std::ranges::max(mesh.colorIndices) < node.colorTable->size();
               });
           });
}

/// How many triangles of LOD 0 face the way of their first normal, and how many there are.
Eigen::Array2d facingCounts(const Model& model) {
    Eigen::Array2d counts(0, 0);
    for (const Mesh& mesh : model.lods[0].meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            const Triangle corners = mesh.triangle(face);
            const Vector3 facing = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            counts += Eigen::Array2d(facing.dot(mesh.normals[mesh.indices[3 * face]]) >= 0 ? 1 : 0, 1);
        }
    }
    return counts;
}

bool showsInAPreview(const Node& node) {
    Camera camera{.viewSize = {48, 48}};
    camera.frame(node.model->bounds);
    return std::ranges::any_of(drawPreview(node, {}, camera).pixels, [](Color pixel) { return pixel.a > 0; });
}

void checkRetailClass(const Path& path, Eigen::Array2d& facing) {
    const Snapshot loose = ratchetOnly().open(path);
    const Node node = sceneOf(*loose).nodes.at(0);
    QVERIFY(node.model != placeholderModel() && showsInAPreview(node));
    QCOMPARE(allRulesOf(loose), "");
    const Verification result = loose->verify(Progress::unwatched());
    QVERIFY(result.disagreements.empty());
    if (stateOf(*loose).opened().game != Game::Rac1) {
        QVERIFY(colorsEveryVertex(node));
        QCOMPARE(*findField(result.totals, "step_tables_matching"), *findField(result.totals, "packets"));
        QCOMPARE(*findField(result.totals, "unpack_byte_2_matching"), *findField(result.totals, "packets"));
        QCOMPARE(*findField(result.totals, "corners_matching"), Value(1));
    }
    QVERIFY(savedBytes(loose) == test::contentOf(path));
    facing += facingCounts(*node.model);
}

} // namespace

class SequelClassesTest : public QObject {
    Q_OBJECT

private slots:
    void eachRemapListHasItsWeights() {
        // 9; (9 + 41) / 2; (27 + 41) / 4; (18 + 41 + 81) / 4; (9 + 41 + 81 + 249) / 4; black; its own; 1.
        QCOMPARE(redsOf(blendedClass(Game::Rac2Or3)), (std::vector{9, 25, 17, 35, 95, 0, 90, 1}));
    }

    void slot511IsOrdinaryWithoutTheModeBit() {
        QCOMPARE(redsOf(blendedClass(Game::Rac2Or3, 512)).at(6), 90);
        // The instance has no colour for it.
        QCOMPARE(redsOf(blendedClass(Game::Rac2Or3, 512, 0)).at(6), 64);
        QCOMPARE(allRulesOf(openBytes(blendedClass(Game::Rac2Or3, 512, 0))), "");
        QCOMPARE(allRulesOf(openBytes(blendedClass(Game::Rac2Or3, 6, 0))), "light-slot-missing");
    }

    void theClassesOwnColorIsNotLit() {
        const Node node = sceneOf(*openBytes(blendedClass(Game::Rac4))).nodes.at(0);
        QVERIFY(colorsEveryVertex(node) && showsInAPreview(node));
        QCOMPARE(std::ranges::count(*node.colorTable, Color{90, 100, 140}), 1);
    }

    void deadlockedsNormalsFollowAHeader() {
        for (const Game game : {Game::Rac2Or3, Game::Rac4}) {
            const Bytes blob = blendedClass(game);
            for (const SequelSlot& slot : readTieClass({blob, "class"}, Game::Rac4).sequelSlots) {
                QVERIFY(slot.normal.isApprox(Vector3::UnitY()));
            }
        }
        const Snapshot level = ratchetOnly().open(sample("populated_rac4.wad"));
        for (const Handle tieClass : level->objects(tieClassKind)) {
            const Eigen::Array2d counts = facingCounts(*level->classNode(tieClass).value_or(Node()).model);
            QVERIFY(counts[0] > 0.95 * counts[1]);
        }
    }

    void aTieIsDrawnWithItsOwnTable() {
        const Snapshot level = ratchetOnly().open(sample("rac3_level.wad"));
        Scene scene = sceneOf(*level);
        for (const Handle tie : level->objects(tieKind)) {
            const Node& node = scene.nodes[tie.key];
            QVERIFY(colorsEveryVertex(node));
            // The sample's vertices each copy one of 64 slots.
            const Mesh& mesh = node.model->lods[0].meshes[0];
            for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
                QVERIFY((*node.colorTable)[mesh.colorIndices[vertex]] ==
                        (*node.palette)[mesh.paletteSlots[vertex][0]]);
            }
        }
        const auto table = scene.nodes[0].colorTable;
        const Snapshot moved = edited(level, moveBy(tieAt(level, 0), 1));
        moved->updateScene(scene, level.get());
        QVERIFY(scene.nodes[0].colorTable == table);
        edited(moved, SetProperty{{tieAt(moved, 0)}, "lights", 15})->updateScene(scene, moved.get());
        QVERIFY(*scene.nodes[0].colorTable != *table);
    }

    void aLooseClassOpensAndSaves() {
        for (const auto& [game, name] :
             {std::pair{Game::Rac2Or3, "rac2-or-3-tie-class"}, {Game::Rac4, "rac4-tie-class"}}) {
            Bytes blob = blendedClass(game);
            const Snapshot loose = openBytes(blob);
            QCOMPARE(loose->summary().format, name);
            QCOMPARE(allRulesOf(loose), "");
            QVERIFY(savedBytes(loose) == blob);
            store<float>(blob, 0x10, 3);
            QVERIFY(savedBytes(edited(loose, SetProperty{{classHandle(232)}, "near", 3})) == blob);
        }
    }

    void aDamagedLooseClassGivesThePlace() {
        const Bytes blob = blendedClass(Game::Rac4);
        for (std::size_t size = 0x80; size < blob.size(); size += 211) {
            VERIFY_CONTAINS(test::errorOf([&] { openBytes(ByteView(blob).first(size)); }), " at 0x");
        }
        Bytes claiming = blob;
        store<std::uint16_t>(claiming, loadUnchecked<std::uint32_t>(&blob[0x34]) + 16 + 8 * 6 + 32 + 12,
                             0xFFFF);
        VERIFY_CONTAINS(test::errorOf([&] { openBytes(claiming); }), "cannot fill 262140 outputs");
    }

    void distancesOutOfSightMayBeInAnyOrder() {
        using Case = std::pair<ClassDistances, const char*>;
        for (const auto& [distances, rules] :
             {Case{{12, 8192, 8190}, ""}, Case{{12, 25600, 10240}, ""},
              Case{{12, 8192, 30}, "distances-order"}, Case{{25, 12, 8190}, "distances-order"}}) {
            Bytes blob = blendedClass(Game::Rac4);
            writeClassDistances(blob, distances);
            QCOMPARE(allRulesOf(openBytes(blob)), rules);
        }
    }

    void everyRetailClassOpensDrawsAndChecks() {
        const std::string folder = qEnvironmentVariable("TRESTLE_RETAIL_FILES").toStdString();
        if (folder.empty()) {
            QSKIP("TRESTLE_RETAIL_FILES names no folder of retail files");
        }
        Eigen::Array2d facing(0, 0);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(toPath(folder))) {
            // Where Horizon Forge keeps them. Its shrubs and mobys have the same file name.
            const std::string above = lowerCase(toText(entry.path().parent_path()));
            if (entry.path().filename() == "core.bin" && above.find("/tie") != std::string::npos) {
                checkRetailClass(entry.path(), facing);
                QVERIFY2(!QTest::currentTestFailed(), toText(entry.path()).c_str());
            }
        }
        if (facing[1] == 0) {
            QSKIP("the folder holds no Tie/N/core.bin");
        }
        QVERIFY(facing[0] > 0.95 * facing[1]);
    }

    void everyRetailMobyClassOpens() {
        const std::string folder = qEnvironmentVariable("TRESTLE_RETAIL_FILES").toStdString();
        if (folder.empty()) {
            QSKIP("TRESTLE_RETAIL_FILES names no folder of retail files");
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator(toPath(folder))) {
            if (entry.path().filename() == "core.bin" &&
                lowerCase(toText(entry.path())).find("/moby/rc4/") != std::string::npos) {
                const Snapshot loose = ratchetOnly().open(entry.path());
                const Value triangles =
                    valueOf(loose, loose->objects(findKind(*loose, "moby-class")).at(0), "triangles");
                QVERIFY2((triangles != Value(0)) == (test::contentOf(entry.path()).at(4) != 0),
                         toText(entry.path()).c_str());
            }
        }
    }
};

TRESTLE_SUITE(SequelClassesTest)

} // namespace trestle::ratchet

#include "sequel_classes_test.moc"
