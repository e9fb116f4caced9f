#include "ui/actions/command_search.h"

#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QCoreApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>

namespace trestle::ui {
namespace {

class CommandSearch : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(CommandSearch)

public:
    CommandSearch(QWidget* parent, const ActionTable& actions)
        : QDialog(parent), actions_(actions),
          list_(new TextTable(tr("Commands"), tr("Enter runs the selected command"))) {
        setWindowTitle(tr("Find a Command"));
        auto* field =
            described(new QLineEdit, tr("Command"), tr("Words from a command's name or description"));
        field->setPlaceholderText(tr("Type a command"));
        auto* column = new QVBoxLayout(this);
        column->addWidget(field);
        column->addWidget(list_);
        resize(620, 380);
        connect(field, &QLineEdit::textChanged, this, &CommandSearch::narrow);
        connect(field, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &TextTable::rowChosen, this, &QDialog::accept);
        narrow({});
    }

    QAction* chosen() const {
        const std::vector<std::size_t> rows = list_->selectedRows();
        return rows.empty() ? nullptr : matches_[rows.front()].action;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
        if (step != 0 && !matches_.empty()) {
            list_->showCurrentRow(
                std::clamp<int>(list_->currentIndex().row() + step, 0, matches_.size() - 1));
        } else {
            QDialog::keyPressEvent(event);
        }
    }

private:
    void narrow(const QString& typed) {
        const auto hasAll = [words = typed.split(' ', Qt::SkipEmptyParts)](const QString& text) {
            return std::ranges::all_of(words, [&](const QString& word) {
                return (" " + text).contains(" " + word, Qt::CaseInsensitive);
            });
        };
        const auto nameOf = [](const ActionTable::Entry& entry) {
            return entry.menu + " › " + plainActionText(entry.action->text());
        };
        matches_.clear();
        std::ranges::copy_if(
            actions_.entries(), std::back_inserter(matches_), [&](const ActionTable::Entry& entry) {
                return entry.action->isEnabled() && hasAll(nameOf(entry) + " " + entry.action->statusTip());
            });
        std::stable_partition(matches_.begin(), matches_.end(),
                              [&](const ActionTable::Entry& entry) { return hasAll(nameOf(entry)); });
        list_->setContent({{tr("Command"), tr("Keys")},
                           matches_.size(),
                           [nameOf, rows = matches_](std::size_t row, int column) {
                               return column == 0
                                          ? nameOf(rows[row])
                                          : rows[row].action->shortcut().toString(QKeySequence::NativeText);
                           }});
        list_->showCurrentRow(0);
    }

    const ActionTable& actions_;
    TextTable* list_;
    std::vector<ActionTable::Entry> matches_;
};

} // namespace

void searchCommands(QWidget* parent, const ActionTable& actions) {
    CommandSearch search(parent, actions);
    if (search.exec() == QDialog::Accepted && search.chosen() != nullptr) {
        search.chosen()->trigger();
    }
}

} // namespace trestle::ui
