#include "core/document/object_id.h"
#include "core/document/property_role.h"
#include "core/document/short_id.h"
#include "core/editing/diff.h"
#include "core/io/file.h"
#include "core/view/detail.h"
#include "formats/exchange/table_import.h"
#include "formats/games.h"
#include "tests/support/crate_document.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {

/// Core goes by what kinds, properties and scenes say of themselves, and by release 0.1's rules where they
/// say nothing.
class AnyGameTest : public QObject {
    Q_OBJECT

    static Kind kindWithRoles(const char* className, const char* positionName, PropertyRole classRole) {
        Kind kind = CrateDocument::crateKind(className, positionName);
        kind.properties[0].role = classRole;
        kind.properties[1].role = PropertyRole::Position;
        return kind;
    }

    /// Of a crate that changes only its class: 1 if it is seen as changed, 2 as removed and added.
    static std::size_t differenceCount(const Kind& kind) {
        return differencesBetween(CrateDocument({kind}, {{"a", 1}, {"b", 3}}),
                                  CrateDocument({kind}, {{"a", 2}, {"b", 3}}))
            .size();
    }

    static void importTable(CrateDocument& level, std::string_view text) {
        const Scratch scratch;
        File(scratch.path("a.csv"), File::Mode::Create).write(0, asBytes(text));
        for (const Edit& edit : exchange::readTable(level, scratch.path("a.csv")).edits) {
            level.apply(edit);
        }
    }

private slots:
    void objectsOfTwoClassesAreNotPaired() {
        QCOMPARE(differenceCount(kindWithRoles("model", "origin", PropertyRole::Class)), 2U);
        QCOMPARE(differenceCount(kindWithRoles("class", "origin", PropertyRole::None)), 1U);
        QCOMPARE(differenceCount(CrateDocument::crateKind("class", "position")), 2U);
        QCOMPARE(differenceCount(CrateDocument::crateKind("model", "position")), 1U);
    }

    void aTableAddsObjectsByClassAndPosition() {
        for (const Kind& kind : {kindWithRoles("model", "origin", PropertyRole::Class),
                                 CrateDocument::crateKind("class", "position")}) {
            CrateDocument level({kind}, {{"a", 1}, {"b", 7}});
            const std::string head =
                fmt::format("id,{},{}.x\n", kind.properties[0].name, kind.properties[1].name);
            VERIFY_CONTAINS(errorOf([&] { importTable(level, head + ",7,\n"); }), "position");
            importTable(level, head + ",7,5\n");
            QCOMPARE(level.crates.size(), 3U);
            QCOMPARE(level.crates[2].model, 7);
            QCOMPARE(level.crates[2].place.x(), 5.0F);
        }
    }

    void shortNamesFollowTheKindsSeparator() {
        const std::vector<Kind> released{CrateDocument::crateKind("class", "position")};
        const std::vector<CrateDocument::Crate> crates{{"DB:>BAY>DOME.NODE"}, {"props\\barrel.mdl"}};
        const auto shortIds = [&](const std::vector<Kind>& kinds) {
            const CrateDocument level(kinds, crates);
            return shortIdOf(level, {0, 0}) + " " + shortIdOf(level, {0, 1});
        };
        QCOMPARE(shortIds(released), "crate/DOME crate/props\\barrel.mdl");
        QCOMPARE(shortIds(withPathSeparator('\\', released)), "crate/DB:>BAY>DOME.NODE crate/barrel");
        QCOMPARE(shortIds(withPathSeparator(0, released)), "crate/DB:>BAY>DOME.NODE crate/props\\barrel.mdl");
        QCOMPARE(findObject(CrateDocument(released, crates), "crate/dome").key, 0U);
        QCOMPARE(findObject(CrateDocument(withPathSeparator('\\', released), crates), "crate/BARREL").key,
                 1U);
        QVERIFY(shortName("A>B.C") == "B" && shortName("A>") == "A>" && answersTo("A>B.C", "b.c"));
    }

    void theGamesStateTheirRoles() {
        for (const GameDescription& game : describeGames()) {
            for (const Kind& kind : game.kinds) {
                for (const Property& property : kind.properties) {
                    QVERIFY2(roleOf(property) == property.role || roleOf(property) == PropertyRole::None,
                             (kind.name + " " + property.name).c_str());
                }
            }
        }
    }

    void theGamesHaveNames() {
        QCOMPARE(openSample(courtSample)->summary().game, "ratchet");
        QCOMPARE(openSample(valleySample)->summary().game, "titanfall");
        QCOMPARE(openSample("totem/LVL_1.DGC")->summary().game, "totem");
    }

    void aSceneChoosesItsOwnSizes() {
        const std::vector<float> depths{10, 20, 30, 40, 50};
        QCOMPARE(detailBetween(depths, 5), (Detail{0, 0}));
        QCOMPARE(detailBetween(depths, 45), (Detail{3, 0.5F}));
        QCOMPARE(detailBetween(depths, 51), (Detail{4, 0}));
        QCOMPARE(lodDepthsOf({.lodDistances = LodDistances{1, 2, 3}}), (std::vector<float>{1, 2, 3}));

        Visibility visibility;
        visibility.mask.set(3);
        QVERIFY(visibility.hides(2) && !visibility.hides(3) && !visibility.hides(-1) &&
                !visibility.hides(2000));
        std::vector<bool> bits(3000, true);
        bits[2000] = false;
        visibility.bits = std::make_shared<const std::vector<bool>>(bits);
        QVERIFY(!visibility.hides(2) && visibility.hides(2000) && !visibility.hides(3000));
    }
};

TRESTLE_SUITE(AnyGameTest)

} // namespace trestle::test

#include "any_game_test.moc"
