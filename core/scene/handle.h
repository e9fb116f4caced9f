#pragma once

#include <compare>
#include <cstdint>

namespace trestle {

/// Names an object in every snapshot of an open level, whatever is added or removed around it.
struct Handle {
    static constexpr std::uint32_t noKind = UINT32_MAX;

    /// Its place in Document::kinds().
    std::uint32_t kind = noKind;
    /// Chosen by the document. A part has the key of its owner.
    std::uint32_t key = 0;
    /// A part's number within its owner.
    std::uint32_t part = 0;

    explicit operator bool() const { return kind != noKind; }
    auto operator<=>(const Handle&) const = default;
};

} // namespace trestle
