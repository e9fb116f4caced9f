#include "core/editing/command.h"
#include "core/editing/resources.h"
#include "tests/formats/ratchet/gameplay/populated.h"
#include "tests/formats/ratchet/import/shapes.h"
#include "tests/support/test_files.h"

namespace trestle::ratchet {
namespace {

using Pictures = std::map<std::string, std::vector<Color>>;

Pictures picturesOf(const Snapshot& level) {
    Pictures all;
    for (const Handle texture : everyOne(level, "texture")) {
        all[idOf(*level, texture)] = level->picture(texture)->pixels;
    }
    return all;
}

/// Of fewer than 256 colours, so that nothing is lost.
std::shared_ptr<const Image> stripesOf(int side) {
    return shapes::painted(side, side, [](int x, int y) {
        return Color{static_cast<std::uint8_t>(x % 16 * 16), static_cast<std::uint8_t>(y % 7 * 30), 9};
    });
}

Snapshot repainted(const Snapshot& level, std::string_view id, const Image& picture) {
    return edited(level, editToRepaint(*level, findObject(*level, id), picture));
}

/// Each class's pictures, whatever their numbers are.
std::map<std::string, std::vector<std::vector<Color>>> looksOf(const Snapshot& level) {
    std::map<std::string, std::vector<std::vector<Color>>> looks;
    for (const char* kind : {"tie-class", "shrub-class", "moby-class"}) {
        for (const Handle each : everyOne(level, kind)) {
            for (const Node node = level->classNode(each).value();
                 const Mesh& mesh : node.model->lods.front().meshes) {
                looks[idOf(*level, each)].push_back(mesh.material.texture ? mesh.material.texture->pixels
                                                                          : std::vector<Color>());
            }
        }
    }
    return looks;
}

/// Gives tie texture 1 a field of tie texture 0.
Snapshot withSharedFields(std::size_t offset, std::size_t size) {
    Dissected file(test::contentOf(sample("populated_rac1.wad")));
    const std::size_t table =
        loadUnchecked<std::uint32_t>(&file.index[static_cast<std::size_t>(CoreTable::TieTextures) + 4]);
    std::copy_n(&file.index[table + offset], size, &file.index[table + textureEntrySize + offset]);
    return openBytes(file.assembled());
}

class TextureEditsTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheReplacedTextureChanges_data() { addPopulatedRows(); }
    void onlyTheReplacedTextureChanges() {
        const Snapshot level = populatedLevel();
        for (const std::string id :
             {"texture/tie.0", "texture/terrain.0", "texture/shrub.0", "texture/moby.2"}) {
            const int own = level->picture(findObject(*level, id))->width;
            for (const int side : {own, 2 * own}) {
                Pictures expected = picturesOf(level);
                expected[id] = stripesOf(side)->pixels;
                const Snapshot changed = repainted(level, id, *stripesOf(side));
                const Snapshot saved = savedAndOpened(changed);
                QVERIFY2(picturesOf(changed) == expected && picturesOf(saved) == expected, id.c_str());
                QVERIFY(looksOf(saved) == looksOf(changed));
                QCOMPARE(faultsOf(saved), "");
                const OpenedLevel& before = stateOf(*level).opened();
                const OpenedLevel& after = stateOf(*saved).opened();
                QVERIFY(after.shownGameplay().bytes == before.shownGameplay().bytes);
                QVERIFY(side != own || after.core.bytes->size() == before.core.bytes->size());
            }
        }
    }

    void itsOwnPictureChangesNothing_data() { addPopulatedRows(); }
    void itsOwnPictureChangesNothing() {
        const Snapshot level = populatedLevel();
        const Image own = *level->picture(findObject(*level, "texture/tie.0"));
        QVERIFY(savedBytes(repainted(level, "texture/tie.0", own)) == savedBytes(level));
    }

    void theSceneShowsItAtOnce() {
        const Snapshot level = openPopulated("populated_rac1.wad");
        for (const char* id : {"texture/tie.0", "texture/terrain.0", "texture/shrub.0", "texture/moby.1"}) {
            Scene scene = sceneOf(*level);
            repainted(level, id, *stripesOf(32))->updateScene(scene, level.get());
            QVERIFY2(std::ranges::any_of(
                         scene.nodes,
                         [](const Node& node) {
                             return node.model &&
                                    std::ranges::any_of(
                                        node.model->lods.front().meshes, [](const Mesh& mesh) {
                                            return mesh.material.texture &&
                                                   mesh.material.texture->pixels == stripesOf(32)->pixels;
                                        });
                         }),
                     id);
        }
    }

    void aSharedPaletteIsLeftToTheOtherTexture() {
        const Snapshot level = withSharedFields(0x0A, 2);
        const auto picture = stripesOf(level->picture(findObject(*level, "texture/tie.0"))->width);
        Pictures expected = picturesOf(level);
        expected["texture/tie.0"] = picture->pixels;
        QVERIFY(picturesOf(savedAndOpened(repainted(level, "texture/tie.0", *picture))) == expected);
    }

    void entriesWithTheSamePixelsChangeTogether() {
        const Snapshot level = withSharedFields(0, textureEntrySize);
        QCOMPARE(valueAt(level, "texture/tie.0", "same_pixels"),
                 Value(List{findObject(*level, "texture/tie.1")}));
        for (const int side : {32, 64, 128}) {
            Pictures expected = picturesOf(level);
            expected["texture/tie.0"] = expected["texture/tie.1"] = stripesOf(side)->pixels;
            QVERIFY(picturesOf(savedAndOpened(repainted(level, "texture/tie.1", *stripesOf(side)))) ==
                    expected);
        }
    }

    void aTextureInUseIsNotDeleted() {
        const Snapshot level = openPopulated("populated_rac1.wad");
        QVERIFY(!usersOfTexture(*level, findObject(*level, "texture/tie.0")).empty());
        VERIFY_CONTAINS(test::errorOf([&] { without(level, "texture/tie.0"); }), "still used by tie class");
        VERIFY_CONTAINS(test::errorOf([&] { without(level, "texture/terrain.0"); }), "hold its number");
    }

    void removingWhatIsUnusedWinsMemory_data() { addPopulatedRows(); }
    void removingWhatIsUnusedWinsMemory() {
        Snapshot level = populatedLevel();
        for (const char* kind : {"tie", "shrub"}) {
            std::vector<Handle> placements = everyOne(level, kind);
            std::erase_if(placements, [&, kept = level->parent(placements.back())](Handle each) {
                return level->parent(each) == kept;
            });
            level = edited(level, Delete{placements});
        }
        const Snapshot pruned = applyEdits(level, editsToRemoveUnused(*level)).snapshot;
        const Snapshot saved = savedAndOpened(pruned);
        QCOMPARE(everyOne(saved, "tie-class").size(), 1U);
        QCOMPARE(everyOne(saved, "shrub-class").size(), 1U);
        QVERIFY(everyOne(saved, "texture").size() < everyOne(level, "texture").size());
        QVERIFY(picturesOf(saved) == picturesOf(pruned));
        for (const auto& [id, look] : looksOf(saved)) {
            QVERIFY2(look == looksOf(level).at(id), id.c_str());
        }
        QVERIFY(stateOf(*saved).opened().core.bytes->size() < stateOf(*level).opened().core.bytes->size());
        QVERIFY(editsToRemoveUnused(*saved).empty());
        QCOMPARE(faultsOf(saved), "");
    }
};

} // namespace

TRESTLE_SUITE(TextureEditsTest)

} // namespace trestle::ratchet

#include "texture_edits_test.moc"
