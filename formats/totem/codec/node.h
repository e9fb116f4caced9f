#pragma once

#include "formats/totem/codec/ids.h"
#include "formats/totem/codec/object_header.h"

namespace trestle::totem {

constexpr std::uint32_t descendantChangedFlag = 0x01;
constexpr std::uint32_t transformChangedFlag = 0x04;
constexpr std::uint32_t fileAgainFlag = 0x10;
constexpr std::uint32_t noCollisionFlag = 0x8000;

/// What the game builds a node's matrices from.
struct Pose {
    Vector3 translation = Vector3::Zero();
    /// A quaternion, in the archive's QuaternionOrder.
    Eigen::Vector4f rotation = Eigen::Vector4f::UnitX();
    Vector3 scale = Vector3::Ones();

    bool operator==(const Pose&) const = default;
};

/// The instance data of a node that places a surface.
struct SurfaceData {
    Opaque<28> head{};
    /// A deformable surface has its bounds here, in each placement.
    std::vector<PatchBounds> bounds;
    std::vector<std::uint32_t> numbers;
    std::uint32_t last = 0;
    bool wide = false;
};

struct NodeRecord {
    Id parent = 0;
    Id firstChild = 0;
    Id previousSibling = 0;
    Id nextSibling = 0;
    Id resource = 0;
    Id dataType = 0;
    std::optional<SurfaceData> surfaceData;
    /// Any other instance data, after its type.
    Bytes opaqueData;

    Opaque<12> attachments{};
    Matrix3 worldRotation = Matrix3::Identity();
    Matrix3 worldRotationTransposed = Matrix3::Identity();
    Matrix4 local = Matrix4::Identity();
    Pose pose;
    std::int32_t displayEntry = -1;
    /// The collision entry, the cells that it covers and a sphere.
    Opaque<60> filing{};
    std::uint32_t flags = 0;
    Matrix4 world = Matrix4::Identity();
    Matrix4 inverseWorld = Matrix4::Identity();

    /// False if the instance data is of a known type and has another length.
    bool dataFits() const;
};

/// Refuses a pose, or a matrix that places something, that is not finite.
NodeRecord readNode(ByteView payload, std::endian order);
Bytes writeNode(const NodeRecord& node, std::endian order);

} // namespace trestle::totem
