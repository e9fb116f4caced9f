#include "formats/titanfall/derive/bevel_update.h"

#include "core/base/parallel.h"
#include "formats/titanfall/derive/bevel_rule.h"

namespace trestle::titanfall {
namespace {

class BevelUpdater {
public:
    /// Unless it `chooses`, lists are only recoded, which spares finding where each header is.
    BevelUpdater(const TriCollTable& table, const MapState& state, const Changes& changes, bool chooses)
        : table_(table), state_(state), changes_(changes), opened_(*state.opened().collision),
          chooser_(table.headers, chooses ? placesOf(state) : std::vector<HeaderPlace>()),
          reshapedNeighbours_(table.headers.size()) {
        const auto reshaped =
            std::ranges::count_if(changes.keys, [&](std::uint32_t key) { return changes.reshaped[key]; });
        if (reshaped > 16 + std::ssize(changes.keys) / 16) {
            chooser_.indexAllCorners();
        }
        for (std::uint32_t number = 0; number < table.headers.size(); ++number) {
            if (changes.reshaped[changes.keys[number]]) {
                for (const std::uint32_t neighbour : chooser_.neighboursOf(number)) {
                    if (!changes.reshaped[changes.keys[neighbour]]) {
                        reshapedNeighbours_[neighbour].push_back(number);
                    }
                }
            }
        }
    }

    TriColl updated(std::uint32_t number) const {
        const std::uint32_t key = changes_.keys[number];
        TriColl header = table_.headers[number];
        if (changes_.reshaped[key] || state_.header(key).needsBevels) {
            std::vector<BevelList> lists(header.triangleCount());
            chooser_.choose(number, std::vector<bool>(lists.size(), true), lists);
            writeBevels(header, number, table_.bevelWidth, std::move(lists));
        } else if (auto lists = changes_.anyReshaped ? changedLists(number) : std::nullopt) {
            writeBevels(header, number, table_.bevelWidth, std::move(*lists));
        } else if (changes_.anyAddedOrDeleted || table_.bevelWidth != opened_.table.bevelWidth) {
            recodeBevels(header, key, opened_.table.bevelWidth, table_.bevelWidth,
                         [&](std::uint32_t old) { return renumbered(old); });
        }
        return header;
    }

private:
    bool existed(std::uint32_t header) const { return header < changes_.newNumbers.size(); }

    /// A number that named no header still names none.
    std::uint32_t renumbered(std::uint32_t old) const {
        if (existed(old)) {
            return changes_.newNumbers[old].value_or(0);
        }
        return std::min(old - changes_.newNumbers.size() + changes_.keys.size(),
                        mostHeaders(table_.bevelWidth) - 1);
    }

    /// The lists of a header that kept its shape; unset if they stay as they are stored.
    std::optional<std::vector<BevelList>> changedLists(std::uint32_t number) const {
        const BevelReader stored = opened_.bevels(changes_.keys[number]);
        std::vector<bool> stale = chooser_.touching(number, reshapedNeighbours_[number]);
        bool namesDeleted = false;
        for (std::size_t triangle = 0; triangle < stale.size(); ++triangle) {
            stored.forSegments(triangle, [&](const BevelReader::Segment& segment) {
                if (existed(segment.header) && changes_.reshaped[segment.header]) {
                    stale[triangle] = stale[triangle] || segment.count > 0;
                    namesDeleted = namesDeleted || !changes_.newNumbers[segment.header];
                }
            });
        }
        if (!namesDeleted && std::find(stale.begin(), stale.end(), true) == stale.end()) {
            return std::nullopt;
        }
        std::vector<BevelList> before(stale.size());
        std::size_t total = 0;
        for (std::size_t triangle = 0; triangle < stale.size(); ++triangle) {
            const auto keep = [&](const Bevel& bevel) {
                before[triangle].push_back({renumbered(bevel.header), bevel.triangle});
            };
            // A list that cannot be read to its end cannot be carried over.
            stale[triangle] = !stored.forBevels(triangle, keep) || stale[triangle];
            requireBevelValuesFit(total += before[triangle].size());
        }
        std::vector<BevelList> after = before;
        chooser_.choose(number, stale, after);
        const bool same = std::ranges::equal(before, after, [](const BevelList& old, const BevelList& now) {
            return std::ranges::is_permutation(old, now);
        });
        return same && !namesDeleted ? std::nullopt : std::optional(std::move(after));
    }

    const TriCollTable& table_;
    const MapState& state_;
    const Changes& changes_;
    const Collision& opened_;
    BevelChooser chooser_;
    std::vector<std::vector<std::uint32_t>> reshapedNeighbours_;
};

} // namespace

std::string updateBevels(TriCollTable& table, const MapState& state, const Changes& changes) {
    const bool asked =
        std::ranges::any_of(changes.keys, [&](std::uint32_t key) { return state.header(key).needsBevels; });
    if (!asked && !changes.anyReshaped && table.bevelWidth == state.opened().collision->table.bevelWidth) {
        return {};
    }
    const BevelUpdater updater(table, state, changes, asked || changes.anyReshaped);
    std::vector<TriColl> headers(table.headers.size());
    std::vector<std::string> refusals(headers.size());
    parallelFor(headers.size(), [&](std::size_t number) {
        try {
            headers[number] = updater.updated(number);
        } catch (const Error& error) {
            refusals[number] = error.within(fmt::format("tricoll/{}", number)).what();
            headers[number] = table.headers[number];
            writeBevels(headers[number], number, table.bevelWidth,
                        std::vector<BevelList>(headers[number].triangleCount()));
        }
    });
    table.headers = std::move(headers);
    const auto refusal = std::ranges::find_if_not(refusals, &std::string::empty);
    return refusal == refusals.end() ? "" : *refusal;
}

} // namespace trestle::titanfall
