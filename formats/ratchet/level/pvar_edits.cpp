#include "formats/ratchet/level/pvar_edits.h"

#include "formats/ratchet/codec/limits.h"

#include <utility>

namespace trestle::ratchet {
namespace {

std::int32_t linkWordOf(ByteView bytes, const Pvar::Link& link) {
    return loadUnchecked<std::int32_t>(&bytes[link.offset]);
}

/// The word holds the row too, so that a link which is set back has its old bytes.
void aimLink(Pvar& pvar, std::size_t link, std::int32_t moby) {
    pvar.links[link].row = std::max(moby, -1);
    store<std::int32_t>(pvar.bytes, pvar.links[link].offset, pvar.links[link].row);
}

/// A deleted one counts, so that the link holds again when it is brought back.
std::int32_t rowOfMobyNamed(const LevelState& state, const MobyName& name) {
    const MobyTable& mobys = state.mobys();
    if (name.openedRow >= 0) {
        return std::cmp_less(name.openedRow, mobys.openedCount()) && nameOfMoby(state, name.openedRow) == name
                   ? name.openedRow
                   : -1;
    }
    for (std::size_t row = mobys.rowCount(); row-- > mobys.openedCount();) {
        if (nameOfMoby(state, row) == name) {
            return static_cast<std::int32_t>(row);
        }
    }
    return -1;
}

} // namespace

const Pvar* findPvar(const LevelState& state, std::int32_t row) {
    return row >= 0 && state.lists().pvars.exists(row) ? &state.lists().pvars[row] : nullptr;
}

std::int32_t savedIndexOfMoby(const LevelState& state, std::int32_t opened) {
    const MobyTable& mobys = state.mobys();
    if (opened < 0) {
        return opened;
    }
    if (std::cmp_less(opened, mobys.openedCount())) {
        return mobys.exists(opened) ? static_cast<std::int32_t>(mobys.numberOf(opened)) : -1;
    }
    return static_cast<std::int32_t>(opened + mobys.count() - mobys.openedCount());
}

Bytes savedBytesOf(const LevelState& state, const Pvar& pvar) {
    Bytes bytes = pvar.bytes;
    for (const Pvar::Link& link : pvar.links) {
        const bool exists = link.row >= 0 && state.mobys().exists(link.row);
        store<std::int32_t>(bytes, link.offset,
                            exists          ? static_cast<std::int32_t>(state.mobys().numberOf(link.row))
                            : link.row >= 0 ? -1
                                            : savedIndexOfMoby(state, linkWordOf(pvar.bytes, link)));
    }
    return bytes;
}

void setPvarBytes(LevelState& state, std::int32_t row, ByteView bytes) {
    const Pvar old = state.lists().pvars[row];
    if (bytes.size() != old.bytes.size()) {
        fail("this pvar has {} bytes, not {}; only the level's code knows its size", old.bytes.size(),
             bytes.size());
    }
    const Bytes shown = savedBytesOf(state, old);
    Pvar pvar = old;
    pvar.bytes.assign(bytes.begin(), bytes.end());
    for (std::size_t place = 0; place < pvar.links.size(); ++place) {
        const Pvar::Link link = pvar.links[place];
        const std::int32_t index = linkWordOf(bytes, link);
        if (index == linkWordOf(shown, link)) {
            store<std::int32_t>(pvar.bytes, link.offset, linkWordOf(old.bytes, link));
        } else if (index < 0 || std::cmp_less(index, state.mobys().count())) {
            aimLink(pvar, place, index < 0 ? -1 : static_cast<std::int32_t>(state.mobys().rowAt(index)));
        } else {
            fail("the word at {} is a link, and the level has no moby/{}", link.offset, index);
        }
    }
    for (const std::int32_t offset : pvar.pointers) {
        if (const auto target = loadUnchecked<std::uint32_t>(&bytes[offset]);
            target != loadUnchecked<std::uint32_t>(&old.bytes[offset]) && target >= bytes.size()) {
            fail("the word at {} is an offset in this pvar, and must be below {}", offset, bytes.size());
        }
    }
    state.lists().pvars.change(row) = std::move(pvar);
}

void setPvarLink(LevelState& state, std::int32_t row, std::size_t link, std::int32_t moby) {
    aimLink(state.lists().pvars.change(row), link, moby);
}

MobyName nameOfMoby(const LevelState& state, std::size_t row) {
    const MobyLayout& layout = mobyLayout(state.opened().game);
    const MobyInstance& moby = state.mobys()[row];
    return {moby.get<std::int32_t>(layout.uid), moby.get<std::int32_t>(layout.classNumber),
            row < state.mobys().openedCount() ? static_cast<std::int32_t>(row) : -1};
}

std::uint32_t levelMarkOf(const LevelState& state) {
    const std::optional<StoredPvars>& pvars = state.opened().shownGameplay().objects.pvars;
    return (pvars ? checksum(pvars->sharedData) : 0) + state.opened().number;
}

std::optional<PackedPvar> packedPvarOf(const LevelState& state, std::int32_t row) {
    const Pvar* pvar = findPvar(state, row);
    if (pvar == nullptr) {
        return std::nullopt;
    }
    PackedPvar packed{*pvar, {}, levelMarkOf(state)};
    for (const Pvar::Link& link : pvar->links) {
        packed.targets.push_back(link.row >= 0 ? std::optional(nameOfMoby(state, link.row)) : std::nullopt);
    }
    return packed;
}

std::int32_t insertPvar(LevelState& state, MobyCopies& copies, const PackedPvar& packed, std::int32_t row) {
    RecordTable<Pvar>& pvars = state.lists().pvars;
    const std::optional<StoredPvars>& stored = state.opened().shownGameplay().objects.pvars;
    const bool isFromHere = packed.levelMark == levelMarkOf(state);
    if (!stored) {
        fail("the level's pvars are damaged, so none can be added; the problem list says why");
    }
    if (!isFromHere && !packed.pvar.shared.empty()) {
        fail("its pvar points into the shared data of another level, which cannot be copied");
    }
    const Pvar* old = findPvar(state, row);
    if (old != nullptr &&
        (old->bytes.size() != packed.pvar.bytes.size() || old->pointers != packed.pvar.pointers ||
         old->shared != packed.pvar.shared ||
         !std::ranges::equal(old->links, packed.pvar.links, {}, &Pvar::Link::offset, &Pvar::Link::offset))) {
        old = nullptr;
    }
    if (old == nullptr && pvars.rowCount() >= gameMaxPvars) {
        fail("the game has room for {} pvars", gameMaxPvars);
    }
    row = old != nullptr ? row : static_cast<std::int32_t>(pvars.add({}));
    Pvar pvar = packed.pvar;
    for (std::size_t link = 0; link < pvar.links.size(); ++link) {
        if (const std::optional<MobyName>& target = packed.targets[link]) {
            const auto copy = copies.rows.find(*target);
            aimLink(pvar, link,
                    copy != copies.rows.end() ? copy->second
                    : isFromHere              ? rowOfMobyNamed(state, *target)
                                              : -1);
            copies.links.insert({*target, {static_cast<std::size_t>(row), link}});
        } else if (const std::int32_t word = linkWordOf(pvar.bytes, pvar.links[link]);
                   word >= 0 && (!isFromHere || std::cmp_less(word, state.mobys().openedCount()))) {
            aimLink(pvar, link, -1);
        }
    }
    pvars.change(row) = std::move(pvar);
    return row;
}

void linkToCopy(LevelState& state, MobyCopies& copies, const MobyName& original, std::int32_t row) {
    copies.rows[original] = row;
    for (auto [entry, end] = copies.links.equal_range(original); entry != end; ++entry) {
        aimLink(state.lists().pvars.change(entry->second.pvar), entry->second.link, row);
    }
}

} // namespace trestle::ratchet
