#include "formats/titanfall/map/map_state.h"

namespace trestle::titanfall {

std::uint16_t MapState::addTexture(std::string_view name) {
    constexpr std::size_t longestName = 127;
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~'; };
    if (name.empty() || name.size() > longestName || !std::ranges::all_of(name, isPlain)) {
        fail("a material's name has 1 to {} plain ASCII characters", longestName);
    }
    if (textures_->size() >= mostRecords(lump::textures)) {
        fail("a map has a limit of {} materials", mostRecords(lump::textures));
    }
    std::vector<Texture> textures = *textures_;
    textures.push_back({std::string(name)});
    textures_ = std::make_shared<const std::vector<Texture>>(std::move(textures));
    return textures_->size() - 1;
}

void MapState::put(std::uint32_t key, Header header) {
    while (headers_.rowCount() <= key) {
        headers_.setExists(headers_.add({}), false);
    }
    headers_.setExists(key, true);
    headers_.change(key) = std::move(header);
}

void MapState::remove(std::span<const std::uint32_t> keys) {
    for (const std::uint32_t key : keys) {
        headers_.change(key) = {};
        headers_.setExists(key, false);
    }
}

bool MapState::isSolidBrush(std::size_t key) const {
    const MapBrush& brush = brushes_[key];
    return brushes_.exists(key) && brush.stored.shape.fault.empty() && brush.filing.contents &&
           !opened_->isTrigger(brush.filing.model);
}

const Affine& MapState::placementOfModel(std::optional<std::uint32_t> model) const {
    if (model.value_or(0) == 0) {
        return opened_->placementOf({});
    }
    const auto found = entities.modelPlacements().find(model.value_or(0));
    return found != entities.modelPlacements().end() ? found->second : opened_->placementOf({});
}

Box MapState::boundsOf(std::size_t key) const {
    const TriColl& data = headers_[key].data;
    const bool asOpened = key < opened_->headers.size() &&
                          data.vertices == opened_->headers[key].data.vertices &&
                          data.triangles == opened_->headers[key].data.triangles;
    return asOpened ? opened_->headerBounds()[key] : data.bounds();
}

} // namespace trestle::titanfall
