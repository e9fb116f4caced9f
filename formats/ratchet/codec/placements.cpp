#include "formats/ratchet/codec/placements.h"

namespace trestle::ratchet {

StoredMatrix ShrubInstance::matrix() const {
    StoredMatrix stored;
    std::copy_n(words.begin() + matrixField / 4, stored.bits.size(), stored.bits.begin());
    return stored;
}

void ShrubInstance::setMatrix(const StoredMatrix& stored) {
    std::ranges::copy(stored.bits, words.begin() + matrixField / 4);
}

const MobyLayout& mobyLayout(Game game) {
    static constexpr std::array layouts{MobyLayout{0x78, 0x0C, 0x18, 0x1C, 0x30, 0x3C},
                                        MobyLayout{0x88, 0x10, 0x28, 0x2C, 0x40, 0x4C},
                                        MobyLayout{0x70, 0x08, 0x10, 0x14, 0x28, 0x34}};
    return layouts[static_cast<std::size_t>(game)];
}

} // namespace trestle::ratchet
