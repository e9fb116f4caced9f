#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace trestle {

using Numbers = std::vector<std::uint32_t>;

/// Equal keys have the same number. Numbers are given out in the order of first sight.
struct Numbering {
    /// For each key.
    Numbers numbers;
    /// For each number, the first key that has it.
    Numbers firsts;
};

/// An open hash table, made for the key's size, as an import numbers every corner several times.
template <std::size_t Size>
Numbering numberKeys(const std::vector<std::array<std::int32_t, Size>>& keys) {
    const int bits = std::bit_width(keys.size() + keys.size() / 4);
    // A key's number plus one, or 0.
    Numbers table(std::size_t{1} << bits);
    Numbering result{Numbers(keys.size())};
    for (std::size_t place = 0; place < keys.size(); ++place) {
        std::uint64_t hash = 0;
        for (const std::int32_t word : keys[place]) {
            hash = (std::rotl(hash, 23) + static_cast<std::uint32_t>(word)) * 0x9E3779B97F4A7C15;
        }
        std::size_t cell = hash >> (64 - bits);
        while (table[cell] != 0 && keys[result.firsts[table[cell] - 1]] != keys[place]) {
            cell = (cell + 1) & (table.size() - 1);
        }
        if (table[cell] == 0) {
            result.firsts.push_back(place);
            table[cell] = result.firsts.size();
        }
        result.numbers[place] = table[cell] - 1;
    }
    return result;
}

/// For each number below `count`, the places at which a list has it.
class Places {
public:
    Places(const Numbers& list, std::size_t count);

    std::span<const std::uint32_t> operator[](std::size_t number) const {
        return std::span(places_).subspan(starts_[number], starts_[number + 1] - starts_[number]);
    }

private:
    Numbers starts_;
    Numbers places_;
};

} // namespace trestle
