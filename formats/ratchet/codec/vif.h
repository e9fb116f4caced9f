#pragma once

#include "core/io/byte_reader.h"

namespace trestle::ratchet {

/// The vector unit's memory, as the VIF lists of terrain and shrubs fill it.
class VifMemory {
public:
    using Quad = std::array<std::int32_t, 4>;
    static constexpr std::int64_t quadCount = 1024;

    /// `source` is named when an address that the lists gave lies outside.
    explicit VifMemory(const ByteReader& source) : source_(source) {}

    void play(const ByteReader& list);
    const Quad& operator[](std::int64_t address) const;

private:
    /// Returns the size of the data.
    std::int64_t unpack(const ByteReader& list, std::int64_t offset);

    const ByteReader& source_;
    std::array<Quad, quadCount> quads_{};
    Quad row_{};
    bool addsRow_ = false;
    std::int64_t stride_ = 1;
};

} // namespace trestle::ratchet
