#include "core/document/object_id.h"
#include "core/tools/selecting.h"
#include "tests/support/vpk_writer.h"
#include "tests/ui/test_window.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace trestle::test {
namespace {

Path hollowVpkIn(const Path& folder, const std::string& name) {
    return writeVpk(folder, name, mapFilesForVpk(samplePath("titanfall/external/hollow.bsp"), name));
}

} // namespace

/// Titanfall's archives, entities and lumps in the window.
class MapEditingTest : public QObject {
    Q_OBJECT

private slots:
    void aMapOfTheGamesFolderIsChosenAndSavedLoose() {
        TestWindow test({});
        hollowVpkIn(test.scratch.path("vpk"), "mp_one");
        const Path second = hollowVpkIn(test.scratch.path("vpk"), "mp_two");
        onNextDialog([](QWidget& dialog) {
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Down);
            static_cast<QDialog&>(dialog).accept();
        });
        QVERIFY(test.window.files().open(test.scratch.path(), {}));
        test.settle();
        QCOMPARE(test.window.session().file().path, second / "maps/mp_two.bsp");
        test.window.session().perform("Delete", {Delete{findAll(test.document(), {"tricoll/0"})}});
        onNextDialog([&](QWidget& dialog) {
            pressButtonWithText(dialog, "Loose");
            answerFileDialog(test.scratch.path("mp_two.bsp"));
        });
        QVERIFY(test.window.files().save());
        QVERIFY(fileExists(test.scratch.path("mp_two_spawn.ent")) && !test.window.isWindowModified());
    }

    void aVpkWithoutAMapIsBrowsed() {
        TestWindow test({});
        const Path path = writeVpk(test.scratch.path(), "a", {{"x/one.txt", {1}}, {"x/two.txt", {2, 2}}});
        createFolder(test.scratch.path("out"));
        onNextDialog([&](QWidget& dialog) {
            test.control<QLineEdit>("Filter files")->setText("TWO");
            answerFileDialog(test.scratch.path("out"));
            pressButtonWithText(dialog, "Unpack 1 file");
            static_cast<QDialog&>(dialog).reject();
        });
        QVERIFY(!test.window.files().open(path, {}));
        QCOMPARE(filesIn(test.scratch.path("out/x")), std::vector{test.scratch.path("out/x/two.txt")});
    }

    void anEntityIsAddedWhereTheClickIs() {
        TestWindow test(samplePath(valleySample));
        const Vector2 pixel =
            pixelOn(test.editor(), findObject(test.document(), "tricoll/17")).value().array().round();
        const Vector3 ground = pickAt(test.editor(), pixel).value().point;
        for (QAction* action : test.window.actionTable().findChildren<QAction*>()) {
            if (action->text() == "Add Entity…") {
                action->trigger();
            }
        }
        onNextDialog([&](QWidget& dialog) {
            test.control<QComboBox>("Classname")->setCurrentText("info_spawnpoint_titan");
            static_cast<QDialog&>(dialog).accept();
        });
        test.mouse(QTest::MouseClick, pixel);
        QTRY_VERIFY(test.window.isWindowModified());
        const std::string id = test.selectedIds().at(0).toStdString();
        QCOMPARE(propertyOf(test.document(), id, "classname"), Value("info_spawnpoint_titan"));
        QVERIFY((propertyOf(test.document(), id, "origin").as<Vector3>() - ground).norm() < 0.01F);
    }

    void theKeysOfSeveralEntitiesAreEditedTogether() {
        TestWindow test(samplePath(valleySample));
        test.select({"entity/1", "entity/2"});
        const auto holders = [&](const char* search) {
            return Query(search).matches(test.document()).size();
        };
        test.enter("New key", "radius");
        test.type("64");
        test.press("Return");
        QCOMPARE(holders("keys.radius=64"), 2U);
        test.settle();
        test.enter("Value of radius", "128");
        QCOMPARE(holders("keys.radius=128"), 2U);
        test.settle();
        QCOMPARE(test.control<QLineEdit>("Value of origin")->placeholderText(), "mixed");
        test.control<QToolButton>("Remove radius")->click();
        QCOMPARE(holders("keys~radius"), 0U);
    }

    void aLumpIsShownAsHexadecimal() {
        TestWindow test(samplePath(valleySample));
        test.clickRow("File records", 0);
        QString first;
        onNextDialog([&](QWidget& dialog) {
            first = test.control<QAbstractItemView>("Bytes")->model()->index(0, 1).data().toString();
            static_cast<QDialog&>(dialog).reject();
        });
        test.control<QPushButton>("View…")->click();
        QVERIFY(first.startsWith("7B 0A 22"));
    }
};

TRESTLE_SUITE(MapEditingTest)

} // namespace trestle::test

#include "map_editing_test.moc"
