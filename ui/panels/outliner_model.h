#pragma once

#include "core/editing/outline.h"

#include <QAbstractItemModel>
#include <QItemSelection>

namespace trestle::ui {

/// An outline as a tree of two levels.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Returns whether the rows have changed.
    bool show(const Snapshot& snapshot, std::vector<Outline::Group> groups);

    const Snapshot& snapshot() const { return snapshot_; }

    /// Null for the group of a kind.
    Handle objectAt(const QModelIndex& index) const;
    /// Every object below the groups.
    std::vector<Handle> members() const;
    QItemSelection rowsOf(std::vector<Handle> objects) const;
    std::vector<Handle> objectsIn(const QItemSelection& selection) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    Snapshot snapshot_;
    std::vector<Outline::Group> groups_;
};

} // namespace trestle::ui
