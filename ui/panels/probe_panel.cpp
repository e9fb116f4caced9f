#include "core/document/property_value.h"
#include "core/document/short_id.h"
#include "ui/look/icons.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

namespace trestle::ui {
namespace {

/// The verdict first, then the way there.
std::vector<Trace::Step> probeRows(const Document& document, const Trace& trace) {
    std::vector<Trace::Step> rows;
    if (!trace.hole.empty()) {
        rows.push_back({trace.hit ? trace.hit->object : Handle(), trace.hole});
    }
    if (trace.hit) {
        const QString point = qtText(valueText(document, trace.hit->point));
        rows.push_back({trace.hit->face ? trace.hit->face : trace.hit->object,
                        TextTable::tr("Hit at %1, %2 units along the ray")
                            .arg(point)
                            .arg(trace.hit->distance)
                            .toStdString()});
    } else {
        rows.push_back({{}, TextTable::tr("The ray hits no collision from the front").toStdString()});
    }
    if (!trace.note.empty()) {
        rows.push_back({{}, trace.note});
    }
    for (const Trace::Hit& face : trace.backFaces) {
        rows.push_back({face.face ? face.face : face.object,
                        TextTable::tr("Passed through from behind, %1 units along the ray")
                            .arg(face.distance)
                            .toStdString()});
    }
    rows.insert(rows.end(), trace.steps.begin(), trace.steps.end());
    return rows;
}

} // namespace

QWidget* makeProbePanel(Session& session) {
    auto* table =
        new TextTable(TextTable::tr("Probe"),
                      TextTable::tr("The hit, and the cells and nodes that the game passes on the way"));
    table->setEmptyText(TextTable::tr("Press P, then click in the viewport to cast a ray"));
    const auto rows = std::make_shared<std::vector<Trace::Step>>();
    const auto refresh = [table, rows, &session] {
        const Snapshot snapshot = session.probe() ? session.editor().history().current() : nullptr;
        *rows = snapshot ? probeRows(*snapshot, *session.probe()) : std::vector<Trace::Step>();
        table->setContent({{TextTable::tr("Object"), TextTable::tr("Step")},
                           rows->size(),
                           [rows, snapshot](std::size_t row, int column) {
                               return qtText(column == 0 ? shortIdOf(*snapshot, (*rows)[row].object)
                                                         : (*rows)[row].text);
                           },
                           [hole = snapshot && !session.probe()->hole.empty()](std::size_t row) {
                               return hole && row == 0 ? icon("error") : QIcon();
                           }});
    };
    QObject::connect(&session, &Session::opened, table, refresh);
    QObject::connect(&session, &Session::probed, table, refresh);
    QObject::connect(table, &TextTable::rowChosen, table,
                     [rows, &session](std::size_t row) { session.editor().reveal((*rows)[row].object); });
    return table;
}

} // namespace trestle::ui
