#pragma once

#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/stored_matrix.h"

#include <set>

// Shrubs and mobys. Most of a record is not understood, so it is held as the words that it was read from.
namespace trestle::ratchet {

template <std::size_t Size>
struct WordRecord {
    std::array<std::uint32_t, Size / 4> words{};

    template <Scalar T>
    T get(std::size_t offset) const {
        return std::bit_cast<T>(words[offset / 4]);
    }
    /// Keeps the bits of a number that is equal already, such as the sign of a zero.
    template <Scalar T>
    void set(std::size_t offset, std::type_identity_t<T> number) {
        if (get<T>(offset) != number) {
            words[offset / 4] = std::bit_cast<std::uint32_t>(number);
        }
    }
    bool operator==(const WordRecord&) const = default;
};

constexpr std::size_t shrubSize = 0x70;

struct ShrubInstance : WordRecord<shrubSize> {
    static constexpr std::size_t classField = 0x00;
    /// A float, unlike a tie's.
    static constexpr std::size_t drawDistanceField = 0x04;
    static constexpr std::size_t matrixField = 0x10;
    /// Three s32.
    static constexpr std::size_t ambientField = 0x50;
    static constexpr std::size_t lightSelectorField = 0x60;

    StoredMatrix matrix() const;
    void setMatrix(const StoredMatrix& stored);
};

/// As large as the largest game's.
using MobyInstance = WordRecord<0x88>;

struct MobyLayout {
    std::size_t size = 0;
    std::size_t uid = 0;
    std::size_t classNumber = 0;
    std::size_t scale = 0;
    std::size_t position = 0;
    /// Radians, for Rz·Ry·Rx.
    std::size_t angles = 0;

    // From the class number on, the games are alike.
    std::size_t drawDistance() const { return classNumber + 0x08; }
    std::size_t group() const { return classNumber + 0x30; }
    std::size_t rooted() const { return classNumber + 0x34; }
    std::size_t pvar() const { return classNumber + 0x40; }
    /// If it is 0, the moby is hidden by its occlusion record.
    std::size_t alwaysVisible() const { return classNumber + 0x44; }
    /// Three s32.
    std::size_t ambient() const { return classNumber + 0x4C; }
    std::size_t lightSelector() const { return classNumber + 0x58; }
    /// RAC1's only.
    std::size_t mapSlot() const { return classNumber + 0x5C; }
};
const MobyLayout& mobyLayout(Game game);

inline std::int32_t runOf(const ShrubInstance& shrub) {
    return shrub.get<std::int32_t>(ShrubInstance::classField);
}
/// Mobys need not be grouped by class.
inline std::int32_t runOf(const MobyInstance& /*moby*/) {
    return 0;
}

template <typename Instance>
Instance readWordRecord(ByteView stored) {
    Instance instance;
    for (std::size_t word = 0; word < stored.size() / 4; ++word) {
        instance.words[word] = loadUnchecked<std::uint32_t>(&stored[4 * word]);
    }
    return instance;
}

template <typename Instance>
void appendWordRecord(Bytes& bytes, const Instance& instance, std::size_t size) {
    for (std::size_t word = 0; word < size / 4; ++word) {
        append<std::uint32_t>(bytes, instance.words[word]);
    }
}

template <typename Instance>
std::vector<Instance> readWordRecords(const ByteReader& section, std::size_t size) {
    const ByteView records = readList(section, static_cast<std::int64_t>(size)).bytes();
    std::vector<Instance> instances;
    instances.reserve(records.size() / size);
    for (std::size_t offset = 0; offset < records.size(); offset += size) {
        instances.push_back(readWordRecord<Instance>(records.subspan(offset, size)));
    }
    return instances;
}

template <typename Instance>
Bytes writeWordRecords(const std::vector<Instance>& instances, std::size_t size, ByteView oldSection = {}) {
    Bytes bytes = startList(instances.size(), oldSection);
    bytes.reserve(bytes.size() + instances.size() * size);
    for (const Instance& instance : instances) {
        appendWordRecord(bytes, instance, size);
    }
    return bytes;
}

/// Each class once, in the order of its first instance.
template <typename Instance>
std::vector<std::int32_t> classesInUse(const std::vector<Instance>& instances) {
    std::vector<std::int32_t> numbers;
    std::set<std::int32_t> seen;
    for (const Instance& instance : instances) {
        if (seen.insert(runOf(instance)).second) {
            numbers.push_back(runOf(instance));
        }
    }
    return numbers;
}

} // namespace trestle::ratchet
