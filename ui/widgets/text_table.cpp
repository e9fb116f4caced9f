#include "ui/widgets/text_table.h"

#include "core/document/property_value.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>

namespace trestle::ui {

class TextTable::Rows : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(Content content) {
        beginResetModel();
        content_ = std::move(content);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(content_.rows);
    }
    int columnCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(content_.headings.size());
    }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        return role == Qt::DisplayRole ? content_.headings.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::DisplayRole || role == Qt::ToolTipRole) {
            const QString text = content_.cell(index.row(), index.column());
            return role == Qt::DisplayRole ? text : plainToolTip(text);
        }
        return role == Qt::DecorationRole && index.column() == 0 && content_.icon ? content_.icon(index.row())
                                                                                  : QVariant();
    }

private:
    Content content_;
};

TextTable::TextTable(const QString& name, const QString& help) : rows_(new Rows(this)) {
    described(this, name, help);
    QTreeView::setModel(rows_);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setFrameShape(NoFrame);
    header()->setResizeContentsPrecision(50);
    connect(this, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { emit rowChosen(index.row()); });
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& index) { emit rowChosen(index.row()); });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!quiet_) {
            emit selectionEdited();
        }
    });
}

void TextTable::setContent(Content content) {
    const auto columns = static_cast<int>(content.headings.size());
    setHeaderHidden(columns < 2 || content.rows == 0);
    rows_->reset(std::move(content));
    for (int column = 0; column + 1 < columns; ++column) {
        setColumnWidth(
            column,
            std::min(std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + 14, 480));
    }
    emit selectionEdited();
}

void TextTable::setEmptyText(const QString& text) {
    emptyText_ = text;
    viewport()->update();
}

std::vector<std::size_t> TextTable::selectedRows() const {
    std::vector<std::size_t> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows.push_back(row);
        }
    }
    return rows;
}

void TextTable::showCurrentRow(std::size_t row) {
    const QScopedValueRollback quiet(quiet_, true);
    setCurrentIndex(rows_->index(static_cast<int>(row), 0));
}

void TextTable::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         emptyText_);
    }
}

std::optional<std::size_t> askForRow(QWidget* parent, const QString& title, const QString& heading,
                                     TextTable::Content content) {
    FormDialog dialog(parent, title, QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* list = new TextTable(TextTable::tr("Levels"), TextTable::tr("The levels that can be opened"));
    list->setContent(std::move(content));
    list->showCurrentRow(0);
    QObject::connect(list, &TextTable::activated, &dialog, &QDialog::accept);
    dialog.form->addRow(plainLabel(heading));
    dialog.form->addRow(list);
    list->setFocus();
    dialog.resize(560, 420);
    return dialog.exec() == QDialog::Accepted ? std::optional<std::size_t>(list->currentIndex().row())
                                              : std::nullopt;
}

TextTable::Content tableOfValue(const Snapshot& document, const Value& value) {
    const List rows = value.getIf<List>() != nullptr ? value.as<List>() : List{value};
    QStringList headings;
    if (const auto* first = rows.empty() ? nullptr : rows.front().getIf<Record>()) {
        for (const Field& field : *first) {
            headings << qtText(field.name);
        }
    }
    return {headings.isEmpty() ? QStringList{""} : headings, rows.size(),
            [document, rows](std::size_t row, int column) {
                const auto* record = rows[row].getIf<Record>();
                if (record == nullptr) {
                    return qtText(valueText(*document, rows[row]));
                }
                return column < std::ssize(*record) ? qtText(valueText(*document, (*record)[column].value))
                                                    : QString();
            }};
}

} // namespace trestle::ui
