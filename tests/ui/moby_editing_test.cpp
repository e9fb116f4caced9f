#include "core/base/text.h"
#include "core/document/object_id.h"
#include "tests/ui/test_window.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTableWidget>
#include <QToolButton>

namespace trestle::test {

/// Ratchet's gameplay, textures and classes in the window.
class MobyEditingTest : public QObject {
    Q_OBJECT

    const Path level_ = samplePath("ratchet/populated_rac1.wad");

    static void trigger(TestWindow& test, const char* id) { test.window.actionTable().action(id)->trigger(); }

private slots:
    void aLinkIsSetByPicking() {
        TestWindow test(level_);
        test.select({"moby/2"});
        test.settle();
        test.control<QToolButton>("Pick the target of the link at 16")->click();
        test.mouse(QTest::MouseClick, aimAt(test.editor(), "moby/6"));
        QTRY_COMPARE(test.control<QLineEdit>("Link at 16")->text(), "moby/6");
        QCOMPARE(test.selectedIds(), QStringList{"moby/2"});
        test.select({"moby/3"});
        test.settle();
        QCOMPARE(test.selectedIds(), QStringList{"moby/3"});
    }

    void aWordIsSetInTheFormOfItsColumn() {
        TestWindow test(level_);
        test.select({"moby/2"});
        test.settle();
        auto* words = test.control<QTableWidget>("Words");
        words->item(0, 1)->setText("2");
        words->item(1, 2)->setText("10");
        QCOMPARE(propertyOf(test.document(), "moby/2", "pvar").as<std::string>().substr(0, 16),
                 "0000004010000000");
        QCOMPARE(words->item(1, 0)->text(), "16");
        // 1 and 2 are also the keys of two tools.
        words->setFocus();
        words->setCurrentCell(2, 0);
        for (const char* key : {"1", "2", "5", "Return"}) {
            test.press(key);
        }
        QTRY_COMPARE(words->item(2, 2)->text(), "0x0000007D");
    }

    void aPointJoinsTheSelectedPathAndAVolumeNeedsNoDialog() {
        TestWindow test(level_);
        const Vector2 pixel = aimAt(test.editor(), "tie/0");
        const auto add = [&](const QString& text) {
            for (const ui::ActionTable::Entry& entry : test.window.actionTable().entries()) {
                if (entry.action->text() == text) {
                    entry.action->trigger();
                }
            }
            test.mouse(QTest::MouseClick, pixel);
        };
        for (const std::string path : {"path/0", "path/2"}) {
            const auto before = propertyOf(test.document(), path, "points").as<std::int64_t>();
            test.select({path});
            answerNextDialog(QDialogButtonBox::Ok);
            add("Add Point…");
            QTRY_COMPARE(propertyOf(test.document(), path, "points"), Value(before + 1));
        }
        add("Add Cuboid…");
        QTRY_COMPARE(test.selectedIds(), QStringList{"cuboid/4"});
    }

    void oneEnterAddsTheMobyThatWasTyped() {
        TestWindow test(level_);
        const Vector2 pixel = aimAt(test.editor(), "tie/0");
        trigger(test, "build.add1");
        onNextDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), "577");
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        test.mouse(QTest::MouseClick, pixel);
        QTRY_COMPARE(test.selectedIds(), QStringList{"moby/13"});
        QCOMPARE(propertyOf(test.document(), "moby/13", "class"), Value(577));
    }

    void aReplacedTextureIsSeenAtOnce() {
        TestWindow test(level_);
        const QImage before = test.pixels();
        QImage magenta(32, 32, QImage::Format_RGB32);
        magenta.fill(Qt::magenta);
        QVERIFY(magenta.save(QString::fromStdString(toText(test.scratch.path("paint.png")))));
        trigger(test, "edit.textures");
        auto* browser = test.window.findChild<QDialog*>("textureBrowser");
        browser->findChild<QLineEdit*>()->setText("terrain");
        answerFileDialog(test.scratch.path("paint.png"));
        pressButtonWithText(*browser, "Replace");
        browser->close();
        QCOMPARE(test.document().picture(findObject(test.document(), "texture/terrain.0"))->pixels.front(),
                 (Color{255, 0, 255}));
        QVERIFY(shareChanged(before, test.pixels()) > 0.02);
    }

    void aClassOfTheDiscsOtherLevelIsCopiedAndPlaced() {
        TestWindow test(samplePath("ratchet/rac1_disc.iso"), 0);
        const std::uint32_t kind = findKind(test.document(), "tie-class");
        const std::size_t before = test.document().objects(kind).size();
        onNextDialog([](QWidget& dialog) {
            auto* list = dialog.findChild<QListWidget*>();
            QTRY_VERIFY_WITH_TIMEOUT(list->count() > 0, 60000);
            list->setCurrentRow(0);
            pressButtonWithText(dialog, "Copy");
        });
        trigger(test, "edit.copyClasses");
        QCOMPARE(test.document().objects(kind).size(), before + 1);
        test.mouse(QTest::MouseClick, aimAt(test.editor(), "tie/0"));
        QCOMPARE(test.document().parent(test.editor().selection().back()),
                 test.document().objects(kind).back());
        trigger(test, "edit.undo");
        trigger(test, "edit.removeUnused");
        QVERIFY(test.document().objects(kind).size() <= before);
    }
};

TRESTLE_SUITE(MobyEditingTest)

} // namespace trestle::test

#include "moby_editing_test.moc"
