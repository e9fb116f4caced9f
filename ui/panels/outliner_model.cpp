#include "ui/panels/outliner_model.h"

#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QGuiApplication>

namespace trestle::ui {

// An index's internal id is 0 for a group, and one more than its group's row for a member.

OutlinerModel::OutlinerModel(const Session& session) : session_(session) {}

bool OutlinerModel::show(const Snapshot& snapshot, std::vector<Outline::Group> groups) {
    if (groups == groups_) {
        snapshot_ = snapshot;
        return false;
    }
    beginResetModel();
    snapshot_ = snapshot;
    groups_ = std::move(groups);
    followStage();
    endResetModel();
    return true;
}

void OutlinerModel::followStage() {
    groupVisibility_.clear();
    if (!snapshot_) {
        return;
    }
    isDrawn_.assign(snapshot_->kinds().size(), false);
    for (const Node& node : session_.editor().stage().scene().nodes) {
        if (node.model && node.object) {
            isDrawn_[node.object.kind] = true;
        }
    }
}

Handle OutlinerModel::groupKey(int row) const {
    return groups_[row].placedClass ? groups_[row].placedClass : Handle{groups_[row].kind};
}

std::span<const Handle> OutlinerModel::membersAt(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    return index.internalId() == 0
               ? std::span(groups_[index.row()].members)
               : std::span(groups_[index.internalId() - 1].members).subspan(index.row(), 1);
}

std::optional<Qt::CheckState> OutlinerModel::visibilityAt(const QModelIndex& index) const {
    const std::span<const Handle> objects = membersAt(index);
    if (objects.empty() || !isDrawn_[objects.front().kind] || !session_.isOpen()) {
        return std::nullopt;
    }
    const std::vector<Handle>& hidden = session_.editor().stage().hidden();
    const auto count = [&] {
        const auto hiddenCount = std::ranges::count_if(
            objects, [&](Handle object) { return std::ranges::binary_search(hidden, object); });
        return hiddenCount == 0                     ? Qt::Checked
               : hiddenCount == std::ssize(objects) ? Qt::Unchecked
                                                    : Qt::PartiallyChecked;
    };
    if (index.internalId() != 0) {
        return count();
    }
    const auto [place, isNew] = groupVisibility_.try_emplace(index.row());
    if (isNew) {
        place->second = count();
    }
    return place->second;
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
            selection.select(createIndex(place, 0), createIndex(place, Visibility));
        }
        for (auto first = members.begin();
             (first = std::find_if(first, members.end(), isWanted)) != members.end();) {
            const auto end = std::find_if_not(first, members.end(), isWanted);
            const quintptr id = place + 1;
            selection.select(createIndex(first - members.begin(), 0, id),
                             createIndex(end - members.begin() - 1, Visibility, id));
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
    switch (role) {
    case Qt::DisplayRole:
        return textAt(index);
    case Qt::ToolTipRole:
        return toolTipAt(index);
    case Qt::DecorationRole:
        return iconAt(index);
    case Qt::ForegroundRole:
        return index.column() == Caption || visibilityAt(index) == Qt::Unchecked
                   ? QGuiApplication::palette().color(QPalette::PlaceholderText)
                   : QVariant();
    default:
        return {};
    }
}

QVariant OutlinerModel::textAt(const QModelIndex& index) const {
    const Handle object = objectAt(index);
    const QString name = session_.nameOf(object);
    if (index.column() == Title) {
        return !name.isEmpty() ? name
               : object        ? qtText(shortIdOf(*snapshot_, object))
                               : qtText(snapshot_->kinds()[groups_[index.row()].kind].title);
    }
    if (index.column() == Visibility) {
        return {};
    }
    if (index.internalId() == 0) {
        return QString("× %L1").arg(groups_[index.row()].members.size());
    }
    return qtText(name.isEmpty() ? snapshot_->caption(object) : shortIdOf(*snapshot_, object));
}

QVariant OutlinerModel::toolTipAt(const QModelIndex& index) const {
    if (index.column() == Visibility) {
        const std::optional<Qt::CheckState> visibility = visibilityAt(index);
        return !visibility                   ? QVariant()
               : visibility == Qt::Unchecked ? tr("Show in the viewport (Space)")
                                             : tr("Hide in the viewport (Space)");
    }
    const Handle object = objectAt(index);
    if (!object) {
        return {};
    }
    const QString name = session_.nameOf(object);
    return plainToolTip((name.isEmpty() ? name : name + ", ") +
                        qtText(idOf(*snapshot_, object) + ": " + snapshot_->caption(object)));
}

QVariant OutlinerModel::iconAt(const QModelIndex& index) const {
    QString name;
    if (index.column() == Title) {
        const Handle object = objectAt(index);
        name = session_.isOpen() && session_.editor().stage().isLocked(object)
                   ? "lock"
                   : iconNameOf(object ? object.kind : groups_[index.row()].kind);
    } else if (const auto visibility = index.column() == Visibility ? visibilityAt(index) : std::nullopt) {
        name = visibility == Qt::Checked     ? "eye-open"
               : visibility == Qt::Unchecked ? "eye-closed"
                                             : "eye-half";
    } else {
        return {};
    }
    QIcon& known = icons_[name];
    if (known.isNull()) {
        known = icon(name);
    }
    return known;
}

QString OutlinerModel::iconNameOf(std::uint32_t kind) const {
    const Kind& description = snapshot_->kinds()[kind];
    if (isClassKind(*snapshot_, kind)) {
        return "kind-class";
    }
    return description.classKind       ? "kind-placement"
           : description.hasInnerTree  ? "kind-tree"
           : description.transformable ? "kind-movable"
           : isDrawn_[kind]            ? "kind-fixed"
                                       : "kind-data";
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    Qt::ItemFlags flags = Qt::ItemIsEnabled;
    flags.setFlag(Qt::ItemIsSelectable, bool(objectAt(index)));
    flags.setFlag(Qt::ItemNeverHasChildren, index.internalId() != 0);
    return flags;
}

} // namespace trestle::ui
