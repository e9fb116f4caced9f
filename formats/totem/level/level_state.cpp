#include "formats/totem/level/level_state.h"

#include "formats/totem/codec/limits.h"

namespace trestle::totem {

bool LevelState::Row::operator==(const Row& other) const {
    return (surface == other.surface || (surface && other.surface && surface->sameEdits(*other.surface))) &&
           (node == other.node || (node && other.node && *node == *other.node));
}

LevelState::LevelState(OpenedArchive opened)
    : opened_(std::make_shared<OpenedArchive>(std::move(opened))), stored_(opened_),
      catalog_(std::make_shared<const Catalog>(*opened_, opened_->assets)) {
    for (FileIndex file = 0; file < opened_->assets.size(); ++file) {
        rows_.add(uneditedRow(file));
    }
}

LevelState::Row LevelState::uneditedRow(FileIndex file) const {
    if (asset(file).as<SurfaceAsset>() != nullptr && opened_->isLoaded(file)) {
        return {std::make_shared<const SurfaceState>(catalog_->assets[file])};
    }
    return {};
}

void LevelState::setSurface(FileIndex file, SurfaceState surface) {
    rows_.change(file).surface = std::make_shared<const SurfaceState>(std::move(surface));
}

bool LevelState::isNode(FileIndex file) const {
    return file < fileCount() && asset(file).as<NodeRecord>() != nullptr && opened_->isLoaded(file);
}

NodeEdits LevelState::edits(FileIndex file) const {
    return rows_[file].node ? rows_[file].node->edits : NodeEdits{node(file).pose};
}

const Placement* LevelState::placement(FileIndex file) const {
    const auto& state = rows_[file].node;
    return state && state->placement ? &*state->placement : nullptr;
}

Affine LevelState::world(FileIndex file) const {
    const Placement* moved = placement(file);
    Affine matrix(moved != nullptr ? moved->world : node(file).world);
    matrix.makeAffine();
    return matrix;
}

bool LevelState::hasOwnMatrix(FileIndex file) const {
    const NodeEdits own = edits(file);
    return own.rebuilds || own.pose != node(file).pose;
}

Eigen::Affine3d LevelState::local(FileIndex file) const {
    return hasOwnMatrix(file) ? matrixOf(edits(file).pose, opened_->quaternionOrder)
                              : affineOf(node(file).local);
}

Eigen::Affine3d LevelState::parentWorld(FileIndex file) const {
    if (const auto parent = catalog_->links[file].parent) {
        return world(*parent).cast<double>();
    }
    // A parent in another archive shows in what lies between the two stored matrices.
    const Eigen::Affine3d implied = affineOf(node(file).world) * affineOf(node(file).local).inverse();
    return node(file).parent != 0 && withinLimits(implied.matrix()) ? implied : Eigen::Affine3d::Identity();
}

Placement LevelState::workOutPlacement(FileIndex file) const {
    const QuaternionOrder quaternions = opened_->quaternionOrder;
    Eigen::Matrix3d above = Eigen::Matrix3d::Identity();
    if (const auto parent = catalog_->links[file].parent) {
        const Placement* moved = placement(*parent);
        above = (moved != nullptr ? moved->rotation : node(*parent).worldRotation).cast<double>();
    } else if (node(file).parent != 0) {
        above = node(file).worldRotation.cast<double>() * turnOf(node(file).pose, quaternions).transpose();
    }
    Placement result{(parentWorld(file) * local(file)).matrix().cast<float>(),
                     (above * turnOf(edits(file).pose, quaternions)).cast<float>()};
    if (!withinLimits(result.world) || !withinLimits(result.rotation) ||
        !withinLimits(local(file).matrix())) {
        fail("node {} would be moved or scaled past {}", opened_->keys[file], maxCoordinate);
    }
    return result;
}

void LevelState::storeNode(FileIndex file, const NodeState& state) {
    const bool asStored = state == NodeState{{node(file).pose}};
    if (!asStored || rows_[file].node) {
        rows_.change(file).node = asStored ? nullptr : std::make_shared<const NodeState>(state);
    }
}

void LevelState::placeSubtree(FileIndex top) {
    for (std::vector<FileIndex> pending{top}; !pending.empty();) {
        const FileIndex file = pending.back();
        pending.pop_back();
        const Catalog::Links& links = catalog_->links[file];
        const bool moved = hasOwnMatrix(file) || (links.parent && placement(*links.parent) != nullptr);
        storeNode(file, {edits(file), moved ? std::optional(workOutPlacement(file)) : std::nullopt});
        pending.insert(pending.end(), links.children.begin(), links.children.end());
    }
}

void LevelState::setEdits(FileIndex file, const NodeEdits& changed) {
    if (changed == edits(file)) {
        return;
    }
    if (opened_->isImplied(file)) {
        fail("a loose surface has no node that could be saved; move its points instead");
    }
    if (catalog_->links[file].inLoop && changed.pose != node(file).pose) {
        fail("node {} is its own ancestor, so it cannot be transformed", opened_->keys[file]);
    }
    const Pose& pose = changed.pose;
    if (!withinLimits(pose.translation) || !withinLimits(pose.rotation) || !withinLimits(pose.scale)) {
        fail("node {} would be moved or scaled past {}", opened_->keys[file], maxCoordinate);
    }
    if (pose.scale != node(file).pose.scale && pose.scale.cwiseAbs().minCoeff() < 1 / maxCoordinate) {
        fail("a scale of zero would flatten node {}", opened_->keys[file]);
    }
    storeNode(file, {changed});
    placeSubtree(file);
}

void LevelState::setAsset(FileIndex file, AssetPointer replacement) {
    if (replacement != catalog_->assets[file]) {
        std::vector<AssetPointer> assets = catalog_->assets;
        assets[file] = std::move(replacement);
        catalog_ = std::make_shared<const Catalog>(*opened_, std::move(assets));
    }
    rows_.change(file) = uneditedRow(file);
    if (opened_->archive.entries[file].type == nodeType) {
        // The tree itself may be another now.
        placeAllNodes();
    }
}

void LevelState::placeAllNodes() {
    for (const FileIndex root : catalog_->nodes) {
        if (!catalog_->links[root].parent) {
            placeSubtree(root);
        }
    }
}

OpenedArchive& LevelState::openedToChange() {
    if (opened_.use_count() > 1) {
        opened_ = std::make_shared<OpenedArchive>(*opened_);
    }
    return *opened_;
}

void LevelState::putNodes(const std::vector<std::pair<FileIndex, NamedNode>>& nodes) {
    std::vector<AssetPointer> assets = catalog_->assets;
    for (const auto& [file, named] : nodes) {
        if (file == fileCount()) {
            if (file >= maxFiles) {
                fail("the archive would exceed the limit of {} files", maxFiles);
            }
            OpenedArchive& opened = openedToChange();
            opened.archive.entries.push_back({.type = nodeType, .chunk = noChunk});
            opened.assets.push_back(named.asset);
            opened.keys.emplace_back();
            assets.emplace_back();
            rows_.add({});
        }
        const bool isOtherName =
            !opened_->isLoaded(file) || opened_->archive.entries[file].name != named.name;
        if (const auto known = opened_->addedNames.find(file);
            isOtherName || named.names != (known != opened_->addedNames.end() ? known->second
                                                                              : std::vector<std::string>())) {
            nameFile(openedToChange(), file, named.name, named.subtype, named.names);
        }
        assets[file] = named.asset;
    }
    catalog_ = std::make_shared<const Catalog>(*opened_, std::move(assets));
    for (const auto& [file, named] : nodes) {
        rows_.change(file) = {};
        storeNode(file, {named.edits});
    }
    for (const auto& [file, named] : nodes) {
        const auto parent = catalog_->links[file].parent;
        if (!parent || std::ranges::count(nodes, *parent, &std::pair<FileIndex, NamedNode>::first) == 0) {
            placeSubtree(file);
        }
    }
}

void LevelState::removeNodes(const std::vector<FileIndex>& files) {
    for (const FileIndex file : files) {
        unnameFile(openedToChange(), file);
        rows_.change(file) = {};
    }
    catalog_ = std::make_shared<const Catalog>(*opened_, catalog_->assets);
}

} // namespace trestle::totem
