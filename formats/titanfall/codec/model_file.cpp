#include "formats/titanfall/codec/model_file.h"

#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {

ModelCollision readModelCollision(const File& file) {
    const auto wordAt = [&](std::uint64_t offset, std::string_view what) {
        return loadUnchecked<std::uint32_t>(file.read(offset, 4, what).data());
    };
    const std::uint64_t secondHeader = wordAt(400, "the offset of the second header");
    const std::uint64_t collision = wordAt(secondHeader + 32, "the offset of the collision");
    if (secondHeader == 0 || collision == 0) {
        fail("the model has no collision");
    }
    const Bytes corners = file.read(secondHeader + collision + 4, 2 * vectorSize, "the collision's bounds");
    const Box bounds(loadVector(corners.data()), loadVector(&corners[vectorSize]));
    if (!isUsable(bounds.min()) || !isUsable(bounds.max()) || bounds.isEmpty()) {
        fail("the bounds of the model's collision make no sense");
    }
    return {bounds, wordAt(332, "the contents")};
}

} // namespace trestle::titanfall
