#include "formats/ratchet/codec/detail/pvars.h"

#include "formats/ratchet/codec/limits.h"

#include <functional>
#include <utility>

namespace trestle::ratchet {
namespace {

using PvarRows = std::vector<StoredPvars::Row>;

constexpr std::int64_t pvarRowSize = 8;

ByteReader sectionOrNothing(ByteView gameplay, Section section, Game game) {
    return readSection(gameplay, section, game).value_or(ByteReader({}, sectionName(section)));
}

/// A row of a pvar that nothing has is left alone.
void requireWordInPvar(const StoredPvars& stored, const StoredPvars::Row& row, const ByteReader& rows,
                       std::int64_t place) {
    if (row.pvar < 0 || (row.pvar < std::ssize(stored.pvars) &&
                         (row.offset < 0 || row.offset > std::ssize(stored.pvars[row.pvar].bytes) - 4))) {
        rows.failAt(place, fmt::format("pvar {} has no word at offset {}", row.pvar, row.offset));
    }
}

PvarRows readPvarRows(const StoredPvars& stored, const ByteReader& section) {
    PvarRows rows;
    for (std::int64_t offset = 0; section.size() > 0 && section.read<std::int32_t>(offset, "a pvar") >= 0;
         offset += pvarRowSize) {
        rows.push_back({section.read<std::int32_t>(offset, "a pvar"),
                        section.read<std::int32_t>(offset + 4, "an offset")});
        requireWordInPvar(stored, rows.back(), section, offset);
    }
    return rows;
}

void readSharedData(StoredPvars& stored, const ByteReader& section) {
    if (section.size() == 0) {
        return;
    }
    append(stored.sharedData,
           section.view(listHeaderSize, section.read<std::int32_t>(0, "the size"), "the data"));
    const ByteReader rows =
        section.table(listHeaderSize + std::ssize(stored.sharedData),
                      section.read<std::int32_t>(4, "the count"), pvarRowSize, "rows of the shared data");
    for (std::int64_t offset = 0; offset < rows.size(); offset += pvarRowSize) {
        stored.shared.push_back({rows.read<std::uint16_t>(offset, "a pvar"),
                                 rows.read<std::uint16_t>(offset + 2, "an offset"),
                                 rows.read<std::int32_t>(offset + 4, "a target")});
        requireWordInPvar(stored, stored.shared.back(), rows, offset);
    }
}

std::int64_t endOfPvarData(std::span<const Range> table) {
    std::int64_t end = 0;
    for (const Range& range : table) {
        end = std::max(end, range.end());
    }
    return end;
}

/// The stored rows that still have an owner, and then those that `addRows` gives for each new pvar.
PvarRows editedPvarRows(PvarRows rows, const PvarsToWrite& edited,
                        const std::function<void(PvarRows&, const Pvar&, std::int32_t number)>& addRows) {
    std::erase_if(rows, [&](const StoredPvars::Row& row) {
        const auto pvar = static_cast<std::size_t>(row.pvar);
        return pvar < edited.released.size() ? edited.released[pvar] || pvar >= edited.keptCount
                                             : pvar < edited.pvars.size();
    });
    for (std::size_t number = edited.keptCount; number < edited.pvars.size(); ++number) {
        addRows(rows, edited.pvars[number], static_cast<std::int32_t>(number));
    }
    return rows;
}

void writePvarRows(Bytes& gameplay, Game game, Section section, const PvarRows& old, const PvarRows& rows) {
    if (rows == old) {
        return;
    }
    Bytes bytes;
    for (const StoredPvars::Row& row : rows) {
        append<std::int32_t>(bytes, row.pvar);
        append<std::int32_t>(bytes, row.offset);
    }
    append<std::int64_t>(bytes, -1);
    replaceSection(gameplay, section, pvarRowSize * (old.size() + 1), bytes, game);
}

void writeSharedRows(Bytes& gameplay, Game game, const StoredPvars& stored, const PvarRows& rows) {
    if (rows == stored.shared) {
        return;
    }
    Bytes bytes =
        startList(stored.sharedData.size(), sectionOrNothing(gameplay, Section::SharedData, game).bytes());
    store<std::int32_t>(bytes, 4, static_cast<std::int32_t>(rows.size()));
    append(bytes, stored.sharedData);
    const std::size_t oldSize = bytes.size() + pvarRowSize * stored.shared.size();
    for (const StoredPvars::Row& row : rows) {
        append<std::uint16_t>(bytes, row.pvar);
        append<std::uint16_t>(bytes, row.offset);
        append<std::int32_t>(bytes, row.target);
    }
    replaceSection(gameplay, Section::SharedData, oldSize, bytes, game);
}

void writePvarData(Bytes& gameplay, Game game, const StoredPvars& stored, const PvarsToWrite& edited) {
    std::vector<Range> ranges(stored.table.begin(), stored.table.begin() + edited.keptCount);
    Bytes data;
    append(data, sectionOrNothing(gameplay, Section::PvarData, game).bytes().first(endOfPvarData(ranges)));
    for (std::size_t number = 0; number < edited.pvars.size(); ++number) {
        const Bytes& bytes = edited.pvars[number].bytes;
        if (number >= edited.keptCount) {
            padTo(data, 16);
            ranges.push_back({std::ssize(data), std::ssize(bytes)});
            append(data, bytes);
        } else if (bytes != stored.pvars[number].bytes) {
            storeBytes(data, ranges[number].start, bytes);
        }
    }
    Bytes table(pvarRowSize * ranges.size());
    for (std::size_t number = 0; number < ranges.size(); ++number) {
        writeRange(table, pvarRowSize * number, ranges[number]);
    }
    const auto put = [&](Section section, std::size_t oldSize, const Bytes& content) {
        // An empty one may have the offset of the next section, so it is made again at the end.
        if (oldSize == 0 && !content.empty()) {
            store<std::int32_t>(gameplay, sectionField(section, game), 0);
        }
        if (oldSize > 0 || !content.empty()) {
            replaceSection(gameplay, section, oldSize, content, game);
        }
    };
    put(Section::PvarData, endOfPvarData(stored.table), data);
    put(Section::PvarTable, pvarRowSize * stored.table.size(), table);
}

} // namespace

StoredPvars readPvars(ByteView gameplay, Game game, std::int64_t count, std::size_t mobyCount) {
    StoredPvars stored;
    const ByteReader table =
        sectionOrNothing(gameplay, Section::PvarTable, game).table(0, count, pvarRowSize, "pvar table");
    const ByteReader data = sectionOrNothing(gameplay, Section::PvarData, game);
    std::int64_t bytesLeft = maxGameplayBytes;
    for (std::int64_t offset = 0; offset < table.size(); offset += pvarRowSize) {
        const Range& range = stored.table.emplace_back(readRange(table, offset, "a pvar"));
        const ByteView bytes = data.view(range.start, range.size, "a pvar");
        if (bytesLeft -= range.size + 64; bytesLeft < 0) {
            table.failAt(offset, "the pvars add up to more than a gameplay file can hold");
        }
        append(stored.pvars.emplace_back().bytes, bytes);
    }
    stored.links = readPvarRows(stored, sectionOrNothing(gameplay, Section::PvarLinks, game));
    stored.pointers = readPvarRows(stored, sectionOrNothing(gameplay, Section::PvarPointers, game));
    readSharedData(stored, sectionOrNothing(gameplay, Section::SharedData, game));
    for (const PvarRows* rows : {&stored.links, &stored.pointers, &stored.shared}) {
        for (const StoredPvars::Row& row : *rows) {
            if (row.pvar >= count) {
                continue;
            }
            Pvar& pvar = stored.pvars[row.pvar];
            if (const auto word = loadUnchecked<std::int32_t>(&pvar.bytes[row.offset]);
                rows == &stored.links) {
                pvar.links.push_back({row.offset, word >= 0 && std::cmp_less(word, mobyCount) ? word : -1});
            } else if (rows == &stored.pointers) {
                pvar.pointers.push_back(row.offset);
            } else {
                pvar.shared.push_back({row.offset, row.target});
            }
        }
    }
    return stored;
}

void writePvars(Bytes& gameplay, Game game, const StoredPvars& stored, const PvarsToWrite& edited) {
    writePvarData(gameplay, game, stored, edited);
    writePvarRows(
        gameplay, game, Section::PvarLinks, stored.links,
        editedPvarRows(stored.links, edited, [](PvarRows& rows, const Pvar& pvar, std::int32_t number) {
            for (const Pvar::Link& link : pvar.links) {
                rows.push_back({number, link.offset});
            }
        }));
    writePvarRows(
        gameplay, game, Section::PvarPointers, stored.pointers,
        editedPvarRows(stored.pointers, edited, [](PvarRows& rows, const Pvar& pvar, std::int32_t number) {
            for (const std::int32_t offset : pvar.pointers) {
                rows.push_back({number, offset});
            }
        }));
    writeSharedRows(
        gameplay, game, stored,
        editedPvarRows(stored.shared, edited, [](PvarRows& rows, const Pvar& pvar, std::int32_t number) {
            for (const Pvar::Shared& word : pvar.shared) {
                rows.push_back({number, word.offset, word.target});
            }
        }));
}

} // namespace trestle::ratchet
