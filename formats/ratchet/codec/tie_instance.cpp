#include "formats/ratchet/codec/tie_instance.h"

#include "formats/ratchet/codec/gameplay.h"

#include <set>

namespace trestle::ratchet {
namespace {

/// Calls `visit` for each number of the record, in the file's order.
template <typename Instance, typename Visit>
void visitFields(Instance& tie, Visit visit) {
    visit(tie.classNumber);
    visit(tie.drawDistance);
    visit(tie.unknown08);
    visit(tie.occlusionKey);
    std::ranges::for_each(tie.matrix.bits, visit);
    std::ranges::for_each(tie.ambient, visit);
    visit(tie.lightSelector);
    visit(tie.uid);
    std::ranges::for_each(tie.unknownD8, visit);
}

} // namespace

TieInstance readTieInstance(const ByteReader& bytes, std::int64_t offset) {
    const std::uint8_t* place = bytes.view(offset, tieInstanceSize, "a tie").data();
    TieInstance tie;
    visitFields(tie, [&]<typename T>(T& field) {
        field = loadUnchecked<T>(place);
        place += sizeof(T);
    });
    return tie;
}

void appendTieInstance(Bytes& bytes, const TieInstance& tie) {
    std::array<std::uint8_t, tieInstanceSize> record{};
    std::size_t offset = 0;
    visitFields(tie, [&]<typename T>(const T& field) {
        store<T>(record, offset, field);
        offset += sizeof(T);
    });
    append(bytes, record);
}

std::vector<TieInstance> readTies(const ByteReader& section) {
    const ByteReader records = readList(section, tieInstanceSize);
    std::vector<TieInstance> ties;
    ties.reserve(records.size() / tieInstanceSize);
    for (std::int64_t offset = 0; offset < records.size(); offset += tieInstanceSize) {
        ties.push_back(readTieInstance(records, offset));
    }
    return ties;
}

Bytes writeTies(const std::vector<TieInstance>& ties, ByteView oldSection) {
    Bytes bytes(listHeaderSize);
    bytes.reserve(listHeaderSize + ties.size() * tieInstanceSize);
    storeBytes(bytes, 0, oldSection.first(std::min(oldSection.size(), bytes.size())));
    store<std::int32_t>(bytes, 0, static_cast<std::int32_t>(ties.size()));
    for (const TieInstance& tie : ties) {
        appendTieInstance(bytes, tie);
    }
    return bytes;
}

std::vector<std::int32_t> classesInUse(const std::vector<TieInstance>& ties) {
    std::vector<std::int32_t> numbers;
    std::set<std::int32_t> seen;
    for (const TieInstance& tie : ties) {
        if (seen.insert(tie.classNumber).second) {
            numbers.push_back(tie.classNumber);
        }
    }
    return numbers;
}

} // namespace trestle::ratchet
