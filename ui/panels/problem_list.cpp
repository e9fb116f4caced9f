#include "core/document/short_id.h"
#include "core/editing/fixes.h"
#include "ui/look/icons.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QHBoxLayout>

namespace trestle::ui {
namespace {

/// What a click on it leads to.
Handle subjectOfProblem(const Document& document, const Problem& problem) {
    return document.contains(problem.part) ? problem.part : problem.object;
}

class ProblemList : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ProblemList)

public:
    explicit ProblemList(Session& session) : session_(session) {
        setFocusProxy(table_);
        auto* buttons = new QVBoxLayout;
        buttons->addWidget(fix_);
        buttons->addWidget(fixAll_);
        buttons->addWidget(holes_);
        buttons->addStretch();
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(2, 2, 4, 0);
        auto* column = new QVBoxLayout;
        column->setSpacing(2);
        column->addWidget(table_, 1);
        column->addWidget(detail_);
        table_->setMinimumHeight(fontMetrics().height() + 6);
        detail_->setWordWrap(true);
        detail_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        row->addLayout(column, 1);
        row->addLayout(buttons);
        connect(&session, &Session::opened, this, &ProblemList::refresh);
        connect(&session, &Session::checked, this, &ProblemList::refresh);
        connect(table_, &TextTable::selectionEdited, this, &ProblemList::offerFixes);
        connect(table_, &TextTable::rowChosen, this,
                [this](std::size_t chosen) { session_.showProblem(session_.problems()[chosen]); });
        connect(holes_, &QCheckBox::clicked, &session, &Session::setFindsHoles);
    }

private:
    void refresh() {
        const auto problems = std::make_shared<const std::vector<Problem>>(session_.problems());
        const Snapshot snapshot = session_.isOpen() ? session_.editor().history().current() : nullptr;
        holes_->setVisible(snapshot && snapshot->canFindHoles());
        holes_->setChecked(session_.findsHoles());
        table_->setEmptyText(session_.isChecked() ? tr("No problems found") : tr("Checking…"));
        table_->setContent(
            {{tr("Rule"), tr("Object"), tr("Problem")},
             problems->size(),
             [problems, snapshot](std::size_t row, int column) {
                 const Problem& problem = (*problems)[row];
                 const std::string object =
                     problem.object ? shortIdOf(*snapshot, subjectOfProblem(*snapshot, problem)) : "level";
                 return qtText(column == 0 ? problem.rule : column == 1 ? object : problem.message);
             },
             [problems, error = icon("error"), warning = icon("warning")](std::size_t row) {
                 return (*problems)[row].severity == Problem::Severity::Error ? error : warning;
             }});
        table_->setHeaderHidden(true);
        if (!problems->empty()) {
            table_->showCurrentRow(0);
        }
        offerFixes();
    }

    const Problem* chosen() const {
        const std::vector<std::size_t> rows = table_->selectedRows();
        return rows.empty() || rows.front() >= session_.problems().size()
                   ? nullptr
                   : &session_.problems()[rows.front()];
    }

    void offerFixes() {
        const QString fix = chosen() != nullptr ? qtText(chosen()->fix) : "";
        // A row cuts a long message off.
        detail_->setText(chosen() == nullptr
                             ? ""
                             : qtText(chosen()->message) + (fix.isEmpty() ? "." : tr(". Fix: %1.").arg(fix)));
        if (chosen() != nullptr && chosen()->object) {
            detail_->setText(tr("Click the row to see it: %1").arg(detail_->text()));
        }
        detail_->setVisible(chosen() != nullptr);
        fix_->setEnabled(!fix.isEmpty());
        fix_->setToolTip(plainToolTip(fix.isEmpty() ? tr("The selected problem has no fix") : fix));
        fixAll_->setEnabled(std::ranges::any_of(session_.problems(),
                                                [](const Problem& problem) { return !problem.fix.empty(); }));
    }

    void fixChosen() {
        const Problem problem = *chosen();
        if (session_.perform(qtText(problem.fix), {Fix{problem.rule, problem.object}}).isEmpty()) {
            emit session_.announced(tr("Fixed: %1").arg(qtText(problem.fix)), false);
        }
    }

    void fixAll() {
        session_.attempt([this] {
            const Snapshot snapshot = session_.editor().history().current();
            std::vector<Edit> edits;
            if (runWithProgress(window(), tr("Fixing"),
                                [&](Progress& progress) { edits = mendAll(snapshot, progress).edits; })) {
                session_.perform(tr("Fix all problems"), std::move(edits));
            }
        });
    }

    Session& session_;
    TextTable* table_ = new TextTable(
        tr("Problems"),
        tr("Problems that would affect the game. Click one to frame its object, node or triangle."));
    QCheckBox* holes_ = described(new QCheckBox(tr("Find holes")), tr("Find holes"),
                                  tr("Also list open edges and floors that face down"));
    QLabel* detail_ = plainLabel();
    QPushButton* fix_ = makeButton(tr("Fix"), tr("Fix the selected problem"), this, [this] { fixChosen(); });
    QPushButton* fixAll_ =
        makeButton(tr("Fix All"), tr("Fix every problem that has a fix"), this, [this] { fixAll(); });
};

} // namespace

QWidget* makeProblemList(Session& session) {
    return new ProblemList(session);
}

} // namespace trestle::ui
