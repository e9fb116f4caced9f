#include "formats/ratchet/codec/tie_instance.h"

namespace trestle::ratchet {
namespace {

/// Calls `visit` for each number of the record, in the file's order.
template <typename Instance, typename Visit>
void visitFields(Instance& tie, Game game, Visit visit) {
    visit(tie.classNumber);
    visit(tie.drawDistance);
    visit(tie.unknown08);
    visit(tie.occlusionKey);
    std::ranges::for_each(tie.matrix.bits, visit);
    if (game == Game::Rac1) {
        std::ranges::for_each(tie.ambient, visit);
    }
    visit(tie.lightSelector);
    visit(tie.uid);
    std::ranges::for_each(tie.unknownD8, visit);
}

} // namespace

TieInstance readTieInstance(const ByteReader& bytes, std::int64_t offset, Game game) {
    const std::uint8_t* place = bytes.view(offset, tieInstanceSize(game), "a tie").data();
    TieInstance tie;
    visitFields(tie, game, [&]<typename T>(T& field) {
        field = loadUnchecked<T>(place);
        place += sizeof(T);
    });
    return tie;
}

void appendTieInstance(Bytes& bytes, const TieInstance& tie, Game game) {
    std::array<std::uint8_t, tieInstanceSize()> record{};
    std::size_t offset = 0;
    visitFields(tie, game, [&]<typename T>(const T& field) {
        store<T>(record, offset, field);
        offset += sizeof(T);
    });
    append(bytes, ByteView(record).first(offset));
}

std::vector<TieInstance> readTies(const ByteReader& section, Game game) {
    const ByteReader records = readList(section, tieInstanceSize(game));
    std::vector<TieInstance> ties;
    ties.reserve(records.size() / tieInstanceSize(game));
    for (std::int64_t offset = 0; offset < records.size(); offset += tieInstanceSize(game)) {
        ties.push_back(readTieInstance(records, offset, game));
    }
    return ties;
}

Bytes writeTies(const std::vector<TieInstance>& ties, ByteView oldSection, Game game) {
    Bytes bytes = startList(ties.size(), oldSection);
    bytes.reserve(listHeaderSize + ties.size() * tieInstanceSize(game));
    for (const TieInstance& tie : ties) {
        appendTieInstance(bytes, tie, game);
    }
    return bytes;
}

} // namespace trestle::ratchet
