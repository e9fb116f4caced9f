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
    if (key != headers_.size() && (key > headers_.size() || !headers_[key].exists)) {
        std::vector<std::uint32_t> deleted = *deleted_;
        std::erase(deleted, key);
        for (; headers_.size() < key; headers_.append({})) {
            deleted.push_back(headers_.size());
        }
        deleted_ = std::make_shared<std::vector<std::uint32_t>>(std::move(deleted));
    }
    if (key == headers_.size()) {
        headers_.append({});
    }
    headers_.change(key) = std::move(header);
}

void MapState::remove(std::span<const std::uint32_t> keys) {
    std::vector<std::uint32_t> deleted = *deleted_;
    for (const std::uint32_t key : keys) {
        headers_.change(key) = {};
        deleted.push_back(key);
    }
    std::ranges::sort(deleted);
    deleted_ = std::make_shared<std::vector<std::uint32_t>>(std::move(deleted));
}

std::vector<std::uint32_t> MapState::keys() const {
    std::vector<std::uint32_t> existing;
    for (std::uint32_t key = 0; key < headers_.size(); ++key) {
        if (headers_[key].exists) {
            existing.push_back(key);
        }
    }
    return existing;
}

std::uint32_t MapState::numberOf(std::uint32_t key) const {
    return key - (std::ranges::lower_bound(*deleted_, key) - deleted_->begin());
}

std::uint32_t MapState::keyOf(std::uint32_t number) const {
    // Each deleted key has as many existing headers before it as its value less its place.
    const auto later = std::ranges::partition_point(
        *deleted_, [&](const std::uint32_t& key) { return key - (&key - deleted_->data()) <= number; });
    return number + (later - deleted_->begin());
}

Box MapState::boundsOf(std::size_t key) const {
    const TriColl& data = headers_[key].data;
    const bool asOpened = key < opened_->headers.size() &&
                          data.vertices == opened_->headers[key].data.vertices &&
                          data.triangles == opened_->headers[key].data.triangles;
    return asOpened ? opened_->headerBounds()[key] : data.bounds();
}

} // namespace trestle::titanfall
