#pragma once

#include "formats/ratchet/codec/tie_class.h"
#include "formats/ratchet/codec/tie_instance.h"

// Objects as they travel through the clipboard and the recovery journal.
namespace trestle::ratchet {

Bytes packTie(const TieInstance& tie);
TieInstance unpackTie(ByteView packed);

/// What can be edited of a class.
struct ClassSettings {
    std::int32_t number = 0;
    ClassDistances distances{};
};

Bytes packClassSettings(const ClassSettings& settings);
ClassSettings unpackClassSettings(ByteView packed);

} // namespace trestle::ratchet
