#include "formats/ratchet/codec/missions.h"

#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/codec/groups.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/placements.h"
#include "formats/ratchet/codec/wad.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t missionCount = 128;
constexpr std::int64_t missionMobysFields = 0x60;
constexpr std::int64_t missionDataFields = 0x460;
constexpr std::int64_t maxMissionBytes = 4 << 20;

/// A mission's file of mobys has the gameplay's sections from the moby class list on.
std::optional<ByteReader> missionSection(ByteView mobys, Section section) {
    const ByteReader file(mobys, "mobys of a mission");
    const std::int64_t field =
        sectionField(section, Game::Rac4) - sectionField(Section::MobyClassList, Game::Rac4);
    const auto start = file.read<std::int32_t>(field, "a section's offset");
    return start != 0 ? std::optional(file.rest(start, sectionName(section))) : std::nullopt;
}

/// Some missions have a file of another, unknown sort.
bool hasMissionMobys(ByteView mobys) {
    return mobys.size() >= 4 && loadUnchecked<std::int32_t>(mobys.data()) != 0x90;
}

void renumberMissionLinks(ByteView old, Bytes& mobys, const MobyRenumbering& renumber) {
    const std::optional<ByteReader> links = missionSection(old, Section::PvarLinks);
    const ByteReader none({}, "pvars of a mission");
    for (std::int64_t row = 0; links && links->read<std::int32_t>(row, "a pvar") >= 0; row += 8) {
        const Range pvar = readRange(missionSection(old, Section::PvarTable).value_or(none),
                                     8 * std::int64_t{links->read<std::int32_t>(row, "a pvar")}, "a pvar");
        const ByteView word = missionSection(old, Section::PvarData)
                                  .value_or(none)
                                  .part(pvar.start, pvar.size, "pvar")
                                  .view(links->read<std::int32_t>(row + 4, "an offset"), 4, "a link");
        if (const auto index = loadUnchecked<std::int32_t>(word.data()); index >= 0) {
            store<std::int32_t>(mobys, word.data() - old.data(), renumber(index));
        }
    }
}

/// No group grows, so each is written where it is.
void renumberMissionGroups(ByteView old, Bytes& mobys, const MobyRenumbering& renumber) {
    const std::optional<ByteReader> section = missionSection(old, Section::MobyGroups);
    if (!section) {
        return;
    }
    const Groups groups = readGroups(*section, INT16_MAX);
    const std::int64_t offsets = section->bytes().data() - old.data() + listHeaderSize;
    const std::int64_t data = offsets + roundUp(4 * groups.members.size(), 16);
    for (std::size_t group = 0; group < groups.members.size(); ++group) {
        std::vector<std::int32_t> members;
        std::ranges::transform(groups.members[group], std::back_inserter(members), renumber);
        if (std::erase(members, -1) > 0 && members.empty()) {
            store<std::int32_t>(mobys, offsets + 4 * group, -1);
        }
        for (std::size_t place = 0; place < members.size(); ++place) {
            store<std::uint16_t>(mobys,
                                 data + loadUnchecked<std::int32_t>(&old[offsets + 4 * group]) + 2 * place,
                                 members[place] | (place + 1 == members.size() ? 0x8000 : 0));
        }
    }
}

Bytes renumberedMissionMobys(ByteView old, const MobyRenumbering& renumber) {
    Bytes mobys(old.begin(), old.end());
    if (hasMissionMobys(old)) {
        renumberMissionLinks(old, mobys, renumber);
        renumberMissionGroups(old, mobys, renumber);
    }
    return mobys;
}

/// A mission's data, which holds its mobys and its classes as two streams.
struct MissionData {
    MissionData(const LevelFile& file, std::int64_t mission)
        : bytes(rangeOfLevelFile(file, missionDataFields + 8 * mission)) {
        const ByteReader data(bytes, "data of a mission");
        if (bytes.empty() || readRange(data, 0, "the mobys").size <= 0) {
            return;
        }
        stream = readRange(data, 0, "the mobys");
        stream.start -= bytes.data() - file.bytes.view.data();
        const ByteReader stored = data.part(stream.start, stream.size, "mobys of a mission");
        if (stream.start < 16) {
            data.failAt(0, "the mobys overlap the header");
        }
        mobys = decompressWad(stored, maxMissionBytes);
    }

    Bytes withMobys(ByteView edited) const {
        const Bytes packed = recompressWad(edited, bytes.subspan(stream.start, stream.size), mobys);
        const auto growth = static_cast<std::int64_t>(
            roundUp(std::max<std::int64_t>(std::ssize(packed) - stream.size, 0), 0x40));
        Bytes data = spliced(bytes, stream, packed, stream.size + growth);
        store<std::int32_t>(data, 4, static_cast<std::int32_t>(packed.size()));
        const ByteReader header(bytes, "data of a mission");
        if (const Range classes = readRange(header, 8, "the classes");
            classes.start > readRange(header, 0, "the mobys").start) {
            writeRange(data, 8, {classes.start + growth, classes.size});
        }
        return data;
    }

    ByteView bytes;
    /// In `bytes`.
    Range stream;
    Bytes mobys;
};

} // namespace

std::vector<std::int32_t> readMissionUids(const LevelFile& file) {
    std::vector<std::int32_t> uids;
    const MobyLayout& layout = mobyLayout(Game::Rac4);
    const auto same = [](std::int32_t index) { return index; };
    for (std::int64_t mission = 0; mission < missionCount; ++mission) {
        try {
            const Bytes mobys = renumberedMissionMobys(MissionData(file, mission).mobys, same);
            renumberedMissionMobys(rangeOfLevelFile(file, missionMobysFields + 8 * mission), same);
            if (!hasMissionMobys(mobys)) {
                continue;
            }
            if (const std::optional<ByteReader> list = missionSection(mobys, Section::Mobys)) {
                for (const MobyInstance& moby : readWordRecords<MobyInstance>(*list, layout.size)) {
                    uids.push_back(moby.get<std::int32_t>(layout.uid));
                }
            }
        } catch (const Error& error) {
            throw error.within(fmt::format("mission {}", mission));
        }
    }
    return uids;
}

OtherRanges renumberedMissions(const LevelFile& file, const MobyRenumbering& renumber) {
    OtherRanges ranges;
    for (std::int64_t mission = 0; mission < missionCount; ++mission) {
        const MissionData data(file, mission);
        if (const Bytes mobys = renumberedMissionMobys(data.mobys, renumber); mobys != data.mobys) {
            ranges[missionDataFields + 8 * mission] = data.withMobys(mobys);
        }
        const ByteView copy = rangeOfLevelFile(file, missionMobysFields + 8 * mission);
        if (Bytes mobys = renumberedMissionMobys(copy, renumber); !sameBytes(mobys, copy)) {
            ranges[missionMobysFields + 8 * mission] = std::move(mobys);
        }
    }
    return ranges;
}

void followMovedMissions(Bytes& file, const ByteReader& oldHeader) {
    const ByteReader moved(file, "level file");
    for (std::int64_t field = missionDataFields; field < missionDataFields + 8 * missionCount; field += 8) {
        const Range now = readRange(moved, field, "a mission");
        const std::int64_t shift = (now.start - readRange(oldHeader, field, "a mission").start) * sectorSize;
        for (std::int64_t inner = now.start * sectorSize; now.size > 0 && inner < now.start * sectorSize + 16;
             inner += 8) {
            if (const Range stream = readRange(moved, inner, "a stream of a mission"); stream.start > 0) {
                writeRange(file, inner, {stream.start + shift, stream.size});
            }
        }
    }
}

} // namespace trestle::ratchet
