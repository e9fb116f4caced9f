#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// What a shape stops. Titanfall has one bit each for solid, window and grate. Titanfall 2 still honours
// those, and community maps use them, but its own maps set a bit for each thing that is stopped.
namespace trestle::titanfall {

/// One of Titanfall's bits, as retail Titanfall 2 writes it.
struct ExpandedContents {
    std::string_view name;
    std::uint32_t bit = 0;
    std::uint32_t set = 0;
    std::uint32_t clear = 0;
};

constexpr ExpandedContents solidContents{"solid", 0x1, 0xEB0280, 0};
constexpr std::array expandedContents{solidContents, ExpandedContents{"window", 0x2, 0xE30240, 0x80000},
                                      ExpandedContents{"grate", 0x8, 0xA30240, 0x480000}};

constexpr bool isSolid(std::uint32_t contents) {
    return (contents & solidContents.bit) != 0 || (contents & solidContents.set) == solidContents.set;
}

constexpr std::uint32_t toTitanfall2Contents(std::uint32_t contents) {
    for (const ExpandedContents& form : expandedContents) {
        contents = (contents & form.bit) != 0 ? (contents & ~(form.bit | form.clear)) | form.set : contents;
    }
    return contents;
}

} // namespace trestle::titanfall
