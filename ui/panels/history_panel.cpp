#include "core/editing/changes.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QCoreApplication>
#include <QHBoxLayout>

namespace trestle::ui {
namespace {

/// The undo steps, and beside them what differs from the file on disk.
class HistoryPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(HistoryPanel)

public:
    explicit HistoryPanel(Session& session) : session_(session) {
        setFocusProxy(steps_);
        table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        table_->setEmptyText(tr("No differences from the file on disk"));
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(2, 2, 4, 0);
        row->addWidget(steps_, 2);
        row->addWidget(table_, 3);
        row->addWidget(revert_, 0, Qt::AlignTop);
        comparing_.onFailure = [this](const QString& line) { emit session_.announced(line, true); };
        connect(&session, &Session::opened, this, [this] { showChanges({}); });
        for (const auto signal : {&Session::opened, &Session::edited, &Session::saved}) {
            connect(&session, signal, this, &HistoryPanel::refresh);
        }
        connect(
            steps_, &TextTable::rowChosen, this,
            [this](std::size_t step) { session_.editor().goToStep(step); }, Qt::QueuedConnection);
        connect(table_, &TextTable::selectionEdited, this, [this] {
            const std::vector<Handle> objects = chosenObjects();
            revert_->setEnabled(!objects.empty());
            if (!objects.empty()) {
                session_.editor().select(objects);
            }
        });
        connect(table_, &TextTable::activated, this, [this] { session_.frameSelection(); });
    }

private:
    void refresh() {
        comparing_.cancel();

        if (!session_.isOpen()) {
            return;
        }
        const History& history = session_.editor().history();
        QStringList names;
        for (const History::Step& step : history.steps()) {
            const QString name = step.command ? qtText(step.command->name) : tr("Opened");
            names << (step.snapshot == history.saved() ? tr("%1 (on disk)").arg(name) : name);
        }
        steps_->setContent({{tr("Step")}, history.steps().size(), [names](std::size_t row, int /*column*/) {
                                return names[row];
                            }});
        steps_->showCurrentRow(history.position());
        comparing_.start(
            [this, saved = history.saved(), current = history.current()](Progress& /*progress*/) {
                return [this, changes = changesBetween(*saved, *current)] { showChanges(changes); };
            });
    }

    void showChanges(const std::vector<Change>& changes) {
        changes_ = changes;
        table_->setContent(
            {{tr("Unsaved"), tr("Change")}, changes_.size(), [this](std::size_t row, int column) {
                 const Change& change = changes_[row];
                 if (column == 0) {
                     return change.object ? qtText(change.id) : tr("level");
                 }
                 if (change.type != Change::Type::Changed) {
                     return change.type == Change::Type::Added ? tr("added") : tr("removed");
                 }
                 return change.properties.empty()
                            ? tr("changed")
                            : qtText(fmt::format("{}", fmt::join(change.properties, ", ")));
             }});
    }

    std::vector<Handle> chosenObjects() const {
        std::vector<Handle> objects;
        for (const std::size_t row : table_->selectedRows()) {
            if (changes_[row].object) {
                objects.push_back(changes_[row].object);
            }
        }
        return objects;
    }

    void revert() {
        session_.attempt([this] {
            const History& history = session_.editor().history();
            session_.editor().perform({tr("Revert").toStdString(),
                                       editsToMatch(*history.current(), *history.saved(), chosenObjects())});
        });
    }

    Session& session_;
    std::vector<Change> changes_;
    TextTable* steps_ =
        new TextTable(tr("History"),
                      tr("Every step since the level was opened. Click a step to go back or forward to it."));
    TextTable* table_ = new TextTable(tr("Changes"), tr("What differs from the file on disk"));
    QPushButton* revert_ = makeButton(tr("Revert"), tr("Revert the selected objects to their state on disk"),
                                      this, [this] { revert(); });
    LatestJob comparing_;
};

} // namespace

QWidget* makeHistoryPanel(Session& session) {
    return new HistoryPanel(session);
}

} // namespace trestle::ui
