#include "core/document/object_id.h"
#include "ui/look/icons.h"
#include "ui/properties/pairs_table.h"
#include "ui/widgets/labels.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QLineEdit>
#include <QToolButton>

#include <deque>

namespace trestle::ui {
namespace {

class LinksTable : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LinksTable)

public:
    LinksTable(Session& session, std::string property, SetElement set)
        : session_(session), property_(std::move(property)), set_(std::move(set)) {
        grid_->setContentsMargins({});
        grid_->setSpacing(3);
        grid_->setColumnStretch(1, 1);
    }

    void showLinks(const std::vector<Value>& values) {
        const std::vector<SharedPair> links = sharedPairs(values, 100);
        while (rows_.size() < links.size()) {
            addRow();
        }
        for (std::size_t place = 0; place < rows_.size(); ++place) {
            Row& row = rows_[place];
            for (QWidget* part : std::array<QWidget*, 3>{row.label, row.field, row.pick}) {
                part->setVisible(place < links.size());
            }
            if (place < links.size() && !(row.field->hasFocus() && row.field->isModified())) {
                row.offset = links[place].key;
                const QString name = tr("Link at %1").arg(qtText(row.offset));
                row.label->setText(name);
                described(row.field, name, tr("The ID of the object that it names, or none"));
                described(row.pick, tr("Pick the target of the link at %1").arg(qtText(row.offset)),
                          tr("Then click the object to link to"));
                row.field->setText(qtText(links[place].value.value_or("")));
            }
        }
    }

private:
    struct Row {
        QLabel* label;
        QLineEdit* field;
        QToolButton* pick;
        std::string offset;
    };

    void addRow() {
        Row& row = rows_.emplace_back(Row{plainLabel(), new QLineEdit, new QToolButton});
        const int place = static_cast<int>(rows_.size()) - 1;
        row.label->setForegroundRole(QPalette::PlaceholderText);
        row.field->setPlaceholderText(tr("mixed"));
        row.pick->setIcon(icon("target"));
        row.pick->setAutoRaise(true);
        grid_->addWidget(row.label, place, 0);
        grid_->addWidget(row.field, place, 1);
        grid_->addWidget(row.pick, place, 2);
        connect(row.field, &QLineEdit::editingFinished, this, [this, &row] {
            if (row.field->isModified()) {
                row.field->setModified(false);
                set_(std::string(row.offset), row.field->text().toStdString());
            }
        });
        connect(row.pick, &QToolButton::clicked, this,
                [this, &row] { pickTarget(session_, property_ + "." + row.offset); });
    }

    /// The next object that is selected, in the viewport or in a list, becomes the target.
    static void pickTarget(Session& session, const std::string& name) {
        // It outlives this table, which the new selection may replace.
        constexpr const char* pickerName = "linkPicker";
        delete session.findChild<QObject*>(pickerName);
        auto* picker = new QObject(&session);
        picker->setObjectName(pickerName);
        const auto finish = [&session, picker, name, owners = session.editor().selection()] {
            const Handle target = session.hasSelection() ? session.editor().selection().back() : Handle();
            session.disconnect(picker);
            picker->deleteLater();
            session.editor().select(owners);
            if (!target) {
                emit session.announced(tr("The link is unchanged"), false);
            } else if (const std::string id = idOf(session.document(), target);
                       session.perform(tr("Link to %1").arg(qtText(id)), {SetProperty{owners, name, id}})
                           .isEmpty()) {
                emit session.announced(tr("Linked to %1").arg(qtText(id)), false);
            }
        };
        connect(&session, &Session::selected, picker, finish,
                static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        for (const auto signal : {&Session::opened, &Session::edited}) {
            connect(&session, signal, picker, [picker] { delete picker; });
        }
        emit session.focusReleased();
        emit session.announced(tr("Click the object to link to; Esc cancels"), false);
    }

    Session& session_;
    std::string property_;
    SetElement set_;
    QGridLayout* grid_ = new QGridLayout(this);
    /// Their fields' handlers refer to them.
    std::deque<Row> rows_;
};

} // namespace

PropertyEditor makeLinksTable(Session& session, const Property& property, const SetElement& set) {
    auto* table = new LinksTable(session, property.name, set);
    table->setAccessibleName(propertyTitle(property));
    return {table, [table](const std::vector<Value>& values) { table->showLinks(values); }};
}

} // namespace trestle::ui
