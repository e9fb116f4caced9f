#include "core/document/object_id.h"
#include "tests/ui/test_window.h"
#include "ui/panels/class_thumbnails.h"
#include "ui/panels/outliner_model.h"
#include "ui/widgets/notice_bar.h"

#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QStatusBar>
#include <QTreeView>

namespace trestle::test {
namespace {

constexpr const char* populatedSample = "ratchet/populated_rac1.wad";

void nameByKeys(TestWindow& test, const char* keys, const QString& name) {
    onNextDialog([name](QWidget& dialog) {
        QTest::keyClicks(dialog.focusWidget(), name);
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
    });
    test.press(keys);
    test.settle();
}

/// The IDs of the open menu's commands. It runs the one that is named, and closes the menu.
QStringList usePopupMenu(const QString& chosen = {}) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    if (menu == nullptr) {
        return {};
    }
    QStringList ids;
    for (const QAction* action : menu->actions()) {
        ids << action->objectName();
    }
    if (!chosen.isEmpty() && ids.contains(chosen)) {
        menu->setActiveAction(menu->actions().at(ids.indexOf(chosen)));
        QTest::keyClick(menu, Qt::Key_Return);
    } else {
        menu->close();
    }
    return ids;
}

void askForRowMenu(QAbstractItemView* view, const QModelIndex& index) {
    view->scrollTo(index);
    const QPoint place = view->visualRect(index).center();
    QContextMenuEvent event(QContextMenuEvent::Mouse, place, view->viewport()->mapToGlobal(place));
    QCoreApplication::sendEvent(view->viewport(), &event);
}

QStringList unfilteredClasses(const QListWidget* list) {
    QStringList texts;
    for (int row = 0; row < list->count(); ++row) {
        if (!list->isRowHidden(row)) {
            texts << list->item(row)->text();
        }
    }
    return texts;
}

} // namespace

class FindingTest : public QObject {
    Q_OBJECT

private slots:
    void namesAreShownSearchedAndKept() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/39"});
        nameByKeys(test, "F2", "<b>Gate");
        test.select({"tie/0"});
        nameByKeys(test, "Shift+F2", "Stone pillar");
        QCOMPARE(test.control<QLabel>("Selection")->text(), "tie/0 of class Stone pillar selected");
        QVERIFY(!test.window.isWindowModified());
        QVERIFY(savedBytes(test.document()) == contentOf(samplePath(courtSample)));

        test.window.files().reload();
        test.settle();
        auto* tree = test.control<QTreeView>("Objects");
        QCOMPARE(tree->model()->index(0, 0).data(), "Stone pillar");
        test.enter("Search", "gate");
        QCOMPARE(test.selectedIds(), QStringList{"tie/39"});
        QCOMPARE(tree->selectionModel()->selectedRows().value(0).data(), "<b>Gate");
        QCOMPARE(test.control<QLabel>("Selection")->text(), "<b>Gate (tie/39) selected");
        test.enter("Search", "PILLAR draw_distance>300");
        QVERIFY(test.selectedIds().size() > 1);
        QCOMPARE(test.editor().selection(), Query("class=259 draw_distance>300").matches(test.document()));
    }

    void namesFollowSaveAs() {
        TestWindow test(samplePath(valleySample));
        test.editor().reveal(findObject(test.document(), "tricoll/5/triangle/0"));
        nameByKeys(test, "F2", "Ramp");
        test.window.session().perform("Delete", {Delete{findAll(test.document(), {"tricoll/0"})}});
        QVERIFY(test.window.files().saveTo(test.scratch.path("copy.bsp"), {}));
        test.window.files().reload();
        QCOMPARE(test.window.session().nameOf(findObject(test.document(), "tricoll/4")), "Ramp");
    }

    void aNewerFileOfNamesIsReportedAndKept() {
        TestWindow test(samplePath(courtSample));
        const std::string_view newer = R"({"version": 2})";
        const Path side = test.scratch.write("rac1_level.wad.trestle-names", asBytes(newer));
        test.window.files().reload();
        const auto* bar = test.window.findChild<ui::NoticeBar*>();
        QVERIFY(bar->isVisible());
        VERIFY_CONTAINS(bar->text(), "trestle-names: has version 2");
        test.select({"tie/0"});
        nameByKeys(test, "F2", "Gate");
        VERIFY_CONTAINS(bar->text(), "The name was not stored");
        QCOMPARE(test.window.session().nameOf(test.editor().selection().front()), "Gate");
        QCOMPARE(asText(contentOf(side)), newer);
    }

    void classesAreFilteredHighlightedAndPlaced() {
        TestWindow test(samplePath(courtSample));
        const auto* list = test.control<QListWidget>("Classes");
        test.clickRow("Classes", 1);
        const Handle chosen = findObject(test.document(), "tie-class/483");
        QCOMPARE(test.editor().stage().settings.highlightedClass, chosen);
        nameByKeys(test, "F2", "Arch");
        test.enter("Filter classes", "arc");
        QCOMPARE(unfilteredClasses(list).size(), 1);
        QVERIFY(unfilteredClasses(list).front().startsWith("Arch\n483"));
        test.enter("Filter classes", "259");
        QVERIFY(unfilteredClasses(list).value(0).startsWith("259"));
        test.control<QLineEdit>("Filter classes")->clear();
        QCOMPARE(unfilteredClasses(list).size(), list->count());

        test.control<QPushButton>("Place by Clicking")->click();
        QCOMPARE(test.window.session().tools().placedClass, chosen);
        test.clickRow("Classes", 0);
        QCOMPARE(test.window.session().tools().placedClass, findObject(test.document(), "tie-class/259"));
        test.select({"tie/0"});
        QVERIFY(!test.editor().stage().settings.highlightedClass);
        test.window.files().reload();
        QVERIFY(!test.window.session().tools().placedClass);
        QVERIFY(!test.control<QPushButton>("Place by Clicking")->isChecked());
    }

    void thumbnailsAreDrawnAsTheyComeIntoView() {
        TestWindow test({});
        auto* list = test.control<QListWidget>("Classes");
        list->setFixedSize(120, 100);
        test.window.files().load(test.scratch.copy(samplePath(courtSample)), {});
        test.reveal(list);
        ui::ClassThumbnails& thumbnails = ui::ClassThumbnails::of(test.window.session());
        const std::vector<Handle> classes = test.document().objects(findKind(test.document(), "tie-class"));
        QTRY_VERIFY_WITH_TIMEOUT(thumbnails.isDrawn(classes.front()), 60'000);
        test.settle();
        QVERIFY(!thumbnails.isDrawn(classes.back()));
        list->scrollToItem(list->item(static_cast<int>(classes.size()) - 1));
        const QImage blank = list->grab().toImage();
        QTRY_VERIFY_WITH_TIMEOUT(thumbnails.isDrawn(classes.back()), 60'000);
        QVERIFY(shareChanged(blank, list->grab().toImage()) > 0.01);
    }

    void theClassChooserHasPicturesAndNames() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        nameByKeys(test, "Shift+F2", "Pillar");
        const auto* box = test.control<QComboBox>("Class");
        QCOMPARE(box->currentText(), "Pillar (259)");
        QVERIFY(qAlpha(box->itemIcon(box->currentIndex()).pixmap(72).toImage().pixel(36, 36)) > 0);
    }

    void classViewOpensTheSelectedTiesClass() {
        TestWindow test(samplePath(courtSample));
        test.clickRow("Classes", 1);
        test.select({"tie/0"});
        test.control<QPushButton>("Class View…")->click();
        QCOMPARE(test.control<QLabel>("LOD 0")->window()->windowTitle(), "tie-class/259");
        QCOMPARE(test.selectedIds(), QStringList{"tie/0"});
    }

    void contextMenusSuitWhatWasClicked() {
        TestWindow test(samplePath(courtSample));
        const QPoint middle = test.window.viewport().mapToGlobal(test.window.viewport().rect().center());
        emit test.window.session().contextMenuRequested(middle);
        const QStringList onNothing = usePopupMenu();
        QVERIFY(onNothing.contains("view.frameAll") && !onNothing.contains("edit.delete"));

        auto* tree = test.control<QTreeView>("Objects");
        askForRowMenu(tree, tree->model()->index(2, 0, tree->model()->index(0, 0)));
        QCOMPARE(test.selectedIds(), QStringList{"tie/2"});
        QVERIFY(usePopupMenu("edit.delete").contains("edit.renameClass"));
        QCOMPARE(test.document().objects(0).size(), 39U);

        auto* classes = test.control<QAbstractItemView>("Classes");
        test.reveal(classes);
        askForRowMenu(classes, classes->model()->index(1, 0));
        const QStringList onClass = usePopupMenu("select.class");
        QVERIFY(onClass.contains("edit.rename") && !onClass.contains("edit.duplicate"));
        QCOMPARE(test.editor().selection(), Query("class=483").matches(test.document()));
    }

    void theOutlinerHidesObjectsAndGroups() {
        TestWindow test(samplePath(courtSample));
        auto* tree = test.control<QTreeView>("Objects");
        const auto* model = static_cast<ui::OutlinerModel*>(tree->model());
        const QModelIndex group = model->index(0, 0, {});
        const auto clickEye = [&](const QModelIndex& row) {
            QTest::mouseClick(tree->viewport(), Qt::LeftButton, {},
                              tree->visualRect(row.siblingAtColumn(ui::OutlinerModel::Visibility)).center());
        };
        QVERIFY(!group.data(Qt::DecorationRole).value<QIcon>().isNull());
        test.select({"tie/39", "tie/0"});
        clickEye(model->index(1, 0, group));
        QCOMPARE(test.editor().stage().hidden(), findAll(test.document(), {"tie/1"}));
        QCOMPARE(test.selectedIds(), (QStringList{"tie/39", "tie/0"}));
        QVERIFY(model->visibilityAt(group) == Qt::PartiallyChecked);
        const QImage shown = test.pixels();
        clickEye(group);
        QCOMPARE(test.editor().stage().hidden(), Query("class=259").matches(test.document()));
        QCOMPARE(test.selectedIds(), QStringList{"tie/39"});
        QVERIFY(shareChanged(shown, test.pixels()) > 0.002);
        clickEye(group);
        QVERIFY(test.editor().stage().hidden().empty());
        test.clickRow("Objects", 0);
        test.press("Space");
        QVERIFY(model->visibilityAt(group) == Qt::Unchecked);
        test.press("Ctrl+H");
        QVERIFY(model->visibilityAt(group) == Qt::Checked);
    }

    void listsKeepTheirNavigationKeys() {
        TestWindow test(samplePath(courtSample));
        test.select({"tie/0"});
        auto* tree = test.control<QTreeView>("Objects");
        const Vector3 eye = test.editor().camera.position + Vector3(5, 5, 5);
        test.editor().camera.position = eye;
        tree->setFocus();
        test.press("End");
        QCOMPARE(tree->currentIndex().row(), tree->model()->rowCount() - 1);
        QCOMPARE(test.selectedIds(), QStringList{"tie/0"});
        test.press("Home");
        QCOMPARE(test.selectedIds(), QStringList{"tie-class/259"});
        test.reveal(test.control<QListWidget>("Classes"));
        test.control<QListWidget>("Classes")->setFocus();
        test.press("End");
        test.press("Home");
        QCOMPARE(test.control<QListWidget>("Classes")->currentRow(), 0);
        QCOMPARE(test.editor().camera.position, eye);
        QVERIFY(!test.window.isWindowModified());
        test.window.viewport().setFocus();
        test.press("Home");
        QVERIFY(test.editor().camera.position != eye);
    }

    void theStatusBarCountsKindsAndForgetsErrors() {
        TestWindow test(samplePath(populatedSample));
        test.select({"shrub/0", "tie/0", "moby/0", "tie/1"});
        QCOMPARE(test.control<QLabel>("Selection")->text(), "2 ties, 1 shrub, 1 moby selected");
        QStatusBar* bar = test.window.statusBar();
        const QString refusal =
            test.window.session().perform("Delete", {Delete{findAll(test.document(), {"path/0"})}});
        QVERIFY(!refusal.isEmpty() && bar->currentMessage() == refusal && !bar->styleSheet().isEmpty());
        test.window.files().save();
        QVERIFY(!bar->currentMessage().isEmpty() && bar->styleSheet().isEmpty());
        emit test.window.session().announced(refusal, true);
        test.press("Ctrl+W");
        QVERIFY(!test.window.session().isOpen());
        QVERIFY(bar->currentMessage().isEmpty() && bar->styleSheet().isEmpty());
    }

    void compareMarksAdditionsWithALegend() {
        TestWindow test(samplePath(courtSample));
        ui::Session& session = test.window.session();
        test.window.actionTable().action("file.compareOpened")->trigger();
        session.perform("Edit", {Duplicate{findAll(test.document(), {"tie/0"}), {0, 0, 40}},
                                 SetProperty{findAll(test.document(), {"tie/1"}), "position.z", 60.0F},
                                 Delete{findAll(test.document(), {"tie/2"})}});
        test.settle();
        const Overlay marks = session.comparison().result()->ghosts;
        QCOMPARE(marks.legend.size(), 3U);
        QCOMPARE(marks.legend.back().text, "Added");
        QCOMPARE(marks.strokes.size(), 12U);
        Box marked;
        for (const Line& stroke : marks.strokes) {
            QVERIFY(stroke.color == marks.legend.back().color);
            marked.extend(stroke.from).extend(stroke.to);
        }
        QVERIFY(marked.contains(test.editor().stage().boundsOf(test.editor().selection()).center()));
        test.editor().goToStep(0);
        test.settle();
        QVERIFY(session.comparison().result()->ghosts.legend.empty());
    }

    void aLargeLevelShowsProgressUntilItsFirstFrame() {
        TestWindow test(samplePath(courtSample));
        const std::vector<Handle> ties = test.document().objects(0);
        std::vector<Edit> copies;
        for (int floor = 1; floor <= 25; ++floor) {
            copies.emplace_back(Duplicate{ties, {0, 0, 2.0 * floor}});
        }
        test.editor().collision = BakedCollision::Stays;
        QCOMPARE(test.window.session().perform("Copy", copies), "");
        QVERIFY(test.window.files().save());
        const auto* progress = test.control<QFrame>("Opening progress");
        test.window.files().reload();
        QVERIFY(progress->isVisible());
        VERIFY_CONTAINS(progress->findChild<QLabel*>()->text(), "rac1_level.wad");
        QVERIFY(shareDrawn(test.pixels()) > 0.05);
        QVERIFY(!progress->isVisible());
    }

    void theFileMenuHidesWhatTheLevelLacks() {
        TestWindow test(samplePath("ratchet/rac1_disc.iso"), 0);
        const ui::ActionTable& actions = test.window.actionTable();
        QVERIFY(actions.action("file.level")->isVisible() && actions.action("file.convert1")->isVisible());
        test.window.files().open(test.scratch.copy(samplePath(courtSample)), {});
        QVERIFY(!actions.action("file.level")->isVisible() && !actions.action("file.convert1")->isVisible());
        test.window.files().open(test.scratch.copy(samplePath(valleySample)), {});
        QVERIFY(!actions.action("edit.renameClass")->isVisible());
    }
};

TRESTLE_SUITE(FindingTest)

} // namespace trestle::test

#include "finding_test.moc"
