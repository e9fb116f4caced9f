#pragma once

#include "formats/ratchet/document/level_document.h"

// The classes that go before copied ties and shrubs, so that another level can take those.
namespace trestle::ratchet {

/// An Insert for each class that the objects are or need, each once.
std::vector<Edit> neededClassEdits(const LevelState& state, std::span<const Handle> objects);
/// What such an Insert holds; not set for the data of any other.
std::optional<ByteView> neededClassIn(ByteView packed);

} // namespace trestle::ratchet
