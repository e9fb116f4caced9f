#pragma once

#include "formats/ratchet/scenery/scenery_edits.h"

// Objects as they travel through the clipboard and the recovery journal.
namespace trestle::ratchet {

Bytes packTie(const TieInstance& tie, Game game);
/// The sequels' ties are alike.
Game gameOfPackedTie(ByteView packed);
TieInstance unpackTie(ByteView packed, Game game);

Bytes packShrub(const ShrubInstance& shrub);
ShrubInstance unpackShrub(ByteView packed);

Bytes packMobyPose(const MobyPose& pose);
MobyPose unpackMobyPose(ByteView packed);

/// What can be edited of a class.
struct ClassSettings {
    std::int32_t number = 0;
    ClassDistances distances{};
};

Bytes packClassSettings(const ClassSettings& settings);
ClassSettings unpackClassSettings(ByteView packed);

} // namespace trestle::ratchet
