#include "ui/status_bar.h"

#include "core/document/object_id.h"
#include "ui/background_work.h"
#include "ui/settings.h"
#include "ui/viewport/level_overlays.h"
#include "ui/widgets/counted_text.h"
#include "ui/widgets/labels.h"

#include <map>

namespace trestle::ui {
namespace {

/// Shows the budget of the open level that is nearest its limit, and is hidden for a level that has none.
class BudgetLabel : public QLabel {
public:
    explicit BudgetLabel(Session& session) {
        setTextFormat(Qt::PlainText);
        setAccessibleName(Session::tr("Budget"));
        job_.onFailure = [this](const QString& /*line*/) { hide(); };
        connect(&session, &Session::opened, this, [this] {
            job_.cancel();
            hide();
        });
        // The check works out most of what a budget needs.
        connect(&session, &Session::checked, this, [this, &session] {
            job_.start([this, snapshot = session.editor().history().current()](Progress& progress) {
                return [this, budgets = snapshot->budgets(progress)] { showFullest(budgets); };
            });
        });
    }

private:
    static QString megabytes(std::int64_t bytes) {
        return QLocale().toString(static_cast<double>(std::abs(bytes)) / 1e6, 'f', 2);
    }

    void showFullest(const std::vector<Budget>& budgets) {
        setVisible(!budgets.empty());
        if (budgets.empty()) {
            return;
        }
        const Budget& budget = *std::ranges::max_element(budgets, {}, [](const Budget& some) {
            return static_cast<double>(some.used) /
                   static_cast<double>(std::max<std::int64_t>(some.limit, 1));
        });
        const bool isOver = budget.used > budget.limit;
        const QString amount = (budget.used <= -5000 ? "−" : "+") + megabytes(budget.used);
        setText((isOver ? Session::tr("%1: %2 of %3 MB, over budget") : Session::tr("%1: %2 of %3 MB"))
                    .arg(qtText(budget.title), amount, megabytes(budget.limit)));
        setToolTip(plainToolTip(Session::tr("%1 added. ").arg(countedText(budget.used, "byte")) +
                                qtText(budget.help)));
        setStyleSheet(isOver ? "QLabel { background: rgba(224, 80, 74, 110); padding: 0 8px; }" : "");
    }

    LatestJob job_;
};

/// "Gate (tie/12) of Tower", or "3 ties, 2 shrubs".
QString selectionByKind(const Session& session) {
    const Document& document = session.document();
    const std::vector<Handle>& selection = session.editor().selection();
    if (selection.size() == 1) {
        const Handle object = selection.front();
        const QString className =
            kindOf(document, object).classKind ? session.nameOf(document.parent(object)) : QString();
        return className.isEmpty() ? session.titleOf(object)
                                   : Session::tr("%1 of class %2").arg(session.titleOf(object), className);
    }
    std::map<std::uint32_t, std::size_t> counts;
    for (const Handle object : selection) {
        ++counts[object.kind];
    }
    QStringList parts;
    for (const auto& [kind, count] : counts) {
        parts << countedText(count, document.kinds()[kind].name);
    }
    return parts.join(", ");
}

QString noteOnLastEdit(const Session& session) {
    const History& history = session.editor().history();
    const History::Step& step = history.steps()[history.position()];
    const std::vector<Handle>& objects =
        step.selectionAfter.empty() ? step.selectionBefore : step.selectionAfter;
    return objects.empty() || history.position() == 0
               ? QString()
               : qtText(session.document().kinds()[objects.back().kind].editNote);
}

} // namespace

QStatusBar* makeStatusBar(Session& session, ViewportWidget& viewport) {
    auto* bar = new QStatusBar;
    QLabel* level = plainLabel();
    QLabel* selection = plainLabel();
    QLabel* occlusion = plainLabel();
    QLabel* budget = new BudgetLabel(session);
    QLabel* triangles = plainLabel();
    level->setMinimumWidth(1);
    selection->setMinimumWidth(1);
    selection->setAccessibleName(Session::tr("Selection"));
    occlusion->setAccessibleName(Session::tr("Occlusion"));
    triangles->setAccessibleName(Session::tr("Triangles drawn"));
    bar->addWidget(level);
    for (QLabel* label : {selection, occlusion, budget, triangles}) {
        label->setContentsMargins(8, 0, 8, 0);
        bar->addPermanentWidget(label);
    }
    budget->hide();
    QObject::connect(bar, &QStatusBar::messageChanged, bar, [bar] { bar->setStyleSheet({}); });
    QObject::connect(&session, &Session::announced, bar, [bar](const QString& text, bool isRefusal) {
        bar->showMessage(text, isRefusal ? 12000 : 6000);
        bar->setStyleSheet(isRefusal ? "QStatusBar { background: rgba(232, 177, 58, 90); }" : "");
    });
    const auto describe = [=, &session] {
        const bool isDemo =
            session.isOpen() && isSameFile(session.file().path.parent_path(), userFolder("demo"));
        level->setText(isDemo ? Session::tr("Synthetic demo, not from a game: %1").arg(session.title())
                              : session.title());
        QStringList parts;
        if (session.hasSelection()) {
            parts << Session::tr("%1 selected").arg(selectionByKind(session));
        }
        if (session.isOpen() && !session.editor().stage().hidden().empty()) {
            parts << Session::tr("%L1 hidden").arg(session.editor().stage().hidden().size());
        }
        selection->setText(parts.join("; "));
        triangles->setVisible(session.isOpen());
        occlusion->setVisible(session.isOpen() && session.editor().stage().settings.occlusionView);
    };
    for (const auto signal : {&Session::opened, &Session::edited, &Session::saved, &Session::selected,
                              &Session::restaged, &Session::renamed}) {
        QObject::connect(&session, signal, bar, describe);
    }
    QObject::connect(&session, &Session::opened, bar, &QStatusBar::clearMessage);
    QObject::connect(&session, &Session::edited, bar,
                     [bar, &session] { bar->showMessage(noteOnLastEdit(session), 12000); });
    QObject::connect(&viewport, &ViewportWidget::drawn, bar, [=, &session](const render::FrameStats& stats) {
        occlusion->setText(describeOcclusion(session));
        triangles->setText(countedText(stats.triangles, "triangle"));
    });
    return bar;
}

} // namespace trestle::ui
