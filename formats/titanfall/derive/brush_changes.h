#pragma once

#include "formats/titanfall/derive/refile.h"
#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

/// How the brushes of a state differ from the opened map's, and what that asks of the lumps.
class BrushChanges {
public:
    explicit BrushChanges(const MapState& state);

    bool any() const { return !edited_.empty(); }
    /// Whether more differs than contents, which only the grid holds.
    bool anyReshaped() const { return anyReshaped_; }
    /// As CarryShape, for a brush.
    std::optional<std::uint16_t> carried(const Primitive& listed) const;
    /// What carried() takes out and must come back, and what is new.
    std::vector<NewShape> shapesToFile() const;
    /// As writeBrushes(), if any is reshaped.
    std::int32_t write(Lumps& lumps, std::int32_t firstPlane) const;

private:
    const MapState& state_;
    /// Keys, in ascending order.
    std::vector<std::size_t> edited_;
    /// By opened number; unset for one that is edited or deleted.
    std::vector<std::optional<std::uint16_t>> carried_;
    bool anyReshaped_ = false;
};

} // namespace trestle::titanfall
