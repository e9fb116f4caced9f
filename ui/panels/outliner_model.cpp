#include "ui/panels/outliner_model.h"

#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QGuiApplication>

namespace trestle::ui {

// An index's internal id is 0 for a group, and otherwise one more than the number of the branch above it.

OutlinerModel::OutlinerModel(const Session& session) : session_(session) {}

bool OutlinerModel::show(const Snapshot& snapshot, std::vector<Outline::Group> groups) {
    if (groups == groups_) {
        snapshot_ = snapshot;
        return false;
    }
    beginResetModel();
    snapshot_ = snapshot;
    groups_ = std::move(groups);
    findBranches();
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

void OutlinerModel::findBranches() {
    branches_.clear();
    nestedRows_.clear();
    branchOf_.clear();
    for (int group = 0; group < std::ssize(groups_); ++group) {
        branches_.push_back({group, createIndex(group, 0)});
    }
    for (int group = 0; group < std::ssize(groups_); ++group) {
        const std::vector<int>& depths = groups_[group].depths;
        std::vector<std::size_t> above{static_cast<std::size_t>(group)};
        for (int place = 0; place < std::ssize(depths); ++place) {
            above.resize(depths[place] + 1);
            std::vector<int>& rows = branches_[above.back()].rows;
            const Handle member = groups_[group].members[place];
            nestedRows_[member] = createIndex(static_cast<int>(rows.size()), 0, quintptr{above.back()} + 1);
            rows.push_back(place);
            if (place + 1 < std::ssize(depths) && depths[place + 1] > depths[place]) {
                above.push_back(branchOf_[member] = branches_.size());
                branches_.push_back({group, nestedRows_[member]});
            }
        }
    }
}

std::vector<std::pair<QModelIndex, std::pair<bool, Handle>>> OutlinerModel::branches() const {
    std::vector<std::pair<QModelIndex, std::pair<bool, Handle>>> listed;
    for (const Branch& branch : branches_) {
        const Handle object = objectAt(branch.index);
        listed.push_back(
            {branch.index, {bool(object), object ? object : Handle{groups_[branch.group].kind}}});
    }
    return listed;
}

const OutlinerModel::Branch* OutlinerModel::branchAt(const QModelIndex& index) const {
    if (index.internalId() == 0) {
        return &branches_[index.row()];
    }
    const auto found = branchOf_.find(objectAt(index));
    return found != branchOf_.end() ? &branches_[found->second] : nullptr;
}

std::pair<int, int> OutlinerModel::memberAt(const QModelIndex& index) const {
    const Branch& above = branches_[index.internalId() - 1];
    return {above.group, above.rows.empty() ? index.row() : above.rows[index.row()]};
}

std::span<const Handle> OutlinerModel::membersAt(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    if (index.internalId() == 0) {
        return groups_[index.row()].members;
    }
    const auto [group, place] = memberAt(index);
    const std::vector<int>& depths = groups_[group].depths;
    int end = place + 1;
    while (end < std::ssize(depths) && depths[end] > depths[place]) {
        ++end;
    }
    return std::span(groups_[group].members).subspan(place, end - place);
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
    if (index.internalId() == 0) {
        return groups_[index.row()].placedClass;
    }
    const auto [group, place] = memberAt(index);
    return groups_[group].members[place];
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
        for (auto first = groups_[place].depths.empty() ? members.begin() : members.end();
             (first = std::find_if(first, members.end(), isWanted)) != members.end();) {
            const auto end = std::find_if_not(first, members.end(), isWanted);
            const quintptr id = place + 1;
            selection.select(createIndex(first - members.begin(), 0, id),
                             createIndex(end - members.begin() - 1, Visibility, id));
            first = end;
        }
    }
    for (const Handle object : objects) {
        if (const auto row = nestedRows_.find(object); row != nestedRows_.end()) {
            selection.select(row->second,
                             createIndex(row->second.row(), Visibility, row->second.internalId()));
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
               ? createIndex(row, column,
                             quintptr(parent.isValid() ? branchAt(parent) - branches_.data() + 1 : 0))
               : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& index) const {
    return index.isValid() && index.internalId() != 0 ? branches_[index.internalId() - 1].index
                                                      : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(groups_.size());
    }
    const Branch* branch = parent.column() == 0 ? branchAt(parent) : nullptr;
    return branch == nullptr ? 0
                             : static_cast<int>(branch->rows.empty() ? groups_[branch->group].members.size()
                                                                     : branch->rows.size());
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
    flags.setFlag(Qt::ItemNeverHasChildren, index.isValid() && branchAt(index) == nullptr);
    return flags;
}

} // namespace trestle::ui
