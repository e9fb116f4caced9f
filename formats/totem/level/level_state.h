#pragma once

#include "core/objects/detail/record_table.h"
#include "formats/totem/level/catalog.h"
#include "formats/totem/level/surface_state.h"

namespace trestle::totem {

/// What has been done to a node itself.
struct NodeEdits {
    Pose pose;
    /// Its matrices are worked out from the pose, even if that is the stored one.
    bool rebuilds = false;
    /// Its own patch bounds are fitted again where they are stale.
    bool refits = false;

    bool operator==(const NodeEdits&) const = default;
};

/// Where a node is once it, or one above it, has moved.
struct Placement {
    Matrix4 world;
    Matrix3 rotation;

    bool operator==(const Placement&) const = default;
};

/// An archive with its edits: all of a snapshot but what is derived from it.
class LevelState {
public:
    explicit LevelState(OpenedArchive opened);

    const OpenedArchive& opened() const { return *opened_; }
    const Catalog& catalog() const { return *catalog_; }
    std::endian order() const { return opened_->archive.order; }
    std::size_t fileCount() const { return rows_.rowCount(); }
    const Asset& asset(FileIndex file) const { return *catalog_->assets[file]; }
    /// The record of that name, if it is there and of that type.
    template <typename T>
    const T* find(Id name) const {
        const auto file = opened_->find(name);
        return file ? asset(*file).as<T>() : nullptr;
    }

    bool isSurface(FileIndex file) const { return file < fileCount() && rows_[file].surface; }
    const SurfaceState& surface(FileIndex file) const { return *rows_[file].surface; }
    void setSurface(FileIndex file, SurfaceState surface);

    bool isNode(FileIndex file) const;
    /// Without the edits.
    const NodeRecord& node(FileIndex file) const { return *asset(file).as<NodeRecord>(); }
    NodeEdits edits(FileIndex file) const;
    /// Null while it is where the file has it.
    const Placement* placement(FileIndex file) const;
    Affine world(FileIndex file) const;
    Eigen::Affine3d local(FileIndex file) const;
    /// The space that its pose is in.
    Eigen::Affine3d parentWorld(FileIndex file) const;
    /// Its descendants follow.
    void setEdits(FileIndex file, const NodeEdits& changed);

    /// Drops the file's edits.
    void setAsset(FileIndex file, AssetPointer replacement);

    /// The files whose edits or placement differ; not those whose payload alone was replaced.
    std::vector<std::size_t> differences(const LevelState& other) const {
        return rows_.differences(other.rows_);
    }

    const std::shared_ptr<const Catalog>& sharedCatalog() const { return catalog_; }
    /// Before any node was added, renamed or removed.
    const OpenedArchive& asStored() const { return *stored_; }

    /// A node under a name of its own. `names` are those that it needs in the name file.
    struct NamedNode {
        Id name = 0;
        Id subtype = 0;
        std::vector<std::string> names;
        AssetPointer asset;
        NodeEdits edits;
    };
    /// Puts each in the place of a node, which may be a removed one, or at fileCount() after all files.
    void putNodes(const std::vector<std::pair<FileIndex, NamedNode>>& nodes);
    void removeNodes(const std::vector<FileIndex>& files);

private:
    struct NodeState {
        NodeEdits edits;
        std::optional<Placement> placement;

        bool operator==(const NodeState&) const = default;
    };

    struct Row {
        std::shared_ptr<const SurfaceState> surface;
        /// Null for a node that is as the file has it.
        std::shared_ptr<const NodeState> node;

        bool operator==(const Row& other) const;
    };

    Row uneditedRow(FileIndex file) const;
    bool hasOwnMatrix(FileIndex file) const;
    Placement workOutPlacement(FileIndex file) const;
    void storeNode(FileIndex file, const NodeState& state);
    void placeSubtree(FileIndex top);

    void placeAllNodes();
    /// This snapshot's own copy.
    OpenedArchive& openedToChange();

    std::shared_ptr<OpenedArchive> opened_;
    std::shared_ptr<const OpenedArchive> stored_;
    std::shared_ptr<const Catalog> catalog_;
    RecordTable<Row> rows_;
};

} // namespace trestle::totem
