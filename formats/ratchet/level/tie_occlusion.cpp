#include "formats/ratchet/level/tie_occlusion.h"

#include "core/base/text.h"

namespace trestle::ratchet {
namespace {

constexpr std::size_t comparedKeyCount = UINT16_MAX + 1;

/// By compared key.
std::vector<bool> keysInUse(const std::vector<TieInstance>& ties) {
    std::vector<bool> used(comparedKeyCount);
    for (const TieInstance& tie : ties) {
        used[comparedKey(tie.occlusionKey)] = true;
    }
    return used;
}

/// Those that no tie or record has or had, in the order in which to take them from the back.
std::vector<std::int32_t> freeSequelKeys(const std::vector<TieInstance>& ties, const OpenedGameplay& shown) {
    std::vector<bool> used = keysInUse(ties);
    for (const TieInstance& tie : shown.ties) {
        used[comparedKey(tie.occlusionKey)] = true;
    }
    for (const OcclusionRecord& record : shown.mappings.value_or(OcclusionMappings()).ties) {
        used[comparedKey(record.key)] = true;
    }
    std::vector<std::int32_t> keys;
    for (std::int32_t key = sequelOcclusionKeyEnd - 1; key > 0; --key) {
        if (!used[key]) {
            keys.push_back(key);
        }
    }
    return keys;
}

/// The first game goes by place as long as every key matches, so an edit lines the records up.
std::vector<OcclusionRecord> recordsByPlace(const std::vector<OcclusionRecord>& records,
                                            const std::vector<TieInstance>& opened, const LevelState& state) {
    const TieTable& table = state.ties();
    const std::vector<OcclusionRecord> old = recordsOfTies(records, opened);
    const auto order = table.order();
    std::vector<OcclusionRecord> result;
    for (const std::uint32_t row : order->rows) {
        const TieInstance* before = table.asOpened(row);
        const bool keepsKey = before != nullptr && before->occlusionKey == table[row].occlusionKey;
        result.push_back({state.keepsOcclusion(row) ? old[row].bit : alwaysVisibleBit,
                          keepsKey ? old[row].key : table[row].occlusionKey});
    }
    return result != old ? result : records;
}

std::vector<OcclusionRecord> recordsByKey(std::vector<OcclusionRecord> records,
                                          const std::vector<TieInstance>& opened,
                                          const std::vector<TieInstance>& edited, const LevelState& state) {
    const std::vector<OcclusionRecord> old = recordsOfTies(records, opened, state.opened().game);
    const std::vector<bool> usedBefore = keysInUse(opened);
    const std::vector<bool> usedNow = keysInUse(edited);
    std::erase_if(records, [&](const OcclusionRecord& record) {
        return usedBefore[comparedKey(record.key)] && !usedNow[comparedKey(record.key)];
    });
    std::vector<OcclusionRecord*> lastWithKey(comparedKeyCount);
    for (OcclusionRecord& record : records) {
        lastWithKey[comparedKey(record.key)] = &record;
    }
    const auto order = state.ties().order();
    std::vector<std::pair<std::size_t, OcclusionRecord>> added;
    for (std::size_t place = 0; place < edited.size(); ++place) {
        const std::uint32_t row = order->rows[place];
        const std::int32_t key = edited[place].occlusionKey;
        if (comparedKey(key) >= sequelOcclusionKeyEnd) {
            continue;
        }
        const std::int32_t bit = state.keepsOcclusion(row) ? old[row].bit : alwaysVisibleBit;
        if (OcclusionRecord* record = lastWithKey[comparedKey(key)]) {
            record->bit = bit;
        } else if (row >= opened.size() || opened[row].occlusionKey != key) {
            added.push_back({place, {bit, key}});
        }
    }
    for (const auto& [place, record] : added) {
        records.insert(records.begin() + static_cast<std::ptrdiff_t>(std::min(place, records.size())),
                       record);
    }
    return records;
}

} // namespace

void giveSeparateKeys(std::vector<TieInstance>& ties, const LevelState& state) {
    const OpenedLevel& level = state.opened();
    if (level.game == Game::Rac1 || !level.shownGameplay().mappings) {
        return;
    }
    const auto order = state.ties().order();
    std::vector<bool> hidesATie(comparedKeyCount);
    for (std::size_t place = 0; place < ties.size(); ++place) {
        if (!isAlwaysVisible(state.occlusionBitOf(order->rows[place]), level.game)) {
            hidesATie[comparedKey(ties[place].occlusionKey)] = true;
        }
    }
    std::vector<std::int32_t> freeKeys = freeSequelKeys(ties, level.shownGameplay());
    for (std::size_t place = 0; place < ties.size(); ++place) {
        const std::uint32_t row = order->rows[place];
        const std::uint16_t key = comparedKey(ties[place].occlusionKey);
        const bool needsKey =
            key >= sequelOcclusionKeyEnd ? state.ties().asOpened(row) == nullptr : hidesATie[key];
        if (!needsKey || state.keepsOcclusion(row)) {
            continue;
        }
        // Without a free key, one past the end makes it always visible too.
        ties[place].occlusionKey = freeKeys.empty() ? sequelOcclusionKeyEnd : freeKeys.back();
        if (!freeKeys.empty()) {
            freeKeys.pop_back();
        }
    }
}

std::vector<OcclusionRecord> editedTieRecords(const std::vector<OcclusionRecord>& records,
                                              const std::vector<TieInstance>& opened,
                                              const std::vector<TieInstance>& edited,
                                              const LevelState& state) {
    return state.opened().game == Game::Rac1 ? recordsByPlace(records, opened, state)
                                             : recordsByKey(records, opened, edited, state);
}

std::string describeAlwaysVisible(const LevelState& state) {
    const OpenedLevel& level = state.opened();
    if (!level.shownGameplay().mappings) {
        return {};
    }
    std::size_t total = 0;
    std::size_t made = 0;
    const auto order = state.ties().order();
    for (const std::uint32_t row : order->rows) {
        if (isAlwaysVisible(state.occlusionBitOf(row), level.game)) {
            ++total;
            const bool isNew = state.ties().asOpened(row) == nullptr;
            made += isNew || !isAlwaysVisible(level.tieRecords[row].bit, level.game) ? 1 : 0;
        }
    }
    return made == 0 ? std::string()
                     : fmt::format("The edits made {} always visible ({} of the level's {} in all). The game "
                                   "draws those even behind walls, which costs frame rate.",
                                   counted(made, "tie"), total, order->rows.size());
}

} // namespace trestle::ratchet
