#include "core/editing/pairing.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace trestle {
namespace {

class Pairing {
public:
    Pairing(const std::vector<Fingerprint>& older, const std::vector<Fingerprint>& newer)
        : older_(older), newer_(newer), partners_(newer.size()), taken_(older.size()),
          olderIsNamed_(older.size()), newerIsNamed_(newer.size()) {}

    std::vector<std::optional<std::size_t>> run() {
        byIdentity();
        byEqualValues();
        byTellingValues();
        byOrder();
        return std::move(partners_);
    }

private:
    struct Group {
        std::vector<std::size_t> older;
        std::vector<std::size_t> newer;
    };

    /// The objects that have no partner yet, by a key.
    template <typename Key>
    std::unordered_map<std::uint64_t, Group> grouped(Key keyOf) const {
        std::unordered_map<std::uint64_t, Group> groups;
        for (std::size_t index = 0; index < older_.size(); ++index) {
            if (const auto key = taken_[index] ? std::nullopt : std::optional(keyOf(older_[index]))) {
                groups[*key].older.push_back(index);
            }
        }
        for (std::size_t index = 0; index < newer_.size(); ++index) {
            if (const auto key = partners_[index] ? std::nullopt : std::optional(keyOf(newer_[index]))) {
                groups[*key].newer.push_back(index);
            }
        }
        return groups;
    }

    void pair(std::size_t older, std::size_t newer) {
        if (!taken_[older] && !partners_[newer]) {
            taken_[older] = true;
            partners_[newer] = older;
        }
    }

    /// How many values they share; 0 if that is too few to call them one object.
    std::size_t likeness(std::size_t older, std::size_t newer) const {
        const std::vector<std::uint64_t>& values = older_[older].values;
        const std::size_t shared =
            std::inner_product(values.begin(), values.end(), newer_[newer].values.begin(), std::size_t{0},
                               std::plus(), std::equal_to());
        // Two names are two objects, unless nothing but the name differs.
        const std::size_t needed =
            olderIsNamed_[older] && newerIsNamed_[newer] ? values.size() - 1 : (values.size() + 1) / 2;
        return older_[older].family == newer_[newer].family && shared >= needed ? shared : 0;
    }

    void byIdentity() {
        for (const auto& [identity, group] :
             grouped([](const Fingerprint& print) { return print.identity; })) {
            if (group.older.size() > 1 || group.newer.size() > 1) {
                continue;
            }
            for (const std::size_t index : group.older) {
                olderIsNamed_[index] = true;
            }
            for (const std::size_t index : group.newer) {
                newerIsNamed_[index] = true;
            }
            if (group.older.size() == group.newer.size()) {
                pair(group.older.front(), group.newer.front());
            }
        }
    }

    void byEqualValues() {
        const auto all = [](const Fingerprint& print) {
            return std::accumulate(print.values.begin(), print.values.end(), print.family, combinedHash);
        };
        for (const auto& [hash, group] : grouped(all)) {
            for (std::size_t index = 0; index < std::min(group.older.size(), group.newer.size()); ++index) {
                pair(group.older[index], group.newer[index]);
            }
        }
    }

    void byTellingValues() {
        // The likest first.
        std::vector<std::tuple<std::ptrdiff_t, std::size_t, std::size_t>> candidates;
        for (std::size_t value = 0; !older_.empty() && value < older_.front().values.size(); ++value) {
            const auto one = [value](const Fingerprint& print) {
                return combinedHash(print.family, print.values[value]);
            };
            for (const auto& [hash, group] : grouped(one)) {
                const bool telling = group.older.size() == 1 && group.newer.size() == 1;
                if (const std::ptrdiff_t shared = telling ? likeness(group.older[0], group.newer[0]) : 0;
                    shared > 0) {
                    candidates.emplace_back(-shared, group.older[0], group.newer[0]);
                }
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [rank, older, newer] : candidates) {
            pair(older, newer);
        }
    }

    /// What follows a pair on both sides.
    void byOrder() {
        std::size_t next = 0;
        for (std::size_t newer = 0; newer < newer_.size(); ++newer) {
            // A few may have been removed in between.
            for (std::size_t older = next; !partners_[newer] && older < std::min(next + 16, older_.size());
                 ++older) {
                if (!taken_[older] && likeness(older, newer) > 0) {
                    pair(older, newer);
                }
            }
            next = partners_[newer] ? *partners_[newer] + 1 : next;
        }
    }

    const std::vector<Fingerprint>& older_;
    const std::vector<Fingerprint>& newer_;
    std::vector<std::optional<std::size_t>> partners_;
    std::vector<bool> taken_;
    std::vector<bool> olderIsNamed_;
    std::vector<bool> newerIsNamed_;
};

} // namespace

std::vector<std::optional<std::size_t>> pairObjects(const std::vector<Fingerprint>& older,
                                                    const std::vector<Fingerprint>& newer) {
    return Pairing(older, newer).run();
}

std::uint64_t combinedHash(std::uint64_t first, std::uint64_t second) {
    const std::uint64_t mixed = (first * 0x9E3779B97F4A7C15 + second + 1) * 0xC2B2AE3D27D4EB4F;
    return mixed ^ mixed >> 29;
}

} // namespace trestle
