#pragma once

#include "core/editing/query.h"

#include <QAbstractItemModel>
#include <QItemSelection>

namespace trestle::ui {

/// Two levels: a group for each class, or for each kind that has no classes, and the objects in it.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    /// Returns whether the rows have changed. Throws an Error, and keeps the old snapshot, if the query does
    /// not suit the level.
    bool show(const Snapshot& snapshot, const Query& query);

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
    struct Group {
        std::uint32_t kind = 0;
        /// Null in the group of a kind.
        Handle placedClass;
        std::vector<Handle> members;

        bool operator==(const Group&) const = default;
    };

    static std::vector<Group> groupsOf(const Document& document, const Query& query);

    Snapshot snapshot_;
    std::vector<Group> groups_;
};

} // namespace trestle::ui
