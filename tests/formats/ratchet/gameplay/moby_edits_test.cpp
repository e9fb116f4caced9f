#include "core/editing/adding.h"
#include "core/editing/command.h"
#include "tests/formats/ratchet/gameplay/populated.h"
#include "tests/formats/ratchet/gameplay/stored_mobys.h"
#include "tests/robustness/dice.h"
#include "tests/support/test_files.h"

namespace trestle::ratchet {
namespace {

/// Makes random edits, and works out by uid what a save of each must hold.
class MobyEditModel {
public:
    MobyEditModel(const Snapshot& opened, std::uint32_t seed)
        : level(opened), expected(storedMobysOf(savedBytes(opened))), dice_(seed) {}

    void editOnce() {
        const std::vector<Handle> all = everyOne(level, "moby");
        std::set<Handle> picked;
        for (std::size_t count = 1 + dice_.below(3); count > 0; --count) {
            picked.insert(dice_.pick(all));
        }
        const std::vector<Handle> some(picked.begin(), picked.end());
        switch (dice_.below(all.size() > 6 ? 7 : 5)) {
        case 0:
            return copy(some, {Duplicate{some, {1, 0, 0}}});
        case 1:
            return copy(some, level->copyEdits(some));
        case 2:
            return link(some.front(), dice_.pick(all));
        case 3:
            expected.mobys.at(uidOf(some.front())).group = static_cast<int>(dice_.below(5)) - 1;
            level = edited(
                level, SetProperty{{some.front()}, "group", expected.mobys.at(uidOf(some.front())).group});
            return;
        case 4:
            level = savedAndOpened(edited(level, moveBy(some.front(), 0.5)));
            return;
        default:
            return remove(some);
        }
    }

    Snapshot level;
    StoredMobys expected;

private:
    int uidOf(Handle moby) const { return static_cast<int>(valueOf(level, moby, "uid").as<std::int64_t>()); }

    void copy(const std::vector<Handle>& originals, const std::vector<Edit>& edits) {
        const Outcome outcome = applyEdits(level, edits);
        level = outcome.snapshot;
        std::map<int, int> copies;
        for (std::size_t place = 0; place < originals.size(); ++place) {
            copies[uidOf(originals[place])] = uidOf(outcome.created.at(place));
        }
        for (const auto& [original, uid] : copies) {
            StoredMoby moby = expected.mobys.at(original);
            for (auto& [offset, target] : moby.pvar.links) {
                target = copies.contains(target) ? copies.at(target) : target;
            }
            expect(expected.mobys.emplace(uid, moby).second, "a copy has a uid of its own");
        }
    }

    void link(Handle moby, Handle target) {
        if (std::map<int, int>& links = expected.mobys.at(uidOf(moby)).pvar.links; !links.empty()) {
            links.begin()->second = uidOf(target);
            level = edited(
                level,
                SetProperty{{moby}, fmt::format("links.{}", links.begin()->first), idOf(*level, target)});
        }
    }

    void remove(const std::vector<Handle>& mobys) {
        const auto forget = [&](StoredPvar& pvar) {
            for (auto& [offset, target] : pvar.links) {
                target = expected.mobys.contains(target) ? target : -1;
            }
        };
        for (const Handle moby : mobys) {
            expected.mobys.erase(uidOf(moby));
        }
        for (auto& [uid, moby] : expected.mobys) {
            forget(moby.pvar);
        }
        std::ranges::for_each(expected.cameras, forget);
        level = edited(level, Delete{mobys});
    }

    test::Dice dice_;
};

Snapshot withNewMoby(const Snapshot& level, const char* number) {
    return edited(level,
                  editToAdd(*level, findKind(*level, "moby"), {{"class", number}, {"position", "90,90,40"}}));
}

class MobyEditsTest : public QObject {
    Q_OBJECT

private slots:
    void everyReferenceKeepsItsObject_data() { addPopulatedRows(); }
    void everyReferenceKeepsItsObject() {
        for (std::uint32_t seed = 1; seed <= 8; ++seed) {
            MobyEditModel model(populatedLevel(), seed);
            for (int step = 0; step < 16; ++step) {
                model.editOnce();
                QVERIFY2(step % 2 == 0 || storedMobysOf(savedBytes(model.level)) == model.expected,
                         fmt::format("seed {}, step {}", seed, step).c_str());
            }
            QCOMPARE(faultsOf(savedAndOpened(model.level)), "");
        }
    }

    void aNewMobyTakesThePvarOfItsClass_data() { addPopulatedRows(); }
    void aNewMobyTakesThePvarOfItsClass() {
        const Snapshot level = savedAndOpened(withNewMoby(populatedLevel(), "500"));
        QCOMPARE(valueAt(level, "moby/13", "position"), Value(Vector3(90, 90, 40)));
        QCOMPARE(valueAt(level, "moby/13", "pvar").as<std::string>().size(), 64U);
        QCOMPARE(valueAt(level, "moby/13", "always_visible"), Value(true));
        const Snapshot first = withNewMoby(level, "1290");
        QCOMPARE(allRulesOf(first), "moby-no-pvar");
        QCOMPARE(std::ranges::count(storedMobysOf(savedBytes(first)).mobys, 1290,
                                    [](const auto& moby) { return moby.second.classNumber; }),
                 1);
        VERIFY_CONTAINS(test::errorOf([&] { withNewMoby(level, "9"); }), "no moby class 9");
    }

    void aDeletedMobyComesBackWithItsLinks_data() { addPopulatedRows(); }
    void aDeletedMobyComesBackWithItsLinks() {
        const Snapshot level = populatedLevel();
        for (const Handle moby : everyOne(level, "moby")) {
            const Snapshot back =
                edited(edited(level, Delete{{moby}}), Insert{moby.kind, level->pack(moby), moby});
            QVERIFY(back->changedSince(*level).empty());
            QVERIFY(savedBytes(back) == savedBytes(level));
        }
    }

    void wordsAreSetInThreeForms() {
        Snapshot level = openPopulated("populated_rac1.wad");
        level = withValue(withValue(withValue(level, "moby/2", "words.0", "-2"), "moby/2", "words.4", "1.5"),
                          "moby/2", "words.8", "0xA1B2");
        QCOMPARE(valueAt(savedAndOpened(level), "moby/2", "pvar").as<std::string>().substr(0, 24),
                 "feffffff0000c03fb2a10000");
        VERIFY_CONTAINS(test::errorOf([&] { withValue(level, "moby/2", "words.2", "1"); }),
                        "offsets 0, 4, 8");
        VERIFY_CONTAINS(test::errorOf([&] { withValue(level, "moby/2", "words.0", "crate"); }),
                        "not an integer");
        VERIFY_CONTAINS(test::errorOf([&] { withValue(level, "moby/2", "links.16", "tie/1"); }),
                        "names a moby");
        VERIFY_CONTAINS(test::errorOf([&] { withValue(level, "moby/2", "pvar", "00ff"); }), "32");
    }

    void movingARootedMobyAndBreakingALinkAreWarnedOf() {
        const Snapshot level = openPopulated("populated_rac1.wad");
        QCOMPARE(allRulesOf(edited(level, moveBy(findObject(*level, "moby/4"), 0, 0, 2))), "moby-rooted");
        QCOMPARE(allRulesOf(edited(level, moveBy(findObject(*level, "moby/3"), 0, 0, 2))), "");
        QCOMPARE(allRulesOf(without(level, "moby/2")), "link-lost");
    }

    void noStartAndASecondOneAreWarnedOf() {
        const Snapshot level = openPopulated("populated_rac1.wad");
        QCOMPARE(allRulesOf(without(level, "moby/0")), "player-start");
        QCOMPARE(allRulesOf(withNewMoby(level, "0")), "player-start");
        QCOMPARE(allRulesOf(without(withNewMoby(level, "0"), "moby/0")), "");
        VERIFY_CONTAINS(test::errorOf([&] { withValue(level, "moby/0", "scale", -1); }), "scale must be");
    }

    void theLimitOfUidsIsNamed() {
        Snapshot level = openPopulated("populated_rac1.wad");
        VERIFY_CONTAINS(test::errorOf([&] {
                            for (int round = 0; round < 8; ++round) {
                                level = edited(level, Duplicate{everyOne(level, "moby"), {0.1, 0, 0}});
                            }
                        }),
                        "room for 2048 moby uids");
    }

    void damagedLinksKeepMobysFromBeingRenumbered() {
        Dissected file(test::contentOf(sample("populated_rac1.wad")));
        file.poke<std::int32_t>(Section::PvarLinks, 4, 0x10000);
        const Snapshot level = openBytes(file.assembled());
        QCOMPARE(allRulesOf(level), "section-damaged");
        QVERIFY(savedBytes(level) == file.assembled());
        VERIFY_CONTAINS(test::errorOf([&] { without(level, "moby/3"); }), "damaged section");
        const Dissected moved(savedBytes(edited(level, moveBy(findObject(*level, "moby/3"), 1))));
        QCOMPARE(loadUnchecked<std::int32_t>(&moved.gameplay[1][moved.offsetOf(1, Section::PvarLinks) + 4]),
                 0x10000);
    }

    void aMobyOfAnotherGameIsRefused() {
        const Snapshot source = openPopulated("populated_rac3.wad");
        VERIFY_CONTAINS(test::errorOf([&] {
                            applyEdits(openPopulated("populated_rac1.wad"),
                                       source->copyEdits(everyOne(source, "moby")));
                        }),
                        "another game");
    }
};

} // namespace

TRESTLE_SUITE(MobyEditsTest)

} // namespace trestle::ratchet

#include "moby_edits_test.moc"
