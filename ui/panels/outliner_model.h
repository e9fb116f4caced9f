#pragma once

#include "core/editing/outline.h"
#include "ui/session.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QItemSelection>

#include <map>

namespace trestle::ui {

/// An outline as a tree: groups, their members, and the members that nest below those.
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
    /// The rows that have rows below them, each with a key that is the same in every snapshot and search.
    std::vector<std::pair<QModelIndex, std::pair<bool, Handle>>> branches() const;
    /// The row's object and all below it or, for a group, its members.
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
    /// A row with rows below it. The groups come first.
    struct Branch {
        int group = 0;
        QModelIndex index;
        /// Places among the group's members; empty for a group that lists them all.
        std::vector<int> rows = {};
    };

    void findBranches();
    /// Null for a row without rows below it.
    const Branch* branchAt(const QModelIndex& index) const;
    /// The group of a member's row, and its place in that.
    std::pair<int, int> memberAt(const QModelIndex& index) const;

    QVariant textAt(const QModelIndex& index) const;
    QVariant toolTipAt(const QModelIndex& index) const;
    QVariant iconAt(const QModelIndex& index) const;
    QString iconNameOf(std::uint32_t kind) const;

    const Session& session_;
    Snapshot snapshot_;
    std::vector<Outline::Group> groups_;
    std::vector<Branch> branches_;
    /// For the members of groups that nest: the row of each, and the branch that it is, if any.
    std::map<Handle, QModelIndex> nestedRows_;
    std::map<Handle, std::size_t> branchOf_;
    /// The kinds that have nodes in the scene.
    std::vector<bool> isDrawn_;
    /// By a group's row; counted when it is first painted.
    mutable std::map<int, Qt::CheckState> groupVisibility_;
    mutable std::map<QString, QIcon> icons_;
};

} // namespace trestle::ui
