#include "formats/totem/codec/ids.h"
#include "tests/formats/totem/stored_rules.h"
#include "tests/support/suite.h"

#include <set>
#include <utility>

// Reads nodes and the WORLD word by word, with none of the module's code.
namespace trestle::totem {
namespace {

class StoredTree {
public:
    explicit StoredTree(const RawArchive& raw) : order_(raw.archive.order) {
        std::set<Id> ids;
        for (std::uint32_t file = 0; file < raw.archive.entries.size(); ++file) {
            const ArchiveEntry& entry = raw.archive.entries[file];
            const ByteView payload = payloads_[entry.name] = raw.payload(file);
            need(ids.insert(entry.name).second, "a name of its own");
            if (entry.type == nodeType) {
                nodes_.insert(entry.name);
                need(word(payload, 20) == 0 || ids.insert(word(payload, 24)).second,
                     "instance data with a name of its own");
            } else if (entry.type == worldType) {
                world_ = payload;
            }
        }
    }

    void check() {
        next();
        std::multiset<Id> listed;
        for (int count = next(); count > 0; --count) {
            listed.insert(next());
        }
        need(std::ranges::equal(listed, nodes_), "every node once in the WORLD's list");
        need(next() == 0 && next() == 0, "two empty lists");
        need(reachedFrom(next()) == nodes_.size(), "every node below the root");
        checkGrid(0xA0, 0xCC);
        checkGrid(0, 0);
        checkGrid(0xC0, 0xDC);
    }

private:
    static void need(bool holds, const char* rule) {
        if (!holds) {
            fail("{}", rule);
        }
    }

    template <typename T = std::int32_t>
    T word(ByteView bytes, std::size_t offset) const {
        return ByteReader(bytes, "payload", 0, order_).read<T>(static_cast<std::int64_t>(offset), "word");
    }
    template <typename T = std::int32_t>
    T next() {
        return word<T>(world_, std::exchange(place_, place_ + 4));
    }

    std::size_t reachedFrom(Id node) const {
        std::size_t count = 1;
        Id previous = 0;
        for (Id child = word(payloads_.at(node), 4); child != 0; child = word(payloads_.at(child), 12)) {
            need(nodes_.contains(child) && word(payloads_.at(child), 0) == node, "a child names its parent");
            need(word(payloads_.at(child), 8) == std::exchange(previous, child),
                 "a child names the one before");
            count += reachedFrom(child);
        }
        return count;
    }

    /// The offsets are in a node's last block, and 0 for the grid of lights.
    void checkGrid(std::size_t entryOffset, std::size_t cellsOffset) {
        const Vector2 origin{next<float>(), next<float>()};
        place_ += 8;
        const Vector2 inverse{next<float>(), next<float>()};
        const std::array counts{next(), next()};
        const std::array unused{next(), next()};
        std::vector<int> heads(static_cast<std::size_t>(counts[0]) * counts[1]);
        std::ranges::generate(heads, [&] { return next(); });
        std::vector<std::array<int, 5>> entries(next());
        std::ranges::generate(entries, [&] { return std::array{next(), next(), next(), next(), next()}; });

        std::map<Id, std::set<int>> cellsOf;
        std::size_t used = 0;
        for (int cell = 0; cell < std::ssize(heads); ++cell) {
            for (int at = heads[cell], before = -1; at != -1;
                 before = std::exchange(at, entries[at][0]), ++used) {
                need(entries.at(at)[1] == before && entries[at][3] == cell,
                     "an entry names its cell and the one before");
                need(nodes_.contains(entries[at][4]) && cellsOf[entries[at][4]].insert(cell).second,
                     "a node once in a cell");
            }
        }
        int free = 0;
        for (int at = unused[0]; at != -1 && free <= unused[1]; at = entries[at][2], ++free) {
            need(entries.at(at)[3] == -1, "a free entry has no cell");
        }
        need(free == unused[1] && free > 0 && used + free == entries.size(),
             "every entry is used or free, and one is free");
        for (const Id node : entryOffset != 0 ? nodes_ : std::set<Id>()) {
            const ByteView block = payloads_.at(node).last(0x180);
            std::set<int> chained;
            for (int at = word(block, entryOffset); at != -1; at = entries[at][2]) {
                need(entries.at(at)[4] == node && chained.insert(entries[at][3]).second,
                     "a node's own entries");
            }
            std::set<int> covered;
            for (int z = word(block, cellsOffset + 4); z < word(block, cellsOffset + 12); ++z) {
                for (int x = word(block, cellsOffset); x < word(block, cellsOffset + 8); ++x) {
                    covered.insert(x + counts[0] * z);
                }
            }
            need(chained == cellsOf[node] && chained == covered, "a node is in the cells that it states");
            checkFound(node, covered, origin, inverse, counts);
        }
    }

    /// Unless the game is told to file it again, a node is in the cell of its resource's centre.
    void checkFound(Id node, const std::set<int>& covered, const Vector2& origin, const Vector2& inverse,
                    const std::array<int, 2>& counts) const {
        const ByteView block = payloads_.at(node).last(0x180);
        const auto resource = payloads_.find(word(payloads_.at(node), 16));
        if (resource == payloads_.end() || (word(block, 0xFC) & 0x14) != 0) {
            return;
        }
        std::array<int, 2> cell{};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            auto place = word<float>(block, 0x130 + 8 * axis);
            for (std::size_t column = 0; column < 3; ++column) {
                place += word<float>(block, 0x100 + 16 * column + 8 * axis) *
                         word<float>(resource->second, 4 * column);
            }
            const auto lane = static_cast<Eigen::Index>(axis);
            cell[axis] = std::clamp(
                static_cast<int>(static_cast<float>(counts[axis]) * (place - origin[lane]) * inverse[lane]),
                0, counts[axis] - 1);
        }
        need(covered.contains(cell[0] + counts[0] * cell[1]), "a node is found where it is");
    }

    std::endian order_;
    std::map<Id, ByteView> payloads_;
    std::set<Id> nodes_;
    ByteView world_;
    std::size_t place_ = 0;
};

} // namespace

QString brokenTreeRule(const RawArchive& raw) {
    return test::errorOf([&] { StoredTree(raw).check(); });
}

} // namespace trestle::totem
