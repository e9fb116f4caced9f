#include "ui/panels/outliner_model.h"

#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "ui/widgets/labels.h"

#include <QGuiApplication>

namespace trestle::ui {

// An index's internal id is 0 for a group, and one more than its group's row for a member.

bool OutlinerModel::show(const Snapshot& snapshot, std::vector<Outline::Group> groups) {
    if (groups == groups_) {
        snapshot_ = snapshot;
        return false;
    }
    beginResetModel();
    snapshot_ = snapshot;
    groups_ = std::move(groups);
    endResetModel();
    return true;
}

Handle OutlinerModel::objectAt(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    return index.internalId() == 0 ? groups_[index.row()].placedClass
                                   : groups_[index.internalId() - 1].members[index.row()];
}

std::vector<Handle> OutlinerModel::members() const {
    std::vector<Handle> all;
    for (const Outline::Group& group : groups_) {
        all.insert(all.end(), group.members.begin(), group.members.end());
    }
    return all;
}

QItemSelection OutlinerModel::rowsOf(std::vector<Handle> objects) const {
    if (objects.empty()) {
        return {};
    }
    std::ranges::sort(objects);
    const auto isWanted = [&](Handle object) { return std::ranges::binary_search(objects, object); };
    QItemSelection selection;
    for (int place = 0; place < std::ssize(groups_); ++place) {
        const std::vector<Handle>& members = groups_[place].members;
        if (isWanted(groups_[place].placedClass)) {
            selection.select(createIndex(place, 0), createIndex(place, 1));
        }
        for (auto first = members.begin();
             (first = std::find_if(first, members.end(), isWanted)) != members.end();) {
            const auto end = std::find_if_not(first, members.end(), isWanted);
            const quintptr id = place + 1;
            selection.select(createIndex(first - members.begin(), 0, id),
                             createIndex(end - members.begin() - 1, 1, id));
            first = end;
        }
    }
    return selection;
}

std::vector<Handle> OutlinerModel::objectsIn(const QItemSelection& selection) const {
    std::vector<Handle> objects;
    for (const QItemSelectionRange& range : selection) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            objects.push_back(objectAt(index(row, 0, range.parent())));
        }
    }
    return objects;
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent)
               ? createIndex(row, column, quintptr(parent.isValid() ? parent.row() + 1 : 0))
               : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& index) const {
    return index.isValid() && index.internalId() != 0
               ? createIndex(static_cast<int>(index.internalId()) - 1, 0)
               : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(groups_.size());
    }
    return parent.internalId() == 0 && parent.column() == 0
               ? static_cast<int>(groups_[parent.row()].members.size())
               : 0;
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::ForegroundRole && index.column() == 1) {
        return QGuiApplication::palette().color(QPalette::PlaceholderText);
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    const Handle object = objectAt(index);
    if (role == Qt::ToolTipRole) {
        return object ? plainToolTip(qtText(idOf(*snapshot_, object) + ": " + snapshot_->caption(object)))
                      : QVariant();
    }
    if (index.column() == 0) {
        return qtText(object ? shortIdOf(*snapshot_, object)
                             : snapshot_->kinds()[groups_[index.row()].kind].title);
    }
    return index.internalId() == 0 ? QString("× %L1").arg(groups_[index.row()].members.size())
                                   : qtText(snapshot_->caption(object));
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    Qt::ItemFlags flags = Qt::ItemIsEnabled;
    flags.setFlag(Qt::ItemIsSelectable, bool(objectAt(index)));
    flags.setFlag(Qt::ItemNeverHasChildren, index.internalId() != 0);
    return flags;
}

} // namespace trestle::ui
