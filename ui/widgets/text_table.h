#pragma once

#include "core/document/document.h"

#include <QTreeView>

namespace trestle::ui {

/// A read-only table that asks for a cell only when it is on screen, so that any number of rows is quick.
class TextTable : public QTreeView {
    Q_OBJECT

public:
    struct Content {
        QStringList headings;
        std::size_t rows = 0;
        /// Must own what it reads.
        std::function<QString(std::size_t row, int column)> cell;
        std::function<QIcon(std::size_t row)> icon;
    };

    TextTable(const QString& name, const QString& help);

    void setContent(Content content);
    /// Shown in place of no rows.
    void setEmptyText(const QString& text);
    std::vector<std::size_t> selectedRows() const;
    /// Without rowChosen().
    void showCurrentRow(std::size_t row);

signals:
    /// By a click or the keyboard.
    void rowChosen(std::size_t row);
    void selectionEdited();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    class Rows;

    Rows* rows_;
    QString emptyText_;
    bool quiet_ = false;
};

/// A dialog that offers the rows as levels to open.
std::optional<std::size_t> askForRow(QWidget* parent, const QString& title, const QString& heading,
                                     TextTable::Content content);

/// A List of Records as rows; any other value as one column.
TextTable::Content tableOfValue(const Snapshot& document, const Value& value);

} // namespace trestle::ui
