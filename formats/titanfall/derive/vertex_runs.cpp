#include "formats/titanfall/derive/vertex_runs.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// Whether nothing else reads a header's vertices, so that they may be overwritten or moved.
bool ownsItsVertices(const OpenedMap& map, std::size_t key) {
    const TriColl& own = map.headers[key].data;
    const std::size_t first = own.record.firstVertex;
    const std::size_t end = first + own.vertexCount();
    const std::vector<bool>& shared = map.sharedVertices();
    return first > 0 && first < end && end <= shared.size() &&
           std::find(shared.begin() + first, shared.begin() + end, true) == shared.begin() + end;
}

/// The keys of the headers whose own runs lie end to end at the end of the lump, in the lump's order.
std::vector<std::uint32_t> headersAtEndOfLump(const OpenedMap& map) {
    std::map<std::size_t, std::uint32_t> byEnd;
    for (std::uint32_t key = 0; key < map.headers.size(); ++key) {
        if (const TriColl& data = map.headers[key].data; !data.vertices.empty()) {
            byEnd.emplace(data.record.firstVertex + data.vertexCount(), key);
        }
    }
    std::vector<std::uint32_t> keys;
    for (auto last = byEnd.find(map.lumps().count(lump::vertices));
         last != byEnd.end() && ownsItsVertices(map, last->second);
         last = byEnd.find(map.headers[last->second].data.record.firstVertex)) {
        keys.push_back(last->second);
    }
    std::ranges::reverse(keys);
    return keys;
}

/// The same, from the first whose run is deleted or changes its length. These runs are packed again.
std::vector<std::uint32_t> headersToRepack(const MapState& state) {
    const OpenedMap& map = state.opened();
    const auto leavesGap = [&](std::size_t key) {
        return key < map.headers.size() &&
               state.header(key).data.vertices.size() != map.headers[key].data.vertices.size();
    };
    if (std::ranges::none_of(state.editedKeys(), leavesGap)) {
        return {};
    }
    const std::vector<std::uint32_t> keys = headersAtEndOfLump(map);
    return {std::ranges::find_if(keys, leavesGap), keys.end()};
}

} // namespace

void placeVertices(Lumps& lumps, TriCollTable& table, const MapState& state, const Changes& changes) {
    const OpenedMap& map = state.opened();
    const std::vector<std::uint32_t> repacked = headersToRepack(state);
    const std::size_t kept = repacked.empty() ? lumps.count(lump::vertices)
                                              : map.headers[repacked.front()].data.record.firstVertex;
    std::size_t end = kept;
    std::set<std::size_t> written;
    const auto giveNewRun = [&](std::size_t number) {
        table.headers[number].record.firstVertex = end;
        end += table.headers[number].vertexCount();
    };
    for (const std::uint32_t key : repacked) {
        if (const std::optional<std::uint32_t> number = changes.newNumbers[key]) {
            giveNewRun(*number);
            written.insert(*number);
        }
    }
    for (std::size_t number = 0; number < table.headers.size(); ++number) {
        const SharedBytes& now = table.headers[number].vertices;
        const std::uint32_t key = changes.keys[number];
        const SharedBytes old = key < map.headers.size() ? map.headers[key].data.vertices : SharedBytes();
        if (changes.reshaped[key] && now != old && written.insert(number).second &&
            (now.size() != old.size() || !ownsItsVertices(map, key))) {
            giveNewRun(number);
        }
    }
    if (written.empty() && repacked.empty()) {
        return;
    }
    Bytes vertices;
    vertices.reserve(end * vectorSize);
    append(vertices, lumps[lump::vertices].view().first(kept * vectorSize));
    vertices.resize(end * vectorSize);
    for (const std::size_t number : written) {
        const TriColl& header = table.headers[number];
        std::ranges::copy(header.vertices.view(), vertices.begin() + header.record.firstVertex * vectorSize);
    }
    lumps.replace(lump::vertices, std::move(vertices));
    for (TriColl& header : table.headers) {
        // A run that was outside the lump must not come to name another header's new vertices.
        if (header.vertices.empty() && header.record.vertexCount > 0) {
            header.record.firstVertex = std::max<std::size_t>(header.record.firstVertex, end);
        }
    }
}

} // namespace trestle::titanfall
