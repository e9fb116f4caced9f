#include "core/document/object_id.h"
#include "core/editing/query.h"
#include "tests/ui/test_window.h"
#include "ui/panels/class_thumbnails.h"
#include "ui/widgets/number_field.h"

#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSettings>
#include <QTreeWidget>

namespace trestle::test {

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void fieldsTakeSumsAndMarkTheRest() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        test.enter("Position x", "96+1,5*2");
        QCOMPARE(positionOf(test.document(), "tie/12").x(), 99.0F);
        for (const auto& [field, text] : {std::pair("Position y", "abc"), {"Scale z", "0"}}) {
            test.enter(field, text);
            QVERIFY(test.control<ui::NumberField>(field)->isMarked());
        }
        test.press("Esc");
        QCOMPARE(test.control<ui::NumberField>("Scale z")->text(), "1.15");
        QCOMPARE(test.editor().history().position(), 1U);
        test.press("Ctrl+Z");
        QCOMPARE(test.editor().history().position(), 0U);
    }

    void typingRunsOnThroughAVector() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        test.enter("Position x", "1");
        test.press("Tab");
        test.settle();
        test.type("2");
        test.press("Tab");
        test.type("3");
        test.settle();
        test.type("4");
        test.press("Return");
        QCOMPARE(positionOf(test.document(), "tie/12"), Vector3(1, 2, 34));
    }

    void manySelectedShowWhatDiffers() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0", "tie/9"});
        test.control<QLineEdit>("Position x")->setFocus();
        QCOMPARE(test.control<QLineEdit>("Position x")->text(), "106.461624");
        QCOMPARE(test.control<QLineEdit>("Position y")->placeholderText(), "mixed");
        const Vector3 before = positionOf(test.document(), "tie/9");
        test.enter("Position z", "40");
        QCOMPARE(positionOf(test.document(), "tie/9"), Vector3(before.x(), before.y(), 40));
        test.choose("Class", "2332");
        QCOMPARE(test.selectedIds(), (QStringList{"tie/38", "tie/39"}));
    }

    void outlinerSearchesAndSharesTheSelection() {
        TestWindow test(samplePath(courtSample));
        test.press("Ctrl+F");
        test.type("class=259 draw_distance>300");
        test.press("Return");
        QCOMPARE(test.editor().selection(), Query("class=259 draw_distance>300").matches(test.document()));
        QVERIFY(!test.editor().selection().empty());
        test.control<QLineEdit>("Search")->clear();
        test.select({"tie/39"});
        auto* tree = test.control<QTreeView>("Objects");
        QCOMPARE(tree->selectionModel()->selectedRows().value(0).data(), "tie/39");
        test.clickRow("Objects", 0);
        QCOMPARE(test.selectedIds(), QStringList{"tie-class/259"});
        test.enter("Far", "60");
        QCOMPARE(test.editor().stage().scene().nodes.front().lodDistances.value().farDistance, 60.0F);
    }

    void historyJumpsAndChangesRevert() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/12"});
        test.press("Ctrl+D");
        test.select({"tie/0"});
        test.press("Del");
        test.press("Alt+7");
        test.settle();
        QCOMPARE(test.control<QTreeView>("Changes")->model()->rowCount(), 2);
        test.clickRow("Changes", 0);
        test.control<QPushButton>("Revert")->click();
        test.settle();
        QCOMPARE(test.document().objects(0).size(), 41U);
        test.clickRow("History", 0);
        QVERIFY(!test.window.isWindowModified());
        QCOMPARE(test.control<QTreeView>("Changes")->model()->rowCount(), 0);
    }

    void classBrowserAndViewDrawTheClass() {
        TestWindow test(samplePath(courtSample));
        ui::ClassThumbnails& thumbnails = ui::ClassThumbnails::of(test.window.session());
        const Handle first = findObject(test.document(), "tie-class/259");
        test.reveal(test.control<QListWidget>("Classes"));
        QTRY_VERIFY_WITH_TIMEOUT(thumbnails.isDrawn(first), 60'000);
        QVERIFY(qAlpha(thumbnails.request(first).pixmap(72).toImage().pixel(36, 36)) > 0);
        test.select({"tie/0"});
        test.press("Ctrl+I");
        const QImage unmorphed = test.control<QLabel>("LOD 1")->pixmap().toImage();
        test.control<QAbstractButton>("Heat map")->click();
        const QImage heat = test.control<QLabel>("LOD 1")->pixmap().toImage();
        QVERIFY(shareChanged(unmorphed, heat) > 0.05);
        QCOMPARE(test.control<QTreeView>("Packets")->model()->rowCount(), 17 + 5 + 3);
        QCOMPARE(test.control<QListWidget>("Textures")->count(), 4);
    }

    void triangleLinksLeadIntoOtherHeaders() {
        TestWindow test(samplePath(valleySample));
        test.editor().reveal(findObject(test.document(), "tricoll/12/triangle/0"));
        test.settle();
        QVERIFY(test.control<QTreeWidget>("Nodes")->currentItem()->text(0).startsWith("triangle 0"));
        auto* bevels = test.control<QLabel>("Bevels");
        VERIFY_CONTAINS(bevels->text(), "<a href=\"0\">tricoll/13/triangle/54");
        emit bevels->linkActivated("0");
        test.settle();
        QCOMPARE(test.selectedIds(), QStringList{"tricoll/13"});
        auto* tree = test.control<QTreeWidget>("Nodes");
        const QImage triangleLit = test.pixels();
        tree->setCurrentItem(tree->topLevelItem(0)->child(0));
        QCOMPARE(idOf(test.document(), test.editor().inspected()), "tricoll/13/node/0");
        QVERIFY(shareChanged(triangleLit, test.pixels()) > 0.001);
    }

    void problemIsFramedAndFixed() {
        TestWindow test(samplePath("titanfall/fault_node_too_small.bsp"));
        const Vector3 eye = test.editor().camera.position;
        test.clickRow("Problems", 0);
        QCOMPARE(test.selectedIds(), QStringList{"tricoll/17"});
        QVERIFY(test.editor().camera.position != eye);
        test.control<QPushButton>("Fix")->click();
        test.settle();
        QCOMPARE(test.control<QTreeView>("Problems")->model()->rowCount(), 0);
    }

    void namesFromAFileStayText() {
        const Scratch scratch;
        Bytes map = contentOf(samplePath(valleySample));
        std::ranges::copy(std::string_view("<b>x</b>"),
                          map.begin() + asText(map).find("WORLD\\SAMPLE\\GLASS"));
        TestWindow test(scratch.write("markup.bsp", map));
        test.editor().reveal(findObject(test.document(), "tricoll/0/triangle/0"));
        test.settle();
        VERIFY_CONTAINS(test.control<QLabel>("Material")->text(), "&lt;b&gt;x");
    }

    void everyControlIsNamedAndTheWindowFits() {
        for (const auto& [sample, id] : {std::pair(courtSample, "tie/0"), {valleySample, "tricoll/12"}}) {
            TestWindow test(samplePath(sample));
            test.select({id});
            QCOMPARE(test.window.size(), QSize(1280, 720));
            for (const QWidget* widget : test.window.findChildren<QWidget*>()) {
                const bool isControl = widget->inherits("QPushButton") || widget->inherits("QCheckBox") ||
                                       widget->inherits("QSlider") || widget->inherits("QComboBox") ||
                                       widget->inherits("QLineEdit") || widget->inherits("QTreeView") ||
                                       widget->inherits("QListWidget");
                QVERIFY2(!isControl || (!widget->accessibleName().isEmpty() && !widget->toolTip().isEmpty() &&
                                        (widget->focusPolicy() & Qt::TabFocus) != 0),
                         widget->metaObject()->className());
            }
        }
    }

    void commandsAreFoundAndRebound() {
        QSettings().setValue("shortcuts/view.tint", "Ctrl+T");
        TestWindow test(samplePath(courtSample));
        QSettings().remove("shortcuts");
        test.press("Ctrl+T");
        QVERIFY(test.editor().stage().settings.tintByLod);
        onNextDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), "wiref");
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        test.press("Ctrl+Shift+P");
        QVERIFY(test.editor().stage().settings.wireframe);
    }

    void manualListsTheShortcuts() {
        TestWindow test({});
        const Bytes manual = contentOf(samplePath("../../docs/shortcuts.md"));
        QVERIFY2(QString::fromUtf8(asText(manual).data(), std::ssize(manual))
                     .endsWith(test.window.actionTable().shortcutTable()),
                 "run ./dev docs");
        QSet<QKeySequence> taken;
        for (const auto& entry : test.window.actionTable().entries()) {
            QVERIFY2(entry.action->shortcut().isEmpty() || !taken.contains(entry.action->shortcut()),
                     qPrintable(entry.spec.id));
            taken << entry.action->shortcut();
        }
    }
};

TRESTLE_SUITE(PanelsTest)

} // namespace trestle::test

#include "panels_test.moc"
