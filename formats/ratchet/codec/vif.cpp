#include "formats/ratchet/codec/vif.h"

namespace trestle::ratchet {
namespace {

enum VifCommand {
    DoNothing = 0x00,
    SetCycle = 0x01,
    SetMode = 0x05,
    SetRow = 0x30,
    UnpackThreeHalves = 0x69,
    UnpackWords = 0x6C,
    UnpackHalves = 0x6D,
    UnpackBytes = 0x6E
};

std::uint32_t widened(const std::uint8_t* place, std::int64_t width, bool isUnsigned) {
    if (width == 1) {
        return isUnsigned ? *place : static_cast<std::uint32_t>(static_cast<std::int8_t>(*place));
    }
    if (width == 2) {
        return isUnsigned ? loadUnchecked<std::uint16_t>(place)
                          : static_cast<std::uint32_t>(loadUnchecked<std::int16_t>(place));
    }
    return loadUnchecked<std::uint32_t>(place);
}

} // namespace

void VifMemory::play(const ByteReader& list) {
    for (std::int64_t offset = 0; offset < list.size(); offset += 4) {
        const auto code = list.read<std::uint32_t>(offset, "a VIF code");
        const std::uint32_t command = code >> 24 & 0x7F;
        switch (command) {
        case DoNothing:
            break;
        case SetCycle:
            stride_ = (code & 0xFFFF) == 0x0102 ? 2 : 1;
            break;
        case SetMode:
            addsRow_ = (code & 3) == 1;
            break;
        case SetRow:
            for (std::int32_t& element : row_) {
                offset += 4;
                element = list.read<std::int32_t>(offset, "a VIF row");
            }
            break;
        case UnpackThreeHalves:
        case UnpackWords:
        case UnpackHalves:
        case UnpackBytes:
            offset += unpack(list, offset);
            break;
        default:
            list.failAt(offset,
                        fmt::format("the VIF command 0x{:02X} is not one that scenery uses", command));
        }
    }
}

std::int64_t VifMemory::unpack(const ByteReader& list, std::int64_t offset) {
    const auto code = list.read<std::uint32_t>(offset, "a VIF code");
    const std::int64_t width = 4 >> (code >> 24 & 3);
    const std::int64_t fields = 1 + (code >> 26 & 3);
    const std::int64_t count = (code >> 16 & 0xFF) == 0 ? 256 : code >> 16 & 0xFF;
    const std::int64_t address = code & 0x3FF;
    if (address + (count - 1) * stride_ >= quadCount) {
        list.failAt(offset, fmt::format("{} elements from address {} overrun the vector unit's memory", count,
                                        address));
    }
    const std::uint8_t* stored = list.view(offset + 4, count * fields * width, "unpacked data").data();
    for (std::int64_t element = 0; element < count; ++element) {
        Quad& quad = quads_[address + element * stride_];
        for (std::int64_t field = 0; field < fields; ++field, stored += width) {
            quad[field] = static_cast<std::int32_t>(widened(stored, width, (code & 0x4000) != 0) +
                                                    (addsRow_ ? row_[field] : 0));
        }
    }
    return static_cast<std::int64_t>(roundUp(count * fields * width, 4));
}

const VifMemory::Quad& VifMemory::operator[](std::int64_t address) const {
    if (address < 0 || address >= quadCount) {
        source_.failAt(
            0, fmt::format("its data refers to the address {}, outside the vector unit's memory", address));
    }
    return quads_[address];
}

} // namespace trestle::ratchet
