#pragma once

#include "core/objects/detail/record_table.h"
#include "formats/ratchet/codec/gameplay.h"

#include <map>

namespace trestle::ratchet {

/// A section of the gameplay that is a count and records of one size.
struct GameplayList {
    Section section = Section::Lights;
    std::int64_t recordSize = 0;
};

/// The records of such lists, with their edits. A list that is absent or damaged has none.
class GameplayLists {
public:
    /// Of the gameplay copy that is shown, which must outlast this.
    GameplayLists(ByteView gameplay, Game game) : gameplay_(gameplay), game_(game) {}

    std::size_t count(GameplayList list) const;
    ByteView record(GameplayList list, std::size_t number) const;
    void set(GameplayList list, std::size_t number, ByteView content);

    std::vector<std::uint32_t> differences(GameplayList list, const GameplayLists& other) const;
    bool isEdited(Section section) const { return edited_.contains(section); }
    /// Changes the words that the edits have changed, in any gameplay copy that has as many records.
    void applyTo(Bytes& gameplay) const;

private:
    ByteView recordsIn(ByteView gameplay, GameplayList list) const;

    ByteView gameplay_;
    Game game_;
    /// Only the lists that have had an edit.
    std::map<Section, RecordTable<Bytes>> edited_;
};

} // namespace trestle::ratchet
