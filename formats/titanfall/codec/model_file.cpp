#include "formats/titanfall/codec/model_file.h"

#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {

ModelCollision readModelCollision(const File& file) {
    const auto wordAt = [&](std::uint64_t offset, std::string_view what) {
        return loadUnchecked<std::uint32_t>(file.read(offset, 4, what).data());
    };
    if (!file.holds(0, asBytes("IDST"))) {
        fail("it is not a model file: it does not start with IDST");
    }
    const std::uint32_t version = wordAt(4, "the version");
    if (version != 52 && version != 53) {
        fail("the model has version {}; use the file from Titanfall (version 52) or Titanfall 2 (version 53)",
             version);
    }
    // Version 52 keeps the offset in a second header, and counts from that.
    const std::uint64_t base = version == 52 ? wordAt(400, "the offset of the second header") : 0;
    const std::uint64_t offset = wordAt(version == 52 ? base + 32 : 408, "the offset of the collision");
    if ((version == 52 && base == 0) || offset == 0 ||
        wordAt(base + offset, "the collision's version") == 0) {
        fail("the model has no static collision; it was not compiled as a static prop");
    }
    const Bytes corners = file.read(base + offset + 4, 2 * vectorSize, "the collision's bounds");
    const Box bounds(loadVector(corners.data()), loadVector(&corners[vectorSize]));
    if (!isUsable(bounds.min()) || !isUsable(bounds.max()) || bounds.isEmpty()) {
        fail("the bounds of the model's collision are invalid");
    }
    return {bounds, wordAt(version == 52 ? 332 : 336, "the contents")};
}

} // namespace trestle::titanfall
