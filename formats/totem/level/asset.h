#pragma once

#include "core/base/lazy.h"
#include "core/base/shared_table.h"
#include "formats/totem/codec/bitmap.h"
#include "formats/totem/codec/material.h"
#include "formats/totem/codec/mesh.h"
#include "formats/totem/codec/node.h"
#include "formats/totem/shape/topology.h"

#include <set>
#include <variant>

namespace trestle::totem {

/// What can be set on a patch.
struct PatchLook {
    std::array<Vector2, 4> texcoords;
    Id materialAnim = 0;

    bool operator==(const PatchLook&) const = default;
};

/// The part of a surface that edits change. Every number is finite, whatever the file holds.
struct SurfaceTables {
    SharedTable<Vector3> points;
    SharedTable<Vector3> normals;
    SharedTable<PatchLook> looks;
};

struct SurfaceAsset {
    explicit SurfaceAsset(Surface read);

    Surface record;
    Topology topology;
    SurfaceTables tables;
    /// Those that its patches name.
    std::set<Id> materials;
};

/// A payload and what it was read as. It never changes.
struct Asset {
    std::shared_ptr<const Bytes> owner;
    ByteView payload;
    /// Empty for a type that is not read, and for a damaged payload.
    std::variant<std::monostate, SurfaceAsset, NodeRecord, MeshRecord, Group, MaterialRecord, MaterialAnim,
                 Bitmap>
        record;
    /// Why it could not be read.
    std::string damage;
    /// False if it was read, but its known fields do not end where it does.
    bool endsExactly = true;
    Lazy<std::shared_ptr<const Image>> image;
    /// Made by an edit of a node, a surface or a mesh, so that what depends on it follows. Otherwise it is
    /// saved as given.
    bool isEdited = false;

    template <typename T>
    const T* as() const {
        return std::get_if<T>(&record);
    }
    /// Null unless it is a SURFACE, MESH, LOD or SKIN.
    const ObjectHeader* header() const;
};

using AssetPointer = std::shared_ptr<const Asset>;

/// `payload` lies in `owner`. Damage is noted, not thrown.
AssetPointer readAsset(Id type, std::shared_ptr<const Bytes> owner, ByteView payload, std::endian order);

/// The same, for a payload that an edit has made. Damage is thrown.
AssetPointer readEditedAsset(Id type, Bytes payload, std::endian order);

/// Null unless it is a bitmap that can be decoded.
std::shared_ptr<const Image> imageOf(const Asset& asset, const std::string& name);

Vector2 usableTexcoord(const Vector2& stored);
/// Up, for a normal that is not finite.
Vector3 usableNormal(const Vector3& stored);

} // namespace trestle::totem
