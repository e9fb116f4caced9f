#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace trestle {

/// An object as hashes of its values, in an order that all of its kind share.
struct Fingerprint {
    std::vector<std::uint64_t> values;
    /// What names it in both files, if anything does.
    std::optional<std::uint64_t> identity;
    /// Objects of different families, such as classes, are paired only by identity.
    std::uint64_t family = 0;
};

/// For each newer object, the older one that it is. Pairs by an identity that is unique, then by equal
/// values, then by at least half of the values where one of them or the order singles out a partner.
std::vector<std::optional<std::size_t>> pairObjects(const std::vector<Fingerprint>& older,
                                                    const std::vector<Fingerprint>& newer);

std::uint64_t combinedHash(std::uint64_t first, std::uint64_t second);

} // namespace trestle
