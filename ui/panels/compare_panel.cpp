#include "core/document/property_value.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QVBoxLayout>

namespace trestle::ui {
namespace {

QString describeDifference(const Document& document, const Difference& difference) {
    constexpr std::size_t valuesShown = 6;
    constexpr int longestValue = 100;
    if (difference.type != Change::Type::Changed) {
        return difference.type == Change::Type::Added ? Session::tr("added") : Session::tr("removed");
    }
    QStringList parts;
    for (const Difference::ChangedValue& value :
         std::span(difference.values).first(std::min(valuesShown, difference.values.size()))) {
        const QString change =
            qtText(valueText(document, value.before) + " → " + valueText(document, value.after));
        parts << qtText(value.name) + (change.size() <= longestValue ? " " + change : "");
    }
    if (difference.values.size() > valuesShown) {
        parts << Session::tr("and %L1 more").arg(difference.values.size() - valuesShown);
    }
    return parts.join("; ");
}

} // namespace

QWidget* makeComparePanel(Session& session) {
    Comparison& comparison = session.comparison();
    auto* panel = new QWidget;
    auto* table = new TextTable(Session::tr("Differences"),
                                Session::tr("Click to select the object, or double-click to frame it"));
    QLabel* heading = plainLabel();
    heading->setMinimumWidth(1);
    QPushButton* stop = makeButton(Session::tr("Stop Comparing"), Session::tr("Remove the ghosts and marks"),
                                   panel, [&comparison] { comparison.start(nullptr, {}, nullptr); });
    const auto show = [=, &comparison] {
        const std::shared_ptr<const Comparison::Result> result = comparison.result();
        heading->setText(
            comparison.isOn()
                ? Session::tr("Since %1. Yellow is added, blue is moved or reshaped, and white is deleted.")
                      .arg(comparison.name())
                : "");
        stop->setVisible(comparison.isOn());
        table->setEmptyText(!comparison.isOn()
                                ? Session::tr("File › Compare With… lists what differs from another file")
                            : result->newer ? Session::tr("No differences")
                                            : Session::tr("Comparing…"));
        table->setContent({{Session::tr("Object"), Session::tr("Change")},
                           result->differences.size(),
                           [result](std::size_t row, int column) {
                               const Difference& difference = result->differences[row];
                               return column == 0 ? qtText(difference.id)
                                                  : describeDifference(*result->newer, difference);
                           }});
    };
    QObject::connect(&comparison, &Comparison::changed, panel, show);
    QObject::connect(table, &TextTable::rowChosen, panel, [&session, &comparison](std::size_t row) {
        const Difference& difference = comparison.result()->differences[row];
        session.editor().select({difference.newer});
        if (const Box ghost = comparison.boundsOfGhost(difference.older);
            !difference.newer && !ghost.isEmpty()) {
            session.changeCamera([&](Camera& camera) { camera.frame(ghost); });
        }
    });
    QObject::connect(table, &TextTable::activated, panel, [&session] {
        if (session.hasSelection()) {
            session.frameSelection();
        }
    });
    auto* row = new QHBoxLayout;
    row->addWidget(heading, 1);
    row->addWidget(stop);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(4, 2, 4, 0);
    column->addLayout(row);
    column->addWidget(table);
    panel->setFocusProxy(table);
    show();
    return panel;
}

} // namespace trestle::ui
