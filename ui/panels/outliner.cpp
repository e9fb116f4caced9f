#include "core/document/object_id.h"
#include "ui/panels/outliner_model.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>
#include <QVBoxLayout>

#include <set>

namespace trestle::ui {
namespace {

/// Its visibility switches, and the headings that cannot be selected, leave the selection alone.
class OutlinerTree : public QTreeView {
public:
    /// Returns whether the row has a switch.
    std::function<bool(const QModelIndex&)> switchVisibility;

protected:
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index,
                                                         const QEvent* event) const override {
        const QItemSelectionModel::SelectionFlags command = QTreeView::selectionCommand(index, event);
        const bool isHeading = index.isValid() && !index.flags().testFlag(Qt::ItemIsSelectable);
        return isHeading && command.testFlag(QItemSelectionModel::Clear) ? QItemSelectionModel::NoUpdate
                                                                         : command;
    }

    bool viewportEvent(QEvent* event) override {
        if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
            const auto* click = static_cast<QMouseEvent*>(event);
            const QModelIndex index = indexAt(click->pos());
            isSwitching_ = click->button() == Qt::LeftButton && index.column() == OutlinerModel::Visibility &&
                           switchVisibility(index);
            return isSwitching_ || QTreeView::viewportEvent(event);
        }
        if (event->type() == QEvent::MouseButtonRelease && std::exchange(isSwitching_, false)) {
            return true;
        }
        return (isSwitching_ && event->type() == QEvent::MouseMove) || QTreeView::viewportEvent(event);
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Space || event->modifiers() != Qt::NoModifier ||
            !switchVisibility(currentIndex())) {
            QTreeView::keyPressEvent(event);
        }
    }

private:
    bool isSwitching_ = false;
};

class Outliner : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(Outliner)

public:
    explicit Outliner(Session& session) : session_(session), model_(session) {
        search_->setPlaceholderText(tr("Search: a name, or property=value"));
        search_->setClearButtonEnabled(true);
        setFocusProxy(search_);
        verdict_->setContentsMargins(4, 0, 4, 0);
        verdict_->hide();
        tree_->setModel(&model_);
        tree_->setUniformRowHeights(true);
        tree_->setHeaderHidden(true);
        tree_->setIndentation(14);
        tree_->setFrameShape(QFrame::NoFrame);
        tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        tree_->setExpandsOnDoubleClick(false);
        tree_->setIconSize({16, 16});
        tree_->setContextMenuPolicy(Qt::CustomContextMenu);
        tree_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        tree_->switchVisibility = [this](const QModelIndex& index) { return switchVisibility(index); };
        tree_->header()->setStretchLastSection(false);
        tree_->header()->setMinimumSectionSize(1);
        tree_->header()->setSectionResizeMode(OutlinerModel::Caption, QHeaderView::Stretch);
        tree_->header()->setSectionResizeMode(OutlinerModel::Visibility, QHeaderView::Fixed);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2, 2, 2, 0);
        column->setSpacing(3);
        column->addWidget(search_);
        column->addWidget(verdict_);
        column->addWidget(tree_);

        connect(&session, &Session::opened, this, &Outliner::adoptLevel);
        connect(&session, &Session::edited, this, &Outliner::refresh);
        connect(&session, &Session::renamed, this, &Outliner::refresh);
        connect(&session, &Session::checked, this, [this] {
            // The check has decoded them.
            if (session_.isChecked() && session_.editor().outline().listSlowKinds()) {
                refresh();
            }
        });
        connect(&session, &Session::restaged, this, [this] {
            model_.followStage();
            tree_->viewport()->update();
        });
        connect(tree_, &QWidget::customContextMenuRequested, this, &Outliner::requestMenu);
        connect(&session, &Session::selected, this, &Outliner::showSelection);
        connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*before*/, QWidget* now) {
            if (now == search_ && session_.isOpen()) {
                session_.editor().outline().prepareSearch();
            }
        });
        connect(search_, &QLineEdit::textChanged, this, &Outliner::refresh);
        connect(search_, &QLineEdit::returnPressed, this, [this] {
            if (understood_ && !search_->text().trimmed().isEmpty()) {
                session_.editor().select(model_.members());
                tree_->setFocus();
            }
        });
        connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &Outliner::takeSelection);
        connect(tree_, &QTreeView::activated, this, [this] { session_.frameSelection(); });
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { fitColumns(); }

private:
    void fitColumns() {
        const bool nests =
            session_.isOpen() && std::ranges::any_of(session_.document().kinds(), &Kind::nests);
        tree_->setColumnWidth(OutlinerModel::Title,
                              std::clamp(width() - (nests ? 50 : 100), 100, nests ? 300 : 220));
        tree_->setColumnWidth(OutlinerModel::Visibility, 24);
    }

    bool switchVisibility(const QModelIndex& index) {
        const std::optional<Qt::CheckState> visibility = model_.visibilityAt(index);
        if (!visibility) {
            return false;
        }
        Editor& editor = session_.editor();
        const std::span<const Handle> members = model_.membersAt(index);
        const std::set<Handle> switched(members.begin(), members.end());
        std::vector<Handle> hidden = editor.stage().hidden();
        std::erase_if(hidden, [&](Handle object) { return switched.contains(object); });
        if (visibility != Qt::Unchecked) {
            hidden.insert(hidden.end(), members.begin(), members.end());
            // What cannot be seen must not be edited by accident.
            std::vector<Handle> selection = editor.selection();
            if (std::erase_if(selection, [&](Handle object) {
                    return switched.contains(ownerOf(editor.document(), object));
                }) > 0) {
                const QScopedValueRollback quiet(quiet_, true);
                editor.select(std::move(selection));
                markSelectedRows();
            }
        }
        editor.restage([&](Stage& stage) { stage.setHidden(std::move(hidden)); });
        return true;
    }

    void requestMenu(const QPoint& place) {
        const QModelIndex index = tree_->indexAt(place);
        if (const Handle object = model_.objectAt(index);
            object && !tree_->selectionModel()->isSelected(index)) {
            session_.editor().select({object});
        } else if (!object && index.isValid()) {
            // A heading stands for all below it.
            const std::span<const Handle> members = model_.membersAt(index);
            const QScopedValueRollback quiet(quiet_, true);
            session_.editor().select({members.begin(), members.end()});
            markSelectedRows();
        }
        emit session_.contextMenuRequested(tree_->viewport()->mapToGlobal(place));
    }

    void adoptLevel() {
        const QScopedValueRollback quiet(quiet_, true);
        model_.show(nullptr, {});
        search_->clear();
        refresh();
        tree_->expand(model_.index(0, 0, {}));
        // A small tree is shown whole.
        constexpr int wholeTreeLimit = 40;
        const auto branches = model_.branches();
        for (const auto& [index, key] : branches) {
            if (index.parent().isValid() &&
                (!index.parent().parent().isValid() || std::ssize(branches) < wholeTreeLimit)) {
                tree_->expand(index);
            }
        }
        fitColumns();
    }

    void refresh() {
        if (!session_.isOpen()) {
            return;
        }
        const QScopedValueRollback quiet(quiet_, true);
        const auto expanded = expandedBranches();
        const int scrolled = tree_->verticalScrollBar()->value();
        const bool searching = !search_->text().trimmed().isEmpty();
        Editor& editor = session_.editor();
        bool changed = false;
        try {
            changed = model_.show(
                editor.history().current(),
                editor.outline().matching(Query(search_->text().toStdString()), session_.names()));
            verdict_->setText(searching ? tr("%L1 found. Enter selects them.").arg(model_.members().size())
                                        : "");
            understood_ = true;
        } catch (const Error& error) {
            // A term that is still being typed leaves the rows as they are, if they are this snapshot's.
            if (model_.snapshot() != editor.history().current()) {
                changed = model_.show(editor.history().current(), editor.outline().groups());
            }
            verdict_->setText(qtText(error.what()));
            understood_ = false;
        }
        verdict_->setVisible(searching);
        tree_->viewport()->update();
        if (!changed) {
            return;
        }
        // Opening thousands of rows costs more than the search, and nobody reads them.
        constexpr int openedLimit = 400;
        for (int opened = 0; const auto& [group, key] : model_.branches()) {
            if (searching ? opened < openedLimit : expanded.contains(key)) {
                tree_->expand(group);
                opened += model_.rowCount(group);
            }
        }
        markSelectedRows();
        if (!searching) {
            tree_->doItemsLayout();
            tree_->verticalScrollBar()->setValue(scrolled);
        }
    }

    std::set<std::pair<bool, Handle>> expandedBranches() const {
        std::set<std::pair<bool, Handle>> keys;
        for (const auto& [index, key] : model_.branches()) {
            if (tree_->isExpanded(index)) {
                keys.insert(key);
            }
        }
        return keys;
    }

    void markSelectedRows() {
        tree_->selectionModel()->select(model_.rowsOf(session_.editor().selectedOwners()),
                                        QItemSelectionModel::ClearAndSelect);
    }

    void showSelection() {
        if (quiet_) {
            return;
        }
        const QScopedValueRollback quiet(quiet_, true);
        const std::vector<Handle> owners = session_.editor().selectedOwners();
        tree_->selectionModel()->select(model_.rowsOf(owners), QItemSelectionModel::ClearAndSelect);
        if (const QItemSelection last = owners.empty() ? QItemSelection() : model_.rowsOf({owners.back()});
            !last.isEmpty()) {
            tree_->selectionModel()->setCurrentIndex(last.front().topLeft(), QItemSelectionModel::NoUpdate);
            tree_->scrollTo(last.front().topLeft());
        }
    }

    void takeSelection() {
        if (quiet_) {
            return;
        }
        const QScopedValueRollback quiet(quiet_, true);
        std::vector<Handle> objects = model_.objectsIn(tree_->selectionModel()->selection());
        // A range of rows takes in the classes between them, which nobody means.
        const auto isClass = [this](Handle object) {
            return object && isClassKind(session_.document(), object.kind);
        };
        if (!std::ranges::all_of(objects, isClass)) {
            std::erase_if(objects, isClass);
        }
        std::stable_partition(
            objects.begin(), objects.end(),
            [current = model_.objectAt(tree_->currentIndex())](Handle object) { return object != current; });
        session_.editor().select(std::move(objects));
    }

    Session& session_;
    OutlinerModel model_;
    QLineEdit* search_ = described(new QLineEdit, tr("Search"),
                                   tr("Terms such as class=1042 draw_distance<100 position.z>30, or a word "
                                      "of a name. Enter selects the matches."));
    QLabel* verdict_ = hintLabel({});
    OutlinerTree* tree_ = described(new OutlinerTree, tr("Objects"),
                                    tr("Click selects; double-click or Enter frames; F2 names"));
    /// While one side of the selection follows the other.
    bool quiet_ = false;
    bool understood_ = true;
};

} // namespace

QWidget* makeOutliner(Session& session) {
    return new Outliner(session);
}

} // namespace trestle::ui
