#pragma once

#include "core/base/shared_table.h"
#include "core/document/inspection.h"
#include "core/scene/scene.h"
#include "formats/titanfall/codec/brushes.h"
#include "formats/titanfall/codec/entities.h"
#include "formats/titanfall/codec/map_files.h"
#include "formats/titanfall/codec/meshes.h"
#include "formats/titanfall/codec/props.h"
#include "formats/titanfall/codec/textures.h"
#include "formats/titanfall/map/collision.h"
#include "formats/titanfall/map/entity_table.h"
#include "formats/titanfall/map/header.h"
#include "formats/titanfall/map/map_brush.h"

#include <set>

namespace trestle::titanfall {

class MapAssets;

struct MapEntity {
    Entity entity;
    /// "bsp" for lump 0.
    std::string partition;
};

/// A map as it was opened. Every snapshot shares it, and it never changes.
struct OpenedMap {
    explicit OpenedMap(MapFiles content);
    /// With other lumps than its files have.
    OpenedMap(Lumps replaced, MapFiles content);

    const Lumps& lumps() const { return collision->lumps; }
    /// Where the model's entity puts it. The world, and a model with no entity, stay where they are.
    const Affine& placementOf(std::optional<std::uint32_t> model) const;
    /// Whether the model's entity is a trigger, which is neither drawn nor solid.
    bool isTrigger(std::optional<std::uint32_t> model) const;
    /// False for a trigger's brush, and for one that the grid does not list, such as a light probe volume.
    bool isSolidBrush(std::size_t number) const;
    /// Of each header, in its model's space.
    const std::vector<Box>& headerBounds() const;
    /// For each entry of lump 0x03, whether a render vertex or more than one header uses it.
    const std::vector<bool>& sharedVertices() const;
    /// Whether an entry of the grid names a shape that exists. A kind that is not known may.
    bool hasShape(const Primitive& shape) const;
    /// Throws an Error if nothing can be added to the grid.
    void requireSoundGrid() const;

    MapFiles files;
    std::shared_ptr<const Collision> collision;
    SharedTable<Header> headers;
    std::vector<Texture> textures;
    std::vector<MeshRecord> meshes;
    std::vector<Brush> brushes;
    std::vector<Filing> brushFilings;
    StaticProps props;
    std::vector<MapEntity> entities;
    /// What was found wrong while the above were read.
    std::vector<Problem> problems;
    /// What every snapshot's entities start from.
    EntityTable entityTable;

    // Kept here for the scene and the checks, so that all snapshots share them.
    Lazy<std::vector<Node>> fixedNodes;
    Lazy<TriangleIndex> visibleSurface;
    Lazy<std::vector<Problem>> findings;
    Lazy<std::vector<Problem>> fixedProblems;
    /// `brushes` with their sides and filings, for MapState.
    SharedTable<MapBrush> brushRows;
    /// Grows with each loadAssets().
    Lazy<std::shared_ptr<MapAssets>> assets;

private:
    void addEntities(const std::string& partition, ByteView text);
    void readEntityFiles();

    std::map<std::uint32_t, Affine> placements_;
    Lazy<std::vector<Box>> headerBounds_;
    Lazy<std::vector<bool>> sharedVertices_;
    bool propsAreKnown_ = false;
    std::set<std::uint32_t> triggers_;
};

} // namespace trestle::titanfall
