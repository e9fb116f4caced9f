#include "formats/titanfall/check/round_trips.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/titanfall/codec/physics.h"
#include "formats/titanfall/derive/bevel_rule.h"
#include "formats/titanfall/derive/node_fit.h"

namespace trestle::titanfall {
namespace {

std::string differenceOf(ByteView stored, ByteView written) {
    const auto place = std::mismatch(stored.begin(), stored.end(), written.begin(), written.end()).first;
    return fmt::format("{} bytes are written as {}, which differ from 0x{:X}", stored.size(), written.size(),
                       place - stored.begin());
}

/// `meansTheSame` tells whether other bytes still read back as the stored ones do.
void compareLump(Verification& result, const Lumps& stored, std::size_t index, ByteView written,
                 bool meansTheSame) {
    if (!sameBytes(stored[index].view(), written)) {
        (meansTheSame ? result.notes : result.disagreements)
            .push_back(fmt::format("{}: {}{}", lumpTitle(index), differenceOf(stored[index].view(), written),
                                   meansTheSame ? " but read back the same" : ""));
    }
}

void tripContainer(Verification& result, const MapFiles& files) {
    std::uint64_t offset = 0;
    bool same = true;
    for (const SharedBytes& piece : replaceLumps(files.bsp, files.directory, {}).pieces) {
        same = same && piece == files.bsp.part(offset, piece.size());
        offset += piece.size();
    }
    if (!same || offset != files.bsp.size()) {
        result.disagreements.emplace_back("the lump directory: it is not written as it was read");
    }
    const auto overridden = std::ranges::count_if(files.externalLumps, [&](const auto& external) {
        return external.second != files.innerLump(external.first);
    });
    if (overridden > 0) {
        result.notes.push_back(
            fmt::format("{} of {} .bsp_lump files differ from the inner copy, which is not read", overridden,
                        files.externalLumps.size()));
    }
}

void tripTables(Verification& result, const Collision& stored) {
    Lumps written = stored.lumps;
    writeTriColl(written, stored.table, true);
    // A compiler may lay the runs out in another order.
    const auto sameRuns = [](const TriColl& old, TriColl now) {
        now.record.firstTriangle = old.record.firstTriangle;
        now.record.firstNode = old.record.firstNode;
        now.record.firstBevelWord = old.record.firstBevelWord;
        return now == old;
    };
    const bool same = std::ranges::equal(stored.table.headers, readTriColl(written).headers, sameRuns);
    for (const std::size_t index :
         {lump::headers, lump::triangles, lump::nodes, lump::bevelStarts, lump::bevelWords}) {
        compareLump(result, stored.lumps, index, written[index].view(), same);
    }
    if (stored.grid.fault.empty()) {
        writeGrid(written, stored.grid);
        for (std::size_t index = lump::grid; index <= lump::contents; ++index) {
            compareLump(result, stored.lumps, index, written[index].view(), false);
        }
    }
}

void tripProps(Verification& result, const Lumps& stored) {
    const StaticProps props = readProps(stored);
    Lumps written = stored;
    written.replace(lump::game, writeProps(stored, props));
    const StaticProps back = readProps(written);
    const bool same = back.models == props.models && back.countsAfterTotal == props.countsAfterTotal &&
                      std::ranges::equal(back.props, props.props, {}, &Prop::bytes, &Prop::bytes);
    // Titanfall's props are only ever written in Titanfall 2's form.
    if (!same || stored.version != titanfall1Version) {
        compareLump(result, stored, lump::game, written[lump::game].view(), same);
    }
}

void tripHulls(Verification& result, const Lumps& stored) {
    const Bytes written = writePhysicsHulls(readPhysicsHulls(stored[lump::physicsHulls].view()));
    compareLump(result, stored, lump::physicsHulls, written, false);
}

void tripClipEntries(Verification& result, const Lumps& stored) {
    const PhysicsModels physics = readPhysicsModels(stored[lump::physicsModels].view());
    const Bytes written = writePhysicsModels(physics);
    const bool same = std::ranges::equal(physics.models, readPhysicsModels(written).models,
                                         [](const PhysicsModel& old, const PhysicsModel& now) {
                                             return old.clips == now.clips && sameBytes(old.data, now.data);
                                         });
    compareLump(result, stored, lump::physicsModels, written, same);
}

struct HeaderTrip {
    std::vector<std::string> disagreements;
    std::size_t otherHeightBits = 0;
    std::size_t otherBevelLists = 0;
    bool otherBevelBytes = false;
    bool otherNodes = false;
};

/// Unset if one cannot be read to its end.
std::optional<std::vector<BevelList>> sortedLists(const TriColl& header, std::uint32_t number, int width) {
    const BevelReader reader(header, number, width);
    std::vector<BevelList> lists(header.triangleCount());
    for (std::size_t triangle = 0, total = 0; triangle < lists.size(); ++triangle) {
        if (!reader.forBevels(triangle, [&](const Bevel& bevel) { lists[triangle].push_back(bevel); })) {
            return std::nullopt;
        }
        requireBevelValuesFit(total += lists[triangle].size());
        std::ranges::sort(lists[triangle]);
    }
    return lists;
}

void tripBevels(HeaderTrip& trip, const TriCollTable& table, std::uint32_t number,
                const BevelChooser& chooser) {
    const TriColl& stored = table.headers[number];
    const std::optional<std::vector<BevelList>> lists = sortedLists(stored, number, table.bevelWidth);
    if (!lists) {
        fail("a list does not end");
    }
    TriColl written = stored;
    writeBevels(written, number, table.bevelWidth, *lists);
    trip.otherBevelBytes = written != stored;
    const int portedWidth = bevelWidthOf(titanfall2Version);
    TriColl ported = stored;
    recodeBevels(ported, number, table.bevelWidth, portedWidth, [](std::uint32_t header) { return header; });
    if (sortedLists(written, number, table.bevelWidth) != lists ||
        sortedLists(ported, number, portedWidth) != lists) {
        fail("they read back as different lists");
    }
    std::vector<BevelList> chosen(lists->size());
    chooser.choose(number, std::vector<bool>(chosen.size(), true), chosen);
    for (std::size_t triangle = 0; triangle < chosen.size(); ++triangle) {
        std::ranges::sort(chosen[triangle]);
        trip.otherBevelLists += chosen[triangle] != (*lists)[triangle] ? 1 : 0;
    }
}

HeaderTrip tripHeader(const TriCollTable& table, std::uint32_t number, const BevelChooser& chooser) {
    HeaderTrip trip;
    const TriColl& stored = table.headers[number];
    TriColl written = stored;
    setHeightBits(written);
    for (std::size_t triangle = 0; triangle < stored.triangleCount(); ++triangle) {
        trip.otherHeightBits += written.word(triangle).bits != stored.word(triangle).bits ? 1 : 0;
    }
    trip.otherNodes = !fitNodesInOwnSpace(written) || written.nodes != stored.nodes;
    try {
        tripBevels(trip, table, number, chooser);
    } catch (const Error& error) {
        trip.disagreements.push_back(
            fmt::format("tricoll/{}: its bevels cannot be re-encoded: {}", number, error.cause()));
    }
    return trip;
}

void tripHeaders(Verification& result, const MapState& state, Progress& progress) {
    const TriCollTable& table = state.opened().collision->table;
    const BevelChooser chooser(table.headers, placesOf(state));
    std::vector<HeaderTrip> trips(table.headers.size());
    parallelFor(trips.size(), [&](std::size_t number) {
        progress.report(static_cast<double>(number) / static_cast<double>(trips.size()));
        trips[number] = tripHeader(table, number, chooser);
    });
    for (const HeaderTrip& trip : trips) {
        std::ranges::copy(trip.disagreements, std::back_inserter(result.disagreements));
    }
    const auto note = [&](auto HeaderTrip::*figure, std::size_t index, std::string_view what) {
        std::size_t count = 0;
        for (const HeaderTrip& trip : trips) {
            count += trip.*figure;
        }
        if (count > 0) {
            result.notes.push_back(
                fmt::format("{} of {} {}", count, state.opened().lumps().count(index), what));
        }
    };
    note(&HeaderTrip::otherHeightBits, lump::triangles, "triangles would get different height bits");
    note(&HeaderTrip::otherBevelLists, lump::triangles,
         "triangles would get different bevels by Trestle's rule");
    note(&HeaderTrip::otherBevelBytes, lump::headers,
         "headers would have the same bevels in a different layout");
    note(&HeaderTrip::otherNodes, lump::headers,
         "headers would get different nodes, since Trestle's are tight and not rotated");
}

} // namespace

void addRoundTrips(Verification& result, const MapState& unedited, Progress& progress) {
    const OpenedMap& map = unedited.opened();
    tripContainer(result, map.files);
    tripTables(result, *map.collision);
    tripHeaders(result, unedited, progress);
    const auto tripLump = [&](std::size_t index, void (*trip)(Verification&, const Lumps&)) {
        try {
            if (!map.lumps()[index].empty()) {
                trip(result, map.lumps());
            }
        } catch (const Error& error) {
            // Where that matters to the game, a rule has said so.
            result.notes.push_back(
                fmt::format("{} cannot be decoded, and is only copied: {}", lumpTitle(index), error.cause()));
        }
    };
    tripLump(lump::game, tripProps);
    if (map.lumps().version == titanfall1Version) {
        tripLump(lump::physicsHulls, tripHulls);
        tripLump(lump::physicsModels, tripClipEntries);
    }
}

} // namespace trestle::titanfall
