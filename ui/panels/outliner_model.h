#pragma once

#include "core/editing/outline.h"
#include "ui/session.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QItemSelection>

#include <map>

namespace trestle::ui {

/// An outline as a tree of two levels.
class OutlinerModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column { Title, Caption, Visibility, ColumnCount };

    explicit OutlinerModel(const Session& session);

    /// Returns whether the rows have changed.
    bool show(const Snapshot& snapshot, std::vector<Outline::Group> groups);

    /// Takes in what the stage now has and hides.
    void followStage();

    const Snapshot& snapshot() const { return snapshot_; }

    /// Null for the group of a kind.
    Handle objectAt(const QModelIndex& index) const;
    /// The same for a group in every snapshot and search.
    Handle groupKey(int row) const;
    /// The row's object or, for a group, its members.
    std::span<const Handle> membersAt(const QModelIndex& index) const;
    /// Checked if all of them are shown. Empty if they are nothing that is drawn.
    std::optional<Qt::CheckState> visibilityAt(const QModelIndex& index) const;
    /// Every object below the groups.
    std::vector<Handle> members() const;
    QItemSelection rowsOf(std::vector<Handle> objects) const;
    std::vector<Handle> objectsIn(const QItemSelection& selection) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    QVariant textAt(const QModelIndex& index) const;
    QVariant toolTipAt(const QModelIndex& index) const;
    QVariant iconAt(const QModelIndex& index) const;
    QString iconNameOf(std::uint32_t kind) const;

    const Session& session_;
    Snapshot snapshot_;
    std::vector<Outline::Group> groups_;
    /// The kinds that have nodes in the scene.
    std::vector<bool> isDrawn_;
    /// By a group's row; counted when it is first painted.
    mutable std::map<int, Qt::CheckState> groupVisibility_;
    mutable std::map<QString, QIcon> icons_;
};

} // namespace trestle::ui
