#include "formats/ratchet/level/level_textures.h"
#include "tests/formats/ratchet/gameplay/populated.h"
#include "tests/formats/ratchet/gameplay/stored_mobys.h"
#include "tests/formats/ratchet/synthetic/synthetic_moby.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/test_files.h"

namespace trestle::ratchet {
namespace {

QString offBy(const Value& actual, const QJsonValue& expected, float factor = 1) {
    return test::difference(actual.as<Vector3>(), factor * test::vectorOf(expected), 1e-3F * factor);
}

Value colorsIn(const QJsonValue& channels) {
    const Eigen::Matrix<std::uint8_t, 3, 1> bytes = test::vectorOf(channels).cast<std::uint8_t>();
    return Colors{{bytes.x(), bytes.y(), bytes.z()}};
}

std::map<int, int> numbersByOffset(const QJsonValue& object) {
    std::map<int, int> numbers;
    for (const QString& offset : object.toObject().keys()) {
        numbers[offset.toInt()] = object[offset].toInt(-1);
    }
    return numbers;
}

class PopulatedTest : public QObject {
    Q_OBJECT

private slots:
    void opensCleanAndSavesTheSame_data() { addPopulatedRows(); }
    void opensCleanAndSavesTheSame() {
        const Snapshot level = populatedLevel();
        QCOMPARE(allRulesOf(level), "");
        QCOMPARE(faultsOf(level), "");
        QVERIFY(savedBytes(level) == test::contentOf(sample(QTest::currentDataTag())));
        QVERIFY(storedMobysOf(savedBytes(level, {.rebuild = true})) == storedMobysOf(savedBytes(level)));
    }

    void meshesAndTexturesMatch_data() { addPopulatedRows(); }
    void meshesAndTexturesMatch() {
        const Snapshot level = populatedLevel();
        const QJsonObject facts = populatedFacts();
        for (const auto& [layer, name] :
             {std::pair("mobys", "mobys_in_world"), {"ties", "ties"}, {"terrain", "terrain"}}) {
            test::GeometryTotals totals;
            totals.add(sceneOf(*level), layer);
            QCOMPARE(totals.differenceFrom(facts[name]), "");
        }
        QCOMPARE(std::ssize(everyOne(level, "moby-class")), facts["moby_classes"].toArray().size());
        for (const QJsonValue each : facts["moby_classes"].toArray()) {
            const std::string id = fmt::format("moby-class/{}", each["number"].toInt());
            QCOMPARE(valueAt(level, id, "triangles"), Value(each["triangles"].toInt()));
            test::GeometryTotals totals;
            totals.add(level->classNode(findObject(*level, id)).value());
            // One without a mesh has a marker.
            QCOMPARE(each["triangles"].toInt() > 0 ? totals.differenceFrom(each)
                     : totals.triangles > 0        ? ""
                                                   : "no marker",
                     "");
        }
        for (const QJsonValue each : facts["moby_textures"].toArray()) {
            const Texture texture =
                textureAt(stateOf(*level),
                          {TextureTable::Moby, static_cast<std::uint16_t>(each["number"].toInt())})
                    ->plain();
            Bytes stored;
            for (const std::uint8_t index : texture.indices) {
                const Color color = texture.palette[index];
                stored.insert(stored.end(), {color.r, color.g, color.b, color.a});
            }
            QCOMPARE(test::sha256(stored), each["sha256"].toString());
        }
    }

    void mobysMatch_data() { addPopulatedRows(); }
    void mobysMatch() {
        const Snapshot level = populatedLevel();
        const QJsonArray mobys = populatedFacts()["mobys"].toArray();
        const StoredMobys stored = storedMobysOf(savedBytes(level));
        QCOMPARE(std::ssize(everyOne(level, "moby")), mobys.size());
        for (int place = 0; place < mobys.size(); ++place) {
            const QJsonValue moby = mobys[place];
            const auto value = [&](const char* name) {
                return valueAt(level, fmt::format("moby/{}", place), name);
            };
            for (const auto& [own, theirs] :
                 {std::pair("class", "class_number"), {"uid", "uid"}, {"group", "group"}}) {
                QCOMPARE(value(own), Value(moby[theirs].toInt()));
            }
            QCOMPARE(value("rooted"), Value(moby["rooted"].toBool()));
            QCOMPARE(value("always_visible"), Value(!moby["occluded"].toBool()));
            QCOMPARE(value("pvar"), Value(moby["pvar_bytes"].toString().toStdString()));
            QCOMPARE(offBy(value("position"), moby["position"]), "");
            QCOMPARE(offBy(value("rotation"), moby["rotation"], 57.29578F), "");
            // This also tests the reader that the edits are checked with.
            const StoredPvar& pvar = stored.mobys.at(moby["uid"].toInt()).pvar;
            QVERIFY(pvar.links == numbersByOffset(moby["links"]) &&
                    pvar.shared == numbersByOffset(moby["shared"]));
            QCOMPARE(pvar.pointers.size(), numbersByOffset(moby["pointers"]).size());
            std::map<int, int> links;
            for (const Value listed = value("links"); const Value& link : listed.as<List>()) {
                const auto& target = link.as<Record>().back().value.as<std::string>();
                links[std::stoi(link.as<Record>().front().value.as<std::string>())] =
                    target == "none" ? -1
                                     : static_cast<int>(valueAt(level, target, "uid").as<std::int64_t>());
            }
            QVERIFY(links == pvar.links);
        }
    }

    void placesMatch_data() { addPopulatedRows(); }
    void placesMatch() {
        const Snapshot level = populatedLevel();
        const QJsonObject facts = populatedFacts();
        for (const std::string kind : {"cuboid", "sphere", "cylinder", "sound"}) {
            const QJsonArray all = facts[QString::fromStdString(kind + "s")].toArray();
            QCOMPARE(std::ssize(everyOne(level, kind)), all.size());
            for (int place = 0; const Handle volume : everyOne(level, kind)) {
                const QJsonValue each = all[place++];
                const QJsonValue matrix = (kind == "sound" ? each["volume"] : each)["matrix"];
                for (int element = 0; element < 15; ++element) {
                    VERIFY_NEAR(level->frame(volume)->data()[element], matrix[element].toDouble(), 1e-3);
                }
            }
        }
        for (int path = 0; const QJsonValue each : facts["paths"].toArray()) {
            QCOMPARE(valueAt(level, fmt::format("path/{}", path), "points"),
                     Value(each["points"].toArray().size()));
            for (int point = 0; const QJsonValue position : each["points"].toArray()) {
                QCOMPARE(offBy(valueAt(level, fmt::format("path/{}/point/{}", path, point++), "position"),
                               position),
                         "");
            }
            ++path;
        }
        for (int light = 0; const QJsonValue each : facts["point_lights"].toArray()) {
            const std::string id = fmt::format("point-light/{}", light++);
            QCOMPARE(offBy(valueAt(level, id, "position"), each["position"]), "");
            VERIFY_NEAR(valueAt(level, id, "radius").as<float>(), each["radius"].toDouble(), 1e-3);
        }
        QCOMPARE(offBy(valueAt(level, "camera/0", "position"), facts["cameras"][0]["position"]), "");
        QCOMPARE(valueAt(level, "camera/0", "pvar"),
                 Value(facts["cameras"][0]["pvar_bytes"].toString().toStdString()));
        QCOMPARE(valueAt(level, "sound/0", "pvar"),
                 Value(facts["sounds"][0]["pvar_bytes"].toString().toStdString()));
        const QJsonValue settings = facts["settings"];
        QCOMPARE(valueAt(level, "settings/0", "fog_color"), colorsIn(settings["fog_colour"]));
        QCOMPARE(valueAt(level, "settings/0", "background_color"), colorsIn(settings["background"]));
        VERIFY_NEAR(valueAt(level, "settings/0", "death_height").as<float>(),
                    settings["death_height"].toDouble(), 0);
        VERIFY_NEAR(valueAt(level, "settings/0", "fog_far").as<float>(),
                    settings["fog_distances"][1].toDouble() / 1024, 0);
        QCOMPARE(offBy(valueAt(level, "settings/0", "ship_position"), settings["ship_position"]), "");
    }

    void thePlayersStartIsLabelled() {
        const Snapshot level = edited(openPopulated("populated_rac1.wad"),
                                      moveBy(findObject(*openPopulated("populated_rac1.wad"), "moby/0"), 5));
        const Scene scene = sceneOf(*level);
        const auto label = std::ranges::find(scene.labels, "Player start", &Overlay::Label::text);
        QVERIFY(label != scene.labels.end());
        VERIFY_NEAR(label->position.x(), 79.2558 + 5, 1e-3);
    }

    void aLooseMobyClassOpensAndACutOneIsRefused() {
        Bytes blob = syntheticMobyClass(3);
        const Snapshot loose = openBytes(blob);
        QCOMPARE(valueOf(loose, everyOne(loose, "moby-class").at(0), "triangles"),
                 Value(syntheticMobyTriangles));
        QVERIFY(savedBytes(loose) == blob);
        blob.resize(blob.size() - 200);
        QVERIFY(!test::errorOf([&] { openBytes(blob); }).isEmpty());
    }

    void aMobyClassIsNotTakenForAHeaderOfItsFirstWordsSize() {
        for (const std::size_t table : {0x2A0, 0x60}) {
            const Bytes blob = syntheticMobyClass(3, table);
            QCOMPARE(everyOne(openBytes(blob), "moby-class").size(), 1U);
        }
    }

    void aDamagedMobyClassIsAProblemAndIsKept() {
        Dissected file(test::contentOf(sample("populated_rac1.wad")));
        const std::int32_t offset =
            stateOf(*openPopulated("populated_rac1.wad")).opened().core.mobyEntries.at(500).coreOffset;
        store<std::int32_t>(file.core, offset, 0x7FFFFF00);
        const Snapshot level = openBytes(file.assembled());
        QCOMPARE(allRulesOf(level), "class-damaged");
        const Snapshot copied = edited(level, Duplicate{{findObject(*level, "moby/2")}, {1, 0, 0}});
        QVERIFY(Dissected(savedBytes(copied)).core == file.core);
    }
};

} // namespace

TRESTLE_SUITE(PopulatedTest)

} // namespace trestle::ratchet

#include "populated_test.moc"
