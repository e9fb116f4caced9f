#include "formats/ratchet/codec/occlusion_mappings.h"

#include <unordered_map>

namespace trestle::ratchet {

OcclusionMappings readOcclusionMappings(const ByteReader& section) {
    std::int64_t next = 16;
    const auto readRecords = [&](std::int64_t countOffset) {
        const ByteReader table =
            section.table(next, section.read<std::int32_t>(countOffset, "a count"), 8, "occlusion records");
        std::vector<OcclusionRecord> records;
        for (std::int64_t offset = 0; offset < table.size(); offset += 8) {
            records.push_back(
                {table.read<std::int32_t>(offset, "bit"), table.read<std::int32_t>(offset + 4, "key")});
        }
        next += table.size();
        return records;
    };
    return {readRecords(0), readRecords(4), readRecords(8), section.read<std::int32_t>(12, "the header")};
}

Bytes writeOcclusionMappings(const OcclusionMappings& mappings) {
    const std::array tables{&mappings.terrain, &mappings.ties, &mappings.mobys};
    Bytes bytes;
    for (const auto* table : tables) {
        append<std::int32_t>(bytes, static_cast<std::int32_t>(table->size()));
    }
    append<std::int32_t>(bytes, mappings.unknown0C);
    for (const auto* table : tables) {
        for (const OcclusionRecord& record : *table) {
            append<std::int32_t>(bytes, record.bit);
            append<std::int32_t>(bytes, record.key);
        }
    }
    return bytes;
}

bool recordsLineUp(const std::vector<OcclusionRecord>& records, const std::vector<TieInstance>& ties) {
    return std::ranges::equal(records, ties, [](const OcclusionRecord& record, const TieInstance& tie) {
        return comparedKey(record.key) == comparedKey(tie.occlusionKey);
    });
}

std::vector<OcclusionRecord> recordsOfTies(const std::vector<OcclusionRecord>& records,
                                           const std::vector<TieInstance>& ties) {
    return recordsOfTies(records, ties, Game::Rac1);
}

std::vector<OcclusionRecord> recordsOfTies(const std::vector<OcclusionRecord>& records,
                                           const std::vector<TieInstance>& ties, Game game) {
    if (game == Game::Rac1 && recordsLineUp(records, ties)) {
        return records;
    }
    std::unordered_map<std::uint16_t, OcclusionRecord> byKey;
    for (const OcclusionRecord& record : records) {
        if (game == Game::Rac1) {
            byKey.try_emplace(comparedKey(record.key), record);
        } else if (comparedKey(record.key) < sequelOcclusionKeyEnd) {
            byKey[comparedKey(record.key)] = record;
        }
    }
    std::vector<OcclusionRecord> given;
    for (const TieInstance& tie : ties) {
        const auto found = byKey.find(comparedKey(tie.occlusionKey));
        given.push_back(found != byKey.end() ? found->second
                                             : OcclusionRecord{alwaysVisibleBit, tie.occlusionKey});
    }
    return given;
}

} // namespace trestle::ratchet
