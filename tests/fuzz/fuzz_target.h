#pragma once

#include "core/io/bytes.h"

namespace trestle::test {

/// A stretch of an input that has a layout of its own, such as a lump.
struct Region {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::endian order = std::endian::little;
};

struct FuzzTarget {
    std::string name;
    /// False if the input is refused, which no seed is.
    bool (*run)(ByteView input) = nullptr;
    /// Made from the samples.
    std::vector<Bytes> (*seeds)() = nullptr;
    /// For a format of offsets, which an inserted byte would ruin: its fields are changed in place, as often
    /// in a small region as in a large one. May throw an Error. Null for text and streams.
    std::vector<Region> (*regions)(ByteView input) = nullptr;
};

/// For a small file whose fields lie anywhere: at least four stretches, and more for a longer one.
inline std::vector<Region> evenRegions(ByteView input) {
    std::vector<Region> regions;
    const std::size_t step = std::clamp<std::size_t>(input.size() / 16 * 4, 4, 64);
    for (std::size_t offset = 0; offset < input.size(); offset += step) {
        regions.push_back({offset, step});
    }
    return regions;
}

std::vector<FuzzTarget> exchangeTargets();
std::vector<FuzzTarget> ratchetCodecTargets();
std::vector<FuzzTarget> ratchetLevelTargets();
std::vector<FuzzTarget> ratchetDiscTargets();
std::vector<FuzzTarget> titanfallTargets();
std::vector<FuzzTarget> titanfallAssetTargets();
std::vector<FuzzTarget> totemTargets();

inline std::vector<FuzzTarget> allFuzzTargets() {
    std::vector<FuzzTarget> all;
    for (const auto& some :
         {ratchetCodecTargets(), ratchetLevelTargets(), ratchetDiscTargets(), titanfallTargets(),
          titanfallAssetTargets(), totemTargets(), exchangeTargets()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

} // namespace trestle::test
