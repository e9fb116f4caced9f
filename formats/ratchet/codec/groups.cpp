#include "formats/ratchet/codec/groups.h"

namespace trestle::ratchet {
namespace {

constexpr std::uint16_t lastOfGroup = 0x8000;

} // namespace

Groups readGroups(const ByteReader& section, std::size_t instanceCount) {
    const ByteReader offsets = readList(section, 4);
    const auto dataStart = static_cast<std::int64_t>(listHeaderSize + roundUp(offsets.size(), 16));
    const ByteReader data =
        section.part(dataStart, section.read<std::int32_t>(4, "the size"), "members of the groups");
    Groups groups{.storedSize = static_cast<std::size_t>(dataStart + data.size())};
    std::int64_t membersLeft = data.size();
    for (std::int64_t field = 0; field < offsets.size(); field += 4) {
        std::vector<std::uint16_t>& members = groups.members.emplace_back();
        for (std::int64_t offset = offsets.read<std::int32_t>(field, "a group"); offset >= 0; offset += 2) {
            const auto stored = data.read<std::uint16_t>(offset, "a member");
            members.push_back(stored & ~lastOfGroup);
            if (members.back() >= instanceCount) {
                data.failAt(offset, fmt::format("a group refers to instance {}, but there are only {}",
                                                members.back(), instanceCount));
            }
            if (--membersLeft < 0) {
                data.failAt(offset, "the groups share their members' bytes many times over");
            }
            if ((stored & lastOfGroup) != 0) {
                break;
            }
        }
    }
    return groups;
}

Bytes writeGroups(const Groups& groups, ByteView oldSection) {
    Bytes bytes = startList(groups.members.size(), oldSection);
    Bytes data;
    for (const std::vector<std::uint16_t>& members : groups.members) {
        append<std::int32_t>(bytes, members.empty() ? -1 : static_cast<std::int32_t>(data.size()));
        for (std::size_t place = 0; place < members.size(); ++place) {
            append<std::uint16_t>(data, members[place] | (place + 1 == members.size() ? lastOfGroup : 0));
        }
    }
    padTo(bytes, 16);
    padTo(data, 16);
    store<std::int32_t>(bytes, 4, static_cast<std::int32_t>(data.size()));
    append(bytes, data);
    return bytes;
}

std::size_t readTieColors(const ByteReader& section, std::vector<TieInstance>& ties) {
    std::vector<std::vector<std::uint16_t>> colors(ties.size());
    std::int64_t offset = 0;
    while (true) {
        const auto place = section.read<std::int16_t>(offset, "a tie's number");
        if (place == -1) {
            break;
        }
        if (place < 0 || place >= std::ssize(ties) || !colors[place].empty()) {
            section.failAt(
                offset,
                fmt::format("the colours refer to tie {} of {}, which does not exist or is listed twice",
                            place, ties.size()));
        }
        const ByteView stored = section.view(
            offset + 4, 2 * section.read<std::uint16_t>(offset + 2, "a count"), "a tie's colours");
        colors[place].resize(stored.size() / 2);
        for (std::size_t color = 0; color < colors[place].size(); ++color) {
            colors[place][color] = loadUnchecked<std::uint16_t>(&stored[2 * color]);
        }
        offset += 4 + std::ssize(stored);
    }
    for (std::size_t place = 0; place < ties.size(); ++place) {
        ties[place].colors = std::move(colors[place]);
    }
    return offset + 2;
}

Bytes writeTieColors(const std::vector<TieInstance>& ties) {
    Bytes bytes;
    for (std::size_t place = 0; place < ties.size(); ++place) {
        if (const std::vector<std::uint16_t>& colors = ties[place].colors; !colors.empty()) {
            append<std::uint16_t>(bytes, place);
            append<std::uint16_t>(bytes, colors.size());
            for (const std::uint16_t color : colors) {
                append<std::uint16_t>(bytes, color);
            }
        }
    }
    append<std::int16_t>(bytes, -1);
    return bytes;
}

} // namespace trestle::ratchet
