#pragma once

#include "core/document/format.h"
#include "core/document/object_id.h"
#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/node.h"
#include "formats/totem/codec/surface.h"
#include "tests/support/test_files.h"

namespace trestle::totem {

constexpr const char* gameCubeSample = "totem/LVL_1.DGC";
constexpr const char* ps2Sample = "totem/LVL_2.DPS";
constexpr const char* looseSample = "totem/HILLS_3.TSURFACE";

Snapshot openPath(const Path& path);
Snapshot openSample(std::string_view name);
/// As a data file without a name file.
Snapshot openBytes(ByteView bytes);
Bytes sampleBytes(std::string_view name);
Bytes savedBytes(const Document& document);
Snapshot edited(const Snapshot& document, const std::vector<Edit>& edits);
Edit moveBy(std::vector<Handle> objects, double x, double y, double z);

/// By the end of its name: "HILLS0.TSURFACE".
Handle named(const Document& document, std::string_view kind, std::string_view ending);
Handle partOf(const Document& document, Handle owner, std::string_view kind, std::uint32_t number);
Value valueOf(const Document& document, Handle object, std::string_view property);
/// The rules of its problems, sorted, without the missing resource that every sample has.
QString rulesOf(const Document& document);

/// The payloads of a data file, to damage or to inspect without the document.
struct RawArchive {
    explicit RawArchive(Bytes data);

    /// By the end of the name that the samples give it.
    std::uint32_t find(std::string_view ending) const;
    ByteView payload(std::uint32_t file) const;
    Surface surface(std::string_view ending) const {
        return readSurface(payload(find(ending)), archive.order);
    }
    NodeRecord node(std::string_view ending) const { return readNode(payload(find(ending)), archive.order); }
    Id id(std::string_view ending) const { return archive.entries[find(ending)].name; }
    RawArchive with(std::string_view ending, ByteView replacement) const;
    RawArchive with(std::string_view ending, const Surface& replacement) const;
    RawArchive with(std::string_view ending, const NodeRecord& replacement) const;
    /// With the names of the sample of its platform.
    Snapshot open() const;

    Bytes bytes;
    Archive archive;
};

/// How two scenes differ; "" if they hold the same bits.
QString sceneDifference(const Scene& first, const Scene& second);

} // namespace trestle::totem
