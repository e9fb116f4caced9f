#include "core/document/object_id.h"
#include "ui/panels/outliner_model.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>
#include <QVBoxLayout>

#include <set>

namespace trestle::ui {
namespace {

class Outliner : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(Outliner)

public:
    explicit Outliner(Session& session) : session_(session) {
        search_->setPlaceholderText(tr("Search: name=value, name<value"));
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

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2, 2, 2, 0);
        column->setSpacing(3);
        column->addWidget(search_);
        column->addWidget(verdict_);
        column->addWidget(tree_);

        connect(&session, &Session::opened, this, &Outliner::adoptLevel);
        connect(&session, &Session::edited, this, &Outliner::refresh);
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

private:
    void adoptLevel() {
        const QScopedValueRollback quiet(quiet_, true);
        model_.show(nullptr, {});
        search_->clear();
        refresh();
        tree_->expand(model_.index(0, 0, {}));
        tree_->resizeColumnToContents(0);
        tree_->setColumnWidth(0, std::clamp(tree_->columnWidth(0) + 12, 110, 190));
    }

    void refresh() {
        if (!session_.isOpen()) {
            return;
        }
        const QScopedValueRollback quiet(quiet_, true);
        const std::set<QString> expanded = expandedGroups();
        const int scrolled = tree_->verticalScrollBar()->value();
        const bool searching = !search_->text().trimmed().isEmpty();
        Editor& editor = session_.editor();
        bool changed = false;
        try {
            changed = model_.show(editor.history().current(),
                                  editor.outline().matching(Query(search_->text().toStdString())));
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
        for (int row = 0, opened = 0; row < model_.rowCount({}); ++row) {
            const QModelIndex group = model_.index(row, 0, {});
            if (searching ? opened < openedLimit : expanded.contains(group.data().toString())) {
                tree_->expand(group);
                opened += model_.rowCount(group);
            }
        }
        tree_->selectionModel()->select(model_.rowsOf(session_.editor().selectedOwners()),
                                        QItemSelectionModel::ClearAndSelect);
        if (!searching) {
            tree_->doItemsLayout();
            tree_->verticalScrollBar()->setValue(scrolled);
        }
    }

    std::set<QString> expandedGroups() const {
        std::set<QString> names;
        for (int row = 0; row < model_.rowCount({}); ++row) {
            if (const QModelIndex group = model_.index(row, 0, {}); tree_->isExpanded(group)) {
                names.insert(group.data().toString());
            }
        }
        return names;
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
    QTreeView* tree_ =
        described(new QTreeView, tr("Objects"), tr("Click selects; double-click or Enter frames"));
    /// While one side of the selection follows the other.
    bool quiet_ = false;
    bool understood_ = true;
};

} // namespace

QWidget* makeOutliner(Session& session) {
    return new Outliner(session);
}

} // namespace trestle::ui
