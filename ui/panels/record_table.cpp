#include "core/document/property_value.h"
#include "ui/panels/panels.h"
#include "ui/widgets/text_table.h"

namespace trestle::ui {

QWidget* makeRecordTable(Session& session) {
    auto* table = new TextTable(TextTable::tr("File records"),
                                TextTable::tr("The parts of the file, and where each was read from"));
    QObject::connect(&session, &Session::opened, table, [table, &session] {
        const Snapshot snapshot = session.isOpen() ? session.editor().history().current() : nullptr;
        List rows;
        for (std::uint32_t kind = 0; snapshot && kind < snapshot->kinds().size(); ++kind) {
            for (const Handle record :
                 snapshot->kinds()[kind].tabular ? snapshot->objects(kind) : std::vector<Handle>()) {
                rows.emplace_back(describeObject(*snapshot, record, false));
            }
        }
        table->setContent(tableOfValue(snapshot, rows));
    });
    return table;
}

} // namespace trestle::ui
