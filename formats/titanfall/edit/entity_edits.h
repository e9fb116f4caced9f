#pragma once

#include "core/document/value.h"
#include "formats/titanfall/map/entity_table.h"

// Each throws an Error if the entity cannot take the edit.
namespace trestle::titanfall {

void setEntityPairs(EntityTable& entities, std::uint32_t key, const EntityPairs& pairs);
/// Empty text removes the key.
void setEntityValue(EntityTable& entities, std::uint32_t key, const std::string& name,
                    const std::string& value);
void setEntityPartition(EntityTable& entities, std::uint32_t key, std::string_view partition);
void transformEntity(EntityTable& entities, std::uint32_t key, const Eigen::Affine3d& change);
void removeEntity(EntityTable& entities, std::uint32_t key);

Bytes packEntity(const EntityTable& entities, std::uint32_t key);
/// From classname, origin, angles, partition and any other keys, with or without "keys." before them.
Bytes packNewEntity(const EntityTable& entities, const Record& fields);
/// Without `replaces` it adds one, with a link_guid of its own.
std::uint32_t insertEntity(EntityTable& entities, ByteView packed, std::optional<std::uint32_t> replaces);

/// As entity text has it: "1 2.5 -3".
std::string entityVectorText(const Vector3& vector);

} // namespace trestle::titanfall
