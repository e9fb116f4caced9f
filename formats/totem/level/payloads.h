#pragma once

#include "formats/totem/level/level_state.h"

namespace trestle::totem {

/// What a save writes in place of the payloads that were opened. Views point into the state, or `made`.
struct Payloads {
    std::map<FileIndex, ByteView> changed;
    /// Nodes, LODs and SKINs.
    std::map<FileIndex, std::shared_ptr<const Bytes>> made;
    /// With the file that each is about.
    std::vector<std::pair<FileIndex, std::string>> warnings;

    ByteView of(const LevelState& state, FileIndex file) const;
};

Payloads derivePayloads(const LevelState& state);

/// The payload encoded again from its record, for the types that can be.
std::optional<Bytes> reencode(Id type, ByteView payload, std::endian order);

/// The surface whose patch bounds a node keeps a copy of, if any.
std::optional<FileIndex> surfaceBoundedBy(const LevelState& state, FileIndex node);

} // namespace trestle::totem
