#include "formats/ratchet/level/open_objects.h"

#include "formats/ratchet/codec/missions.h"
#include "formats/ratchet/codec/place_grids.h"
#include "formats/ratchet/level/damage.h"

namespace trestle::ratchet {
namespace {

/// Not set unless all that can have a pvar was read.
std::optional<std::int64_t> pvarCountOf(const OpenedGameplay& copy, Game game) {
    std::int64_t highest = -1;
    for (const MobyInstance& moby : copy.mobys) {
        highest = std::max<std::int64_t>(highest, moby.get<std::int32_t>(mobyLayout(game).pvar()));
    }
    for (const Section section : {Section::Cameras, Section::Sounds}) {
        if (!copy.objects.lists.contains(section)) {
            return std::nullopt;
        }
        for (const Bytes& record : copy.objects.lists.at(section).records) {
            highest = std::max<std::int64_t>(
                highest, loadUnchecked<std::int32_t>(&record[pvarFieldOf(section).value_or(0)]));
        }
    }
    return copy.mobysTakeEdits ? std::optional(highest + 1) : std::nullopt;
}

bool arePvarsAlike(const StoredPvars& first, const StoredPvars& second) {
    return std::ranges::equal(first.pvars, second.pvars, [](const Pvar& one, const Pvar& other) {
        return one.bytes.size() == other.bytes.size() && one.links == other.links;
    });
}

} // namespace

void openObjects(OpenedLevel& level, OpenedGameplay& copy, const std::string& what) {
    const auto read = [&](Section section, const std::function<void(const ByteReader&)>& take) {
        return attempt(level.problems, "section-damaged", what, [&] {
            if (const auto stored = readSection(copy.fileOf(section), section, level.game)) {
                take(*stored);
            }
        });
    };
    for (const Section section : objectSections) {
        StoredList list;
        const auto take = [&](const ByteReader& stored) {
            list = readObjectList(stored, section, level.game);
            if (section == Section::Lights) {
                copy.lights = readLightSets(stored);
            } else if (section == Section::Settings) {
                copy.chunkPlanes = level.hasFurtherChunks() ? readChunkPlanes(stored) : copy.chunkPlanes;
                copy.settings = readLevelSettings(stored);
            }
        };
        if (read(section, take)) {
            copy.objects.lists[section] = std::move(list);
        }
    }
    for (const Section section : {Section::LightGrid, Section::CameraGrid}) {
        if (!read(section, [&](const ByteReader& stored) { readPlaceGrid(stored, section); })) {
            copy.damagedGrids.push_back(section);
        }
    }
    read(Section::Areas,
         [&](const ByteReader& stored) { copy.hasAreas = stored.read<std::int32_t>(4, "the count") > 0; });
    if (const std::optional<std::int64_t> count = pvarCountOf(copy, level.game)) {
        attempt(level.problems, "section-damaged", what, [&] {
            copy.objects.pvars =
                readPvars(copy.fileOf(Section::Mobys), level.game, *count, copy.mobys.size());
        });
    }
}

std::vector<const char*> dropUnlikeObjects(OpenedGameplay& copy, const OpenedGameplay& shown) {
    std::vector<const char*> names;
    std::erase_if(copy.objects.lists, [&](const auto& list) {
        const auto same = shown.objects.lists.find(list.first);
        const bool differs =
            same != shown.objects.lists.end() &&
            !std::ranges::equal(list.second.records, same->second.records, {}, &Bytes::size, &Bytes::size);
        if (differs) {
            names.push_back(sectionName(list.first));
        }
        return differs || same == shown.objects.lists.end();
    });
    const std::optional<StoredPvars>& pvars = shown.objects.pvars;
    const bool ownersTakeEdits = copy.mobysTakeEdits && !copy.mobyLists.placesAreFixed &&
                                 copy.objects.lists.contains(Section::Cameras) &&
                                 copy.objects.lists.contains(Section::Sounds);
    if (!pvars) {
        copy.objects.pvars.reset();
    } else if (!ownersTakeEdits || !copy.objects.pvars || !arePvarsAlike(*copy.objects.pvars, *pvars)) {
        // The three share one table of pvars, so they are edited together or not at all.
        if (copy.mobysTakeEdits) {
            names.push_back("pvars of mobys, cameras and sounds");
        }
        copy.objects.pvars.reset();
        copy.mobysTakeEdits = false;
        copy.objects.lists.erase(Section::Cameras);
        copy.objects.lists.erase(Section::Sounds);
    }
    return names;
}

const OpenedMissions& OpenedLevel::missions() const {
    return lazyMissions.get([this] {
        OpenedMissions read;
        if (game == Game::Rac4 && !looseClass) {
            attempt(read.problems, "mission-damaged", "the missions",
                    [&] { read.uids = readMissionUids(file); });
        }
        return read;
    });
}

} // namespace trestle::ratchet
