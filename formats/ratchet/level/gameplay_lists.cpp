#include "formats/ratchet/level/detail/gameplay_lists.h"

namespace trestle::ratchet {

ByteView GameplayLists::recordsIn(ByteView gameplay, GameplayList list) const {
    try {
        const std::optional<ByteReader> section =
            gameplay.empty() ? std::nullopt : readSection(gameplay, list.section, game_);
        return section ? readList(*section, list.recordSize).bytes() : ByteView();
    } catch (const Error&) {
        // Opening the level has made that a problem.
        return {};
    }
}

std::size_t GameplayLists::count(GameplayList list) const {
    return recordsIn(gameplay_, list).size() / list.recordSize;
}

ByteView GameplayLists::record(GameplayList list, std::size_t number) const {
    return isEdited(list.section)
               ? ByteView(edited_.at(list.section)[number])
               : recordsIn(gameplay_, list).subspan(number * list.recordSize, list.recordSize);
}

void GameplayLists::set(GameplayList list, std::size_t number, ByteView content) {
    if (!isEdited(list.section)) {
        SharedTable<Bytes> opened;
        for (ByteView rest = recordsIn(gameplay_, list); !rest.empty();
             rest = rest.subspan(list.recordSize)) {
            opened.append({rest.begin(), rest.begin() + list.recordSize});
        }
        edited_.emplace(list.section, RecordTable<Bytes>(opened));
    }
    edited_.at(list.section).change(number) = Bytes(content.begin(), content.end());
}

std::vector<std::uint32_t> GameplayLists::differences(GameplayList list, const GameplayLists& other) const {
    std::vector<std::uint32_t> numbers;
    const std::size_t end = isEdited(list.section) || other.isEdited(list.section) ? count(list) : 0;
    for (std::uint32_t number = 0; number < end; ++number) {
        if (!sameBytes(record(list, number), other.record(list, number))) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

void GameplayLists::applyTo(Bytes& gameplay) const {
    for (const auto& [section, table] : edited_) {
        const std::size_t size = table[0].size();
        const ByteView own = recordsIn(gameplay, {section, static_cast<std::int64_t>(size)});
        for (std::size_t offset = 0; own.size() == size * table.count() && offset < own.size(); offset += 4) {
            const std::size_t number = offset / size;
            const auto word = loadUnchecked<std::uint32_t>(&table[number][offset % size]);
            if (word != loadUnchecked<std::uint32_t>(&(*table.asOpened(number))[offset % size])) {
                store<std::uint32_t>(gameplay, own.data() - gameplay.data() + offset, word);
            }
        }
    }
}

} // namespace trestle::ratchet
