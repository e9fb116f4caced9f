#include "tests/robustness/mutation.h"

#include <limits>

namespace trestle::test {
namespace {

template <typename Word>
void mutateWord(std::span<std::uint8_t> region, std::endian order, Dice& dice) {
    if (region.size() < sizeof(Word)) {
        return;
    }
    const auto anyOffset = [&] {
        const std::size_t reach = dice.pick(std::array<std::size_t, 4>{64, 512, SIZE_MAX, SIZE_MAX});
        const std::size_t offset = dice.below(std::min(reach, region.size() - sizeof(Word) + 1));
        return dice.oneIn(6) ? offset : offset - offset % sizeof(Word);
    };
    constexpr std::uint32_t top = std::numeric_limits<Word>::max();
    const std::size_t offset = anyOffset();
    const std::uint32_t old = loadUnchecked<Word>(&region[offset], order);
    const auto anyFloat = std::bit_cast<std::uint32_t>(awkwardFloat(dice));
    const std::array<std::uint32_t, 12> choices{dice.pick(std::array{0U, 1U, top, top / 2, top / 2 + 1}),
                                                dice.pick(std::array{0U, top, top - 15, top / 2 - 15}),
                                                old + 1,
                                                old - 1,
                                                old + static_cast<std::uint32_t>(dice.below(65)) - 32,
                                                dice.oneIn(2) ? old * 2 : old / 2,
                                                old ^ (1U << dice.below(8 * sizeof(Word))),
                                                static_cast<std::uint32_t>(dice.below(top)),
                                                static_cast<std::uint32_t>(dice.below(64)),
                                                loadUnchecked<Word>(&region[anyOffset()], order),
                                                anyFloat,
                                                sizeof(Word) == 4 ? anyFloat : ~old};
    store<Word>(region, offset, static_cast<Word>(dice.pick(choices)), order);
}

} // namespace

float awkwardFloat(Dice& dice) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array sizes{0.F,
                               1.F,
                               1e-44F,
                               1e-30F,
                               1e-6F,
                               1e-3F,
                               1024.F,
                               9999.F,
                               32768.F,
                               9e7F,
                               9e8F,
                               3e9F,
                               1e19F,
                               Limits::max(),
                               Limits::infinity(),
                               Limits::quiet_NaN()};
    const float size = dice.pick(sizes);
    return dice.oneIn(3) ? -size : size;
}

void mutateField(std::span<std::uint8_t> region, std::endian order, Dice& dice) {
    const std::size_t width = dice.below(5);
    if (width == 0) {
        mutateWord<std::uint8_t>(region, order, dice);
    } else if (width == 1) {
        mutateWord<std::uint16_t>(region, order, dice);
    } else {
        mutateWord<std::uint32_t>(region, order, dice);
    }
}

std::string withNumberMutated(std::string text, Dice& dice) {
    constexpr std::array integers{
        "0",     "-1",    "7", "255", "65536", "2147483648", "-9223372036854775808", "18446744073709551616",
        "1e308", "1e-320"};
    const std::size_t start = text.find_first_of("0123456789", dice.below(text.size()));
    if (start != std::string::npos) {
        text.replace(start, text.find_first_not_of("0123456789.", start) - start,
                     dice.oneIn(2) ? dice.pick(integers) : fmt::format("{}", awkwardFloat(dice)));
    }
    return text;
}

} // namespace trestle::test
