#include "tests/formats/ratchet/gameplay/stored_mobys.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {
namespace {

struct MobyOffsets {
    int firstSection;
    int cameras;
    int recordSize;
    int uid;
    int classNumber;
};

int wordAt(ByteView bytes, std::int64_t offset) {
    return ByteReader(bytes, "stored mobys").read<std::int32_t>(offset, "word");
}

class MobyFile {
public:
    enum Part { Classes, Records, Groups, Shared, Links, Table, Data, Pointers };

    /// `uids` are those of the mobys that come before this file's.
    MobyFile(ByteView bytes, MobyOffsets offsets, std::vector<int> uids)
        : bytes_(bytes), offsets_(offsets), uids_(std::move(uids)), first_(static_cast<int>(uids_.size())) {
        for (int place = 0; place < word(Records, 0); ++place) {
            uids_.push_back(field(place, offsets.uid));
        }
    }

    const std::vector<int>& uids() const { return uids_; }

    void addTo(StoredMobys& all) {
        const std::map<int, int> groups = groupsByIndex();
        std::set<int> listed;
        for (int place = 0; place < word(Classes, 0); ++place) {
            listed.insert(word(Classes, 4 + 4 * place));
        }
        for (int place = 0; place < word(Records, 0); ++place) {
            const StoredMoby moby{field(place, offsets_.classNumber),
                                  groups.contains(first_ + place) ? groups.at(first_ + place) : -1,
                                  first_ > 0, pvar(field(place, offsets_.classNumber + 0x40))};
            if (moby.group != field(place, offsets_.classNumber + 0x30) ||
                !listed.contains(moby.classNumber) ||
                !all.mobys.emplace(uids_[first_ + place], moby).second) {
                fail("moby {} is in the wrong group, of an unlisted class, or has another's uid",
                     first_ + place);
            }
        }
        const int cameras = first_ == 0 ? wordAt(bytes_, offsets_.cameras) : 0;
        for (int place = 0; cameras != 0 && place < wordAt(bytes_, cameras); ++place) {
            all.cameras.push_back(pvar(wordAt(bytes_, cameras + 0x10 + 0x20 * place + 0x1C)));
        }
    }

private:
    int start(Part part) const { return wordAt(bytes_, offsets_.firstSection + 4 * part); }
    int word(Part part, int offset) const { return wordAt(bytes_, start(part) + offset); }
    int field(int place, int offset) const {
        return word(Records, 0x10 + offsets_.recordSize * place + offset);
    }

    std::map<int, int> groupsByIndex() const {
        std::map<int, int> groups;
        for (int group = 0; group < word(Groups, 0); ++group) {
            for (int offset = word(Groups, 0x10 + 4 * group); offset >= 0; offset += 2) {
                const int member = word(Groups, 0x10 + 4 * word(Groups, 0) + offset) & 0xFFFF;
                groups[member & 0x7FFF] = group;
                if (member >= 0x8000) {
                    break;
                }
            }
        }
        return groups;
    }

    std::vector<int> offsetsIn(Part rows, int number) const {
        std::vector<int> offsets;
        for (int row = 0; word(rows, row) >= 0; row += 8) {
            if (word(rows, row) == number) {
                offsets.push_back(word(rows, row + 4));
            }
        }
        return offsets;
    }

    StoredPvar pvar(int number) {
        StoredPvar read;
        if (number < 0) {
            return read;
        }
        if (!usedPvars_.insert(number).second) {
            fail("pvar {} has two owners", number);
        }
        append(read.bytes,
               ByteReader(bytes_, "pvar")
                   .view(start(Data) + word(Table, 8 * number), word(Table, 8 * number + 4), "bytes"));
        for (const int offset : offsetsIn(Links, number)) {
            const int index = wordAt(read.bytes, offset);
            read.links[offset] = index < 0 ? -1 : uids_.at(index);
            store<std::int32_t>(read.bytes, offset, 0);
        }
        std::ranges::copy(offsetsIn(Pointers, number), std::inserter(read.pointers, read.pointers.end()));
        for (int row = 0; row < word(Shared, 4); ++row) {
            const int place = 0x10 + word(Shared, 0) + 8 * row;
            if ((word(Shared, place) & 0xFFFF) == number) {
                read.shared[word(Shared, place) >> 16] = word(Shared, place + 4);
            }
        }
        return read;
    }

    ByteView bytes_;
    MobyOffsets offsets_;
    std::vector<int> uids_;
    int first_;
    std::set<int> usedPvars_;
};

Bytes streamInFile(ByteView file, std::int64_t offset) {
    return decompressWad({file.subspan(offset), "stream"}, maxGameplayBytes);
}

StoredMobys mobysOfCopy(ByteView file, ByteView gameplay, Game game) {
    const MobyOffsets offsets = game == Game::Rac1   ? MobyOffsets{0x40, 0x08, 0x78, 0x0C, 0x18}
                                : game == Game::Rac4 ? MobyOffsets{0x2C, 0x04, 0x70, 0x08, 0x10}
                                                     : MobyOffsets{0x48, 0x08, 0x88, 0x10, 0x28};
    StoredMobys all;
    MobyFile level(gameplay, offsets, {});
    level.addTo(all);
    for (int mission = 0; game == Game::Rac4 && mission < 128; ++mission) {
        if (wordAt(file, 0x464 + 8 * mission) > 0 && wordAt(file, 0x64 + 8 * mission) > 0) {
            const Bytes own =
                streamInFile(file, wordAt(file, sectorSize * wordAt(file, 0x460 + 8 * mission)));
            if (!sameBytes(own, file.subspan(sectorSize * wordAt(file, 0x60 + 8 * mission), own.size()))) {
                fail("the two copies of mission {} differ", mission);
            }
            MobyFile(own, {0, 0, 0x70, 0x08, 0x10}, level.uids()).addTo(all);
        }
    }
    return all;
}

} // namespace

StoredMobys storedMobysOf(ByteView levelFile) {
    const Snapshot level = openBytes(levelFile);
    const OpenedLevel& opened = stateOf(*level).opened();
    StoredMobys first = mobysOfCopy(levelFile, opened.shownGameplay().fileOf(Section::Mobys), opened.game);
    const Bytes second = opened.game == Game::Rac4
                             ? streamInFile(levelFile, sectorSize * wordAt(levelFile, 0x58))
                             : opened.gameplay.back().bytes;
    if (mobysOfCopy(levelFile, second, opened.game) != first ||
        (opened.game == Game::Rac1 && opened.gameplay.size() != 2)) {
        fail("the copies of the gameplay differ");
    }
    for (const OpenedGameplay& copy : opened.gameplay) {
        for (const OcclusionRecord& record : copy.mappings.value_or(OcclusionMappings()).mobys) {
            if (!first.mobys.contains(record.key)) {
                fail("the occlusion record of uid {} has no moby", record.key);
            }
        }
    }
    return first;
}

} // namespace trestle::ratchet
