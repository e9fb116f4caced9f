#include "core/editing/changes.h"
#include "core/editing/edit_json.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/synthetic_map.h"
#include "tests/formats/titanfall/synthetic/untidy_meshes.h"

#include <set>

namespace trestle::titanfall {
namespace {

ImportRequest requestFor(std::vector<Mesh> meshes, const std::optional<Vector3>& at = {}) {
    return {.model = std::make_shared<const Model>(Model{"model", {Lod{std::move(meshes)}}}), .at = at};
}

/// Rises by 64 over 256 along X.
Mesh rampMesh() {
    Mesh mesh;
    addFace(mesh, {Vector3(0, 0, 0), Vector3(256, 0, 64), Vector3(256, 128, 64)});
    addFace(mesh, {Vector3(0, 0, 0), Vector3(256, 128, 64), Vector3(0, 128, 0)});
    addFace(mesh, {Vector3(0, 0, 0), Vector3(256, 0, 0), Vector3(256, 0, 64)});
    addFace(mesh, {Vector3(0, 128, 0), Vector3(256, 128, 64), Vector3(256, 128, 0)});
    addFace(mesh, {Vector3(256, 0, 0), Vector3(256, 128, 0), Vector3(256, 128, 64)});
    addFace(mesh, {Vector3(256, 0, 0), Vector3(256, 128, 64), Vector3(256, 0, 64)});
    return mesh;
}

Import preparedImport(const MapSnapshot& map, const ImportRequest& request) {
    return map->prepareImport(request, Progress::unwatched());
}

MapSnapshot withEdits(const MapSnapshot& map, const std::vector<Edit>& edits) {
    return std::static_pointer_cast<const MapDocument>(applyEdits(map, edits).snapshot);
}

MapSnapshot withImport(const MapSnapshot& map, const ImportRequest& request) {
    return withEdits(map, preparedImport(map, request).edits);
}

QString importWarnings(const Import& import) {
    return QString::fromStdString(fmt::format("{}", fmt::join(import.warnings, "; ")));
}

std::int64_t importFigure(const Import& import, std::string_view name) {
    return findField(import.figures, name)->as<std::int64_t>();
}

/// As it is and as it is saved.
void verifyRamp(const MapSnapshot& imported, const Vector3& at, Handle header) {
    for (const MapSnapshot& map : {imported, reopened(imported)}) {
        QCOMPARE(brokenRules(map), "");
        const Trace down = map->trace({at + Vector3(128, 40, 100), -Vector3::UnitZ()});
        QVERIFY(down.hit && down.hit->object == header);
        QCOMPARE(down.hole, "");
        VERIFY_NEAR(down.hit->distance, 68, 1e-2);
        const Trace fromInside = map->trace({at + Vector3(128, 40, 1), Vector3::UnitZ()});
        QVERIFY(!fromInside.hit || fromInside.hit->object != header);
    }
}

using FaceKey = std::array<std::array<float, 3>, 3>;

FaceKey faceKeyOf(const Triangle& corners) {
    FaceKey key;
    std::ranges::transform(corners, key.begin(), [](const Vector3& p) {
        return std::array{p.x(), p.y(), p.z()};
    });
    std::rotate(key.begin(), std::ranges::min_element(key), key.end());
    return key;
}

class MapImportTest : public QObject {
    Q_OBJECT

private slots:
    void aRampIsSolid_data() { addSoundSamples(); }
    void aRampIsSolid() {
        QFETCH(QString, sample);
        const MapSnapshot map = openSample(sample.toStdString());
        // Partly outside the grid.
        const Vector3 at(1400, -100, 2000);
        const Import import = preparedImport(map, requestFor({rampMesh()}, at));
        QCOMPARE(importFigure(import, "triangles"), 6);
        QCOMPARE(importFigure(import, "vertices"), 6);
        QCOMPARE(import.preview.bounds().max(), Vector3(256, 128, 64));
        const MapSnapshot after = withEdits(map, import.edits);
        const Handle ramp = after->objects(kind::tricoll).back();
        QCOMPARE(ramp.key, map->objects(kind::tricoll).size());
        QVERIFY(after->collision()->table.headers.back().record.bevelValueCount > 0);
        verifyRamp(after, at, ramp);
        QVERIFY(savedBytes(edited(after, Delete{{ramp}})) == savedBytes(map));
    }

    void aRampInTheRealMap() {
        const std::optional<Path> path = publicSamplePath("mp_crossfire.bsp");
        if (!path) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not name a folder with mp_crossfire.bsp");
        }
        const MapSnapshot map = openMap(*path);
        const Vector3 at(-300, 200, -1700);
        const Import import = preparedImport(map, requestFor({rampMesh()}, at));
        const MapSnapshot after = withEdits(map, import.edits);
        verifyRamp(after, at, handleOf(kind::tricoll, 0));
        QCOMPARE(differingLumps(map, after), "03 42 44 45 56 57 58 60 61");
        QCOMPARE(integerOf(after, headerAt(after, 0), "contents"), 1);
        QCOMPARE(valueOf(after, headerAt(after, 0), "material").as<std::string>(),
                 map->importOffer()->materials.front());
        QCOMPARE(importFigure(import, "bytes_added"),
                 roundUp(savedBytes(after).size(), 4) - savedBytes(map).size());
        QVERIFY(reopened(after)->verify(Progress::unwatched()).disagreements.empty());
    }

    void aMapWithoutTriColl() {
        for (const char* sample : {"valley_v29.bsp", "valley_v37.bsp"}) {
            const MapSnapshot full = openSample(sample);
            const MapSnapshot bare = reopened(edited(full, Delete{full->objects(kind::tricoll)}));
            verifyRamp(withImport(bare, requestFor({rampMesh()})), Vector3::Zero(),
                       handleOf(kind::tricoll, 0));
        }
    }

    void theDefaultIsNeverSkyOrATool() {
        const MapSnapshot full = openSample("valley_v37.bsp");
        const auto withMaterials = [&](const std::vector<Texture>& textures) {
            return withLumps(full, [&](Lumps& lumps) {
                lumps.replace(lump::textures, {});
                for (const Texture& texture : textures) {
                    appendTexture(lumps, texture);
                }
            });
        };
        std::vector<Texture> textures{{"skybox\\blue"}, {"COMMON\\caulk"}, {"tools/toolsclip"},
                                      {"NULL"},         {"world/dome", 4}, {"world/nodraw", 0x80}};
        const auto importedMaterial = [&] {
            const MapSnapshot map = withMaterials(textures);
            const MapSnapshot after = reopened(withImport(map, requestFor({rampMesh()})));
            return map->importOffer()->materials.front() + " " +
                   valueOf(after, headerAt(after, 24), "material").as<std::string>();
        };
        QCOMPARE(importedMaterial(), "world/dev/dev_gray_512 world/dev/dev_gray_512");
        textures.push_back({"world/unused"});
        QCOMPARE(importedMaterial(), "world/unused world/unused");
    }

    void aNewMaterialIsSolidAmongClips() {
        const MapSnapshot full = openSample("valley_v37.bsp");
        const MapSnapshot clips =
            reopened(edited(full, SetProperty{full->objects(kind::tricoll), "contents", 0xA30000}));
        ImportRequest request = requestFor({rampMesh()});
        request.material = "world/new";
        const MapSnapshot after = withImport(clips, request);
        QCOMPARE(integerOf(after, headerAt(after, 24), "contents"), 0xEB0280);
    }

    void importingAndDeletingDoesNotGrowTheMap() {
        MapSnapshot map = openSample("valley_v37.bsp");
        const SharedBytes original = map->opened().lumps()[lump::vertices];
        // An odd number of triangles leaves lump 0x60 unaligned.
        Mesh fan;
        addFan(fan, Vector3(0, 0, 3000), 100, 5);
        std::set<std::size_t> sizes;
        for (int round = 0; round < 4; ++round) {
            map = reopened(withImport(reopened(withImport(map, requestFor({fan}))),
                                      requestFor({rampMesh()}, Vector3(0, 0, 2000))));
            map = reopened(edited(map, Delete{{headerAt(map, 24)}}));
            QCOMPARE(map->opened().lumps()[lump::vertices].size(), original.size() + 6 * vectorSize);
            verifyRamp(map, {0, 0, 2000}, headerAt(map, 24));
            map = reopened(edited(map, Delete{{headerAt(map, 24)}}));
            QVERIFY(map->opened().lumps()[lump::vertices] == original);
            sizes.insert(savedBytes(map).size());
        }
        QCOMPARE(sizes.size(), 1);
    }

    void replacingDoesNotGrowTheVertices() {
        const MapSnapshot ramp = reopened(withImport(openSample("valley_v37.bsp"), requestFor({rampMesh()})));
        MapSnapshot map = ramp;
        for (const Mesh& mesh : {untidyGround(100), rampMesh()}) {
            ImportRequest request = requestFor({mesh});
            request.into = headerAt(map, 24);
            map = reopened(withImport(map, request));
        }
        QVERIFY(map->opened().lumps()[lump::vertices] == ramp->opened().lumps()[lump::vertices]);
    }

    void materials() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        QCOMPARE(map->importOffer()->materials.size(), 6);
        const auto materialAt = [](const MapSnapshot& after, std::size_t number) {
            return valueOf(after, headerAt(after, number), "material").as<std::string>();
        };
        std::vector<Mesh> meshes(3);
        for (int place = 0; place < 3; ++place) {
            meshes[place].material.name = std::array{"world/sample/glass", "Red", "Blue"}[place];
            addFan(meshes[place], Vector3(300.0F * place, 0, 2000), 100, 4);
        }
        ImportRequest request = requestFor(meshes);
        VERIFY_CONTAINS(importWarnings(preparedImport(map, request)), "2 materials of the model");
        const MapSnapshot own = withImport(map, request);
        QCOMPARE((std::set{materialAt(own, 24), materialAt(own, 25)}),
                 (std::set<std::string>{"WORLD\\SAMPLE\\GLASS", map->importOffer()->materials.front()}));

        request.material = "world/sample/grating";
        const MapSnapshot picked = withImport(map, request);
        QCOMPARE(picked->objects(kind::tricoll).size(), 25);
        QCOMPARE(integerOf(picked, headerAt(picked, 24), "texture_flags"), 1024);

        request.material = "world/new/ice";
        VERIFY_CONTAINS(importWarnings(preparedImport(map, request)), "new to this map");
        const MapSnapshot added = withImport(map, request);
        QCOMPARE(materialAt(reopened(added), 24), "world/new/ice");
        QCOMPARE(materialAt(reopened(added), 0), materialAt(map, 0));
        QCOMPARE(brokenRules(reopened(added)), "");
        QCOMPARE(reopened(withImport(added, request))->opened().textures.size(), 7);
        QVERIFY(savedBytes(edited(added, Delete{{headerAt(added, 24)}})) == savedBytes(map));
    }

    void aHeaderIsReplaced() {
        const MapSnapshot map = openSample("valley_v29.bsp");
        ImportRequest request = requestFor({rampMesh()}, Vector3(0, 0, 2000));
        request.into = headerAt(map, 12);
        const MapSnapshot after = withImport(map, request);
        QCOMPARE(after->objects(kind::tricoll).size(), 24);
        for (const char* kept : {"texture", "contents"}) {
            QCOMPARE(integerOf(after, request.into, kept), integerOf(map, request.into, kept));
        }
        verifyRamp(after, {0, 0, 2000}, request.into);

        request.model = requestFor({untidyGround(1000)}).model;
        const MapSnapshot split = reopened(withImport(map, request));
        QVERIFY(split->objects(kind::tricoll).size() > 26);
        QCOMPARE(brokenRules(split), "");
    }

    void theEditsCanBeRecovered() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        ImportRequest request = requestFor({untidyGround(700)});
        request.material = "world/new/ice";
        request.into = headerAt(map, 3);
        const std::vector<Edit> edits = preparedImport(map, request).edits;
        const MapSnapshot after = withEdits(map, edits);
        QVERIFY(savedBytes(withEdits(map, editsFromJson(*map, editsToJson(*map, edits)))) ==
                savedBytes(after));
        QVERIFY(savedBytes(withEdits(map, editsToMatch(*map, *after, after->changedSince(*map)))) ==
                savedBytes(after));
        QVERIFY(savedBytes(withEdits(after, editsToMatch(*after, *map, map->changedSince(*after)))) ==
                savedBytes(map));
    }

    void everyFaceOfAnUntidyMeshIsKeptAndFound() {
        Mesh mesh = untidyGround(12000);
        addFan(mesh, {-3000, 0, 900}, 2000, 5000);
        for (const int version : {29, 37}) {
            const MapSnapshot empty = openBytes(syntheticMap(version, 1, 1));
            const MapSnapshot map =
                reopened(edited(withImport(empty, requestFor({mesh})), Delete{{headerAt(empty, 0)}}));
            QCOMPARE(brokenRules(map), "");
            std::multiset<FaceKey> stored;
            for (const TriColl& header : map->collision()->table.headers) {
                QVERIFY(header.triangleCount() <= 300);
                header.forSoundTriangles([&](std::size_t, const Triangle& c) {
                    stored.insert(faceKeyOf({c[0], c[2], c[1]}));
                });
            }
            QCOMPARE(stored.size(), mesh.triangleCount());
            for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
                const Triangle corners = mesh.triangle(face);
                QCOMPARE(stored.count(faceKeyOf(corners)), 1);
                if (face % 41 == 0) {
                    const Vector3 normal = -frontNormal(corners).cast<float>();
                    const Trace trace = map->trace({middleOf(corners) + normal, -normal});
                    QVERIFY(trace.hit && trace.hit->distance < 1.01 && trace.hole.empty());
                }
            }
        }
    }

    void oddFacesGiveWarnings() {
        Mesh mesh = rampMesh();
        addFace(mesh, {Vector3(0, 0, 0), Vector3(1, 1, 1), Vector3(9, 9, 9)});
        addFace(mesh, {Vector3(5, 5, 5), Vector3(5, 5, 5), Vector3(9, 0, 0)});
        addFace(mesh, {Vector3(256, 0.0001F, 64), Vector3(256, 128, 64), Vector3(0, 0, 0)});
        addFace(mesh, {Vector3(256, 0, 64), Vector3(256, 128, 64), Vector3(300, 0, 200)});
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Import import = preparedImport(map, requestFor({mesh}));
        QCOMPARE(importWarnings(import), "skipped 2 faces with zero area; skipped 1 repeated face; three or "
                                         "more faces meet at 1 edge; all are kept");
        QCOMPARE(importFigure(import, "triangles"), 7);
        QCOMPARE(brokenRules(withEdits(map, import.edits)), "");
        QCOMPARE(importWarnings(preparedImport(map, requestFor({rampMesh()}))), "");
        VERIFY_CONTAINS(importWarnings(preparedImport(openSample("valley_v29.bsp"),
                                                      requestFor({rampMesh()}, Vector3(17000, 0, 0)))),
                        "16,384");
    }

    void badModelsAreRefused() {
        const MapSnapshot map = openSample("valley_v29.bsp");
        const auto refusal = [&](const ImportRequest& request) {
            return errorOf([&] { preparedImport(map, request); });
        };
        const auto withCorner = [](const Vector3& corner) {
            Mesh mesh;
            addFace(mesh, {Vector3(0, 0, 0), Vector3(50, 0, 0), corner});
            return requestFor({mesh});
        };
        VERIFY_CONTAINS(refusal(requestFor({Mesh()})), "no faces");
        VERIFY_CONTAINS(refusal(withCorner({90, 0, 0})), "no face with an area");
        VERIFY_CONTAINS(refusal(withCorner({NAN, 0, 0})), "not a finite number");
        VERIFY_CONTAINS(refusal(withCorner({0, 1e30F, 0})), "32,767");
        VERIFY_CONTAINS(refusal(requestFor({rampMesh()}, Vector3(32600, 0, 0))), "32,767");
        ImportRequest request = requestFor({rampMesh()});
        request.material = "two\nlines";
        VERIFY_CONTAINS(refusal(request), "ASCII");
        request.into = handleOf(kind::mesh, 0);
        VERIFY_CONTAINS(refusal(request), "can replace only a tricoll");

        Mesh vast;
        addFan(vast, {0, 0, 0}, 32700, 1000);
        VERIFY_CONTAINS(refusal(requestFor({vast})), "65,535 geo sets");
        Mesh endless = rampMesh();
        endless.indices.resize(3 * 2500000);
        VERIFY_CONTAINS(refusal(requestFor({endless})), "limit of 8192 TriColl headers");
    }
};

TRESTLE_SUITE(MapImportTest)

} // namespace

} // namespace trestle::titanfall

#include "map_import_test.moc"
