#include "formats/titanfall/codec/container.h"

namespace trestle::titanfall {
namespace {

[[noreturn]] void refuseRelative(std::uint64_t offset, std::string_view what) {
    throw Error(
        "header", offset,
        fmt::format(
            "this is {}; Trestle reads the PC maps of Titanfall (version 29) and Titanfall 2 (version 37)",
            what));
}

void requireKnownVersion(std::uint32_t version) {
    if (version == titanfall1Version || version == titanfall2Version) {
        return;
    }
    const std::uint32_t major = version & 0xFFFF;
    if (major >= 47 && major <= 52 && version >> 16 <= 1) {
        refuseRelative(4, fmt::format("an Apex Legends map (version {}), which has no TriColl", major));
    }
    refuseRelative(4, version == 36 ? "a map of the Titanfall 2 Tech Test (version 36)"
                                    : fmt::format("an rBSP map of the unknown version {}", version));
}

/// Whether the lump's bytes can be swapped for others without harm to anything else.
bool hasOwnPlace(const Directory& directory, std::size_t index, std::size_t fileSize) {
    const LumpEntry& entry = directory.lumps.at(index);
    const auto overlaps = [&](const LumpEntry& other) {
        return &other != &entry && other.length > 0 && other.end() <= fileSize &&
               other.offset < entry.end() && entry.offset < other.end();
    };
    return entry.length > 0 && entry.offset >= directorySize && entry.end() <= fileSize &&
           std::ranges::none_of(directory.lumps, overlaps);
}

class ImageBuilder {
public:
    ImageBuilder(const SharedBytes& bsp, const Directory& directory)
        : bsp_(bsp), before_(directory), image_{directory, {SharedBytes()}} {}

    /// To be called in the order of the file.
    void replaceInPlace(std::size_t index, const SharedBytes& content) {
        const LumpEntry& old = before_.lumps.at(index);
        copyUpTo(old.offset);
        put(index, content);
        copied_ = endOfPadding(old.end());
        // What follows keeps its alignment.
        add(SharedBytes(Bytes((copied_ - length_) % 4)));
        for (std::size_t other = 0; other < lump::count; ++other) {
            if (const std::uint64_t offset = before_.lumps.at(other).offset; offset >= old.end()) {
                image_.directory.lumps.at(other).offset =
                    std::min<std::uint64_t>(std::max(offset, copied_) - copied_ + length_, UINT32_MAX);
            }
        }
    }

    void addAtEnd(std::size_t index, const SharedBytes& content) {
        copyUpTo(bsp_.size());
        add(SharedBytes(Bytes(roundUp(length_, 4) - length_)));
        put(index, content);
    }

    ContainerImage finish() {
        copyUpTo(bsp_.size());
        if (length_ > largestMap) {
            fail("the map would take {} bytes; the limit is 2 GiB", length_);
        }
        image_.pieces.front() = SharedBytes(writeDirectory(image_.directory));
        return std::move(image_);
    }

private:
    /// The zeros that align the next lump are replaced with the lump, or each save would add more.
    std::uint64_t endOfPadding(std::uint64_t start) const {
        const std::uint64_t end = roundUp(start, 4);
        const bool holdsLump = std::ranges::any_of(before_.lumps, [&](const LumpEntry& entry) {
            return entry.length > 0 && entry.offset >= start && entry.offset < end;
        });
        return !holdsLump && bsp_.part(start, end - start) == SharedBytes(Bytes(end - start)) ? end : start;
    }

    void add(const SharedBytes& piece) {
        if (!piece.empty()) {
            image_.pieces.push_back(piece);
            length_ += piece.size();
        }
    }

    void copyUpTo(std::uint64_t offset) {
        add(bsp_.part(copied_, offset - copied_));
        copied_ = offset;
    }

    void put(std::size_t index, const SharedBytes& content) {
        image_.directory.lumps.at(index).offset = length_;
        image_.directory.lumps.at(index).length = content.size();
        add(content);
    }

    const SharedBytes& bsp_;
    const Directory& before_;
    ContainerImage image_;
    std::uint64_t copied_ = directorySize;
    std::uint64_t length_ = directorySize;
};

} // namespace

bool isTitanfallMap(ByteView start) {
    const std::string_view magic = asText(start).substr(0, 4);
    if (magic == "PSBr") {
        refuseRelative(0, "a Titanfall map for the Xbox 360");
    }
    if (magic == "VBSP" || magic == "PSBV") {
        refuseRelative(0, "a Source engine map");
    }
    if (magic == "IBSP") {
        refuseRelative(0, "a Quake or Call of Duty map");
    }
    if (magic != "rBSP") {
        return false;
    }
    requireKnownVersion(ByteReader(start, "header").read<std::uint32_t>(4, "the version"));
    return true;
}

Directory readDirectory(ByteView bsp) {
    if (bsp.size() < directorySize) {
        throw Error("lump directory", bsp.size(),
                    fmt::format("the file is truncated: the directory needs {} bytes", directorySize));
    }
    const auto word = [&](std::size_t number) {
        return loadUnchecked<std::uint32_t>(bsp.data() + 4 * number);
    };
    Directory directory{word(1), word(2), word(3)};
    for (std::size_t index = 0; index < lump::count; ++index) {
        const std::size_t first = 4 + 4 * index;
        directory.lumps.at(index) = {word(first), word(first + 1), word(first + 2), word(first + 3)};
    }
    return directory;
}

Bytes writeDirectory(const Directory& directory) {
    Bytes bytes{'r', 'B', 'S', 'P'};
    for (const std::uint32_t word : {directory.version, directory.revision, directory.lastLump}) {
        append<std::uint32_t>(bytes, word);
    }
    for (const LumpEntry& entry : directory.lumps) {
        for (const std::uint32_t word : {entry.offset, entry.length, entry.version, entry.reserved}) {
            append<std::uint32_t>(bytes, word);
        }
    }
    return bytes;
}

ContainerImage replaceLumps(const SharedBytes& bsp, const Directory& directory,
                            const std::map<std::size_t, SharedBytes>& replaced) {
    std::map<std::uint32_t, std::size_t> inPlace;
    std::vector<std::size_t> atEnd;
    for (const auto& [index, content] : replaced) {
        if (hasOwnPlace(directory, index, bsp.size())) {
            inPlace.emplace(directory.lumps.at(index).offset, index);
        } else {
            atEnd.push_back(index);
        }
    }
    ImageBuilder builder(bsp, directory);
    for (const auto& [offset, index] : inPlace) {
        builder.replaceInPlace(index, replaced.at(index));
    }
    for (const std::size_t index : atEnd) {
        builder.addAtEnd(index, replaced.at(index));
    }
    return builder.finish();
}

} // namespace trestle::titanfall
