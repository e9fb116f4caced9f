#include "ui/properties/pairs_table.h"

#include "core/base/text.h"
#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QLineEdit>
#include <QToolButton>

#include <deque>
#include <map>
#include <set>

namespace trestle::ui {
namespace {

class PairsTable : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(PairsTable)

public:
    explicit PairsTable(SetElement set) : set_(std::move(set)) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(3);
        grid_->setSpacing(3);
        grid_->setColumnStretch(1, 1);
        column->addLayout(grid_);
        auto* adding = new QHBoxLayout;
        adding->addWidget(newKey_, 2);
        adding->addWidget(newValue_, 3);
        column->addLayout(adding);
        newKey_->setPlaceholderText(tr("New key"));
        newValue_->setPlaceholderText(tr("Value, then Enter"));
        connect(newKey_, &QLineEdit::returnPressed, newValue_, qOverload<>(&QWidget::setFocus));
        connect(newValue_, &QLineEdit::returnPressed, this, &PairsTable::addKey);
    }

    void showPairs(const std::vector<Value>& values) {
        const std::vector<SharedPair> pairs = sharedPairs(values, 300);
        while (rows_.size() < pairs.size()) {
            addRow();
        }
        for (std::size_t place = 0; place < rows_.size(); ++place) {
            Row& row = rows_[place];
            for (QWidget* part : std::array<QWidget*, 3>{row.label, row.field, row.remove}) {
                part->setVisible(place < pairs.size());
            }
            if (place < pairs.size()) {
                showPair(row, pairs[place], values.size());
            }
        }
    }

private:
    struct Row {
        QLabel* label;
        QLineEdit* field;
        QToolButton* remove;
        std::string key;
    };

    void addRow() {
        Row& row = rows_.emplace_back(Row{plainLabel(), new QLineEdit, new QToolButton});
        row.remove->setIcon(icon("close"));
        row.remove->setAutoRaise(true);
        const int place = static_cast<int>(rows_.size()) - 1;
        grid_->addWidget(row.label, place, 0);
        grid_->addWidget(row.field, place, 1);
        grid_->addWidget(row.remove, place, 2);
        setTabOrder(place > 0 ? static_cast<QWidget*>(rows_[place - 1].remove) : this, row.field);
        setTabOrder(row.field, row.remove);
        connect(row.field, &QLineEdit::editingFinished, this, [this, &row] {
            if (row.field->isModified()) {
                row.field->setModified(false);
                set_(std::string(row.key), row.field->text().toStdString());
            }
        });
        connect(row.remove, &QToolButton::clicked, this, [this, &row] { set_(std::string(row.key), {}); });
    }

    void showPair(Row& row, const SharedPair& pair, std::size_t objects) const {
        const QString key = qtText(pair.key);
        // The level can finish being checked while the user is typing.
        if (std::exchange(row.key, pair.key) == pair.key && row.field->hasFocus() &&
            row.field->isModified()) {
            return;
        }
        row.label->setText(fontMetrics().elidedText(key, Qt::ElideMiddle, 140));
        row.label->setToolTip(plainToolTip(key));
        described(row.field, tr("Value of %1").arg(key), key);
        described(row.remove, tr("Remove %1").arg(key), tr("Remove this key"));
        const bool isCommon = pair.value && pair.holders == objects;
        row.field->setText(isCommon ? qtText(pair.value.value_or("")) : QString());
        row.field->setCursorPosition(0);
        row.field->setPlaceholderText(isCommon ? QString()
                                      : pair.holders < objects
                                          ? tr("%1 of %2 have it").arg(pair.holders).arg(objects)
                                          : tr("mixed"));
    }

    void addKey() {
        const std::string key = newKey_->text().trimmed().toStdString();
        if (!key.empty() && set_(key, newValue_->text().toStdString()).isEmpty()) {
            newKey_->clear();
            newValue_->clear();
        }
        (newKey_->text().trimmed().isEmpty() ? newKey_ : newValue_)->setFocus();
    }

    SetElement set_;
    QGridLayout* grid_ = new QGridLayout;
    /// Their fields' handlers refer to them.
    std::deque<Row> rows_;
    QLineEdit* newKey_ = described(new QLineEdit, tr("New key"), tr("A key to add to the selection"));
    QLineEdit* newValue_ = described(new QLineEdit, tr("New value"), tr("Its value; Enter adds it"));
};

} // namespace

std::vector<SharedPair> sharedPairs(const std::vector<Value>& values, std::size_t limit) {
    std::vector<SharedPair> pairs;
    std::map<std::string, std::size_t> places;
    for (const Value& value : values) {
        std::set<std::string> seen;
        for (const Value& pair : value.as<List>()) {
            const auto& key = pair.as<Record>().front().value.as<std::string>();
            const auto& text = pair.as<Record>().back().value.as<std::string>();
            if (!seen.insert(lowerCase(key)).second) {
                continue;
            }
            const auto [place, isNew] = places.try_emplace(lowerCase(key), pairs.size());
            SharedPair& shared = isNew ? pairs.emplace_back(SharedPair{key, text}) : pairs[place->second];
            shared.value = shared.value == text ? shared.value : std::nullopt;
            ++shared.holders;
        }
    }
    pairs.resize(std::min(pairs.size(), limit));
    return pairs;
}

PropertyEditor makePairsTable(const Property& property, const SetElement& set) {
    auto* table = new PairsTable(set);
    table->setAccessibleName(propertyTitle(property));
    return {table, [table](const std::vector<Value>& values) { table->showPairs(values); }};
}

} // namespace trestle::ui
