#include "formats/titanfall/codec/tricoll.h"

namespace trestle::titanfall {
namespace {

int storedBevelWidth(const Lumps& lumps, const std::vector<TriColl>& headers) {
    const auto bytesAt = [&](int width) {
        std::size_t words = 0;
        for (const TriColl& header : headers) {
            words += bevelWordCount(header.record.bevelValueCount, width);
        }
        return 4 * words;
    };
    const std::size_t size = lumps[lump::bevelWords].size();
    return size == bytesAt(10) && size != bytesAt(11) ? 10 : bevelWidthOf(lumps.version);
}

/// Hands out the runs of one lump.
class RunReader {
public:
    RunReader(const Lumps& lumps, std::size_t index)
        : table_(lumps[index]), stride_(recordSize(index)), budget_(table_.size()) {}

    SharedBytes take(std::uint64_t first, std::uint64_t count) {
        SharedBytes run = table_.part(first * stride_, count * stride_);
        return budget_.take(run.size()) ? run : SharedBytes();
    }

private:
    const SharedBytes& table_;
    std::size_t stride_;
    RunBudget budget_;
};

/// Whether the runs lie end to end in `lump`, and fill it.
bool fillLump(const std::vector<TriColl>& headers, SharedBytes TriColl::*run, const SharedBytes& lump) {
    std::size_t offset = 0;
    for (const TriColl& header : headers) {
        if (!(header.*run).empty() &&
            (offset >= lump.size() || (header.*run).data() != lump.data() + offset)) {
            return false;
        }
        offset += (header.*run).size();
    }
    return offset == lump.size();
}

/// Packs one sort of run end to end. A run that could not be read stays outside the lump.
template <typename Claimed>
void packRuns(Lumps& lumps, std::size_t index, std::vector<TriColl>& headers, SharedBytes TriColl::*run,
              std::uint32_t HeaderRecord::*first, Claimed claimed) {
    const std::size_t stride = recordSize(index);
    std::size_t total = 0;
    for (const TriColl& header : headers) {
        total += (header.*run).size();
    }
    for (std::size_t offset = 0; TriColl & header : headers) {
        const bool lost = (header.*run).empty() && claimed(header.record) > 0;
        header.record.*first =
            lost ? std::max<std::size_t>(header.record.*first, total / stride) : offset / stride;
        offset += (header.*run).size();
    }
    if (fillLump(headers, run, lumps[index])) {
        return;
    }
    Bytes packed;
    packed.reserve(total);
    for (const TriColl& header : headers) {
        append(packed, (header.*run).view());
    }
    lumps.replace(index, std::move(packed));
}

Bytes packBevelStarts(const std::vector<TriColl>& headers) {
    Bytes packed;
    for (const TriColl& header : headers) {
        const std::size_t end = packed.size() + 2 * header.triangleCount();
        append(packed, header.bevelStarts.view());
        // Starts that could not be read stay past the end of every list.
        packed.resize(end, 0xFF);
    }
    return packed;
}

bool runsAreInPlace(const Lumps& lumps, const TriCollTable& table) {
    const TriCollTable stored = readTriColl(lumps);
    return std::ranges::equal(stored.headers, table.headers, [](const TriColl& old, const TriColl& now) {
        return old.triangles == now.triangles && old.nodes == now.nodes &&
               old.bevelStarts == now.bevelStarts && old.bevelWords == now.bevelWords &&
               old.record.firstTriangle == now.record.firstTriangle &&
               old.record.firstNode == now.record.firstNode &&
               old.record.firstBevelWord == now.record.firstBevelWord;
    });
}

} // namespace

bool HeaderRecord::operator==(const HeaderRecord& other) const {
    const auto fields = [](const HeaderRecord& record) {
        const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
        return std::array<std::uint32_t, 14>{record.flags,
                                             record.textureFlags,
                                             record.texture,
                                             record.vertexCount,
                                             record.triangleCount,
                                             record.bevelValueCount,
                                             record.firstVertex,
                                             record.firstTriangle,
                                             record.firstNode,
                                             record.firstBevelWord,
                                             bits(record.origin.x()),
                                             bits(record.origin.y()),
                                             bits(record.origin.z()),
                                             bits(record.scale)};
    };
    return fields(*this) == fields(other);
}

HeaderRecord readHeaderRecord(const ByteReader& record) {
    return {record.read<std::uint16_t>(0, "the flags"),
            record.read<std::uint16_t>(2, "the texture's flags"),
            record.read<std::uint16_t>(4, "the texture"),
            record.read<std::uint16_t>(6, "the vertex count"),
            record.read<std::uint16_t>(8, "the triangle count"),
            record.read<std::uint16_t>(10, "the bevel value count"),
            record.read<std::uint32_t>(12, "the first vertex"),
            record.read<std::uint32_t>(16, "the first triangle"),
            record.read<std::uint32_t>(20, "the first node"),
            record.read<std::uint32_t>(24, "the first bevel word"),
            record.readVector(28, "the origin"),
            record.read<float>(40, "the scale")};
}

void appendHeaderRecord(Bytes& bytes, const HeaderRecord& record) {
    for (const std::uint16_t field : {record.flags, record.textureFlags, record.texture, record.vertexCount,
                                      record.triangleCount, record.bevelValueCount}) {
        append<std::uint16_t>(bytes, field);
    }
    for (const std::uint32_t field :
         {record.firstVertex, record.firstTriangle, record.firstNode, record.firstBevelWord}) {
        append<std::uint32_t>(bytes, field);
    }
    appendVector(bytes, record.origin);
    append<float>(bytes, record.scale);
}

std::optional<TriangleWord> TriangleWord::fromCorners(const std::array<std::uint32_t, 3>& corners) {
    const std::uint32_t second = corners[1] - corners[0];
    const std::uint32_t third = corners[2] - corners[0];
    if (corners[0] > 0x3FF || second > 0x7F || third > 0x7F) {
        return std::nullopt;
    }
    return TriangleWord{corners[0] | second << 10 | third << 17};
}

TriangleWord TriangleWord::withHeightBits(const Triangle& positions) const {
    std::uint32_t lowest = 0;
    std::uint32_t highest = 0;
    for (std::uint32_t corner = 1; corner < 3; ++corner) {
        lowest = positions[corner].z() < positions[lowest].z() ? corner : lowest;
        highest = positions[corner].z() >= positions[highest].z() ? corner : highest;
    }
    const std::uint32_t choice = (1 & ~lowest) == highest ? 0 : 1;
    return {(bits & ~0x70000000U) | lowest << 28 | choice << 30};
}

Box TriColl::bounds() const {
    Box box;
    forSoundTriangles([&](std::size_t, const Triangle& positions) { box.extend(boundsOf(positions)); });
    return box;
}

TriCollTable readTriColl(const Lumps& lumps) {
    TriCollTable table;
    table.headers.resize(lumps.count(lump::headers));
    for (std::size_t number = 0; number < table.headers.size(); ++number) {
        table.headers[number].record = readHeaderRecord(lumps.record(lump::headers, number));
    }
    table.bevelWidth = storedBevelWidth(lumps, table.headers);
    RunReader vertices(lumps, lump::vertices);
    RunReader triangles(lumps, lump::triangles);
    RunReader nodes(lumps, lump::nodes);
    RunReader starts(lumps, lump::bevelStarts);
    RunReader words(lumps, lump::bevelWords);
    for (TriColl& header : table.headers) {
        const HeaderRecord& record = header.record;
        header.vertices = vertices.take(record.firstVertex, record.vertexCount);
        header.triangles = triangles.take(record.firstTriangle, record.triangleCount);
        header.nodes = nodes.take(record.firstNode, NodeTree(record.triangleCount).size());
        header.bevelStarts = starts.take(record.firstTriangle, header.triangleCount());
        header.bevelWords =
            words.take(record.firstBevelWord, bevelWordCount(record.bevelValueCount, table.bevelWidth));
    }
    return table;
}

void writeTriColl(Lumps& lumps, TriCollTable table, bool repack) {
    std::vector<TriColl>& headers = table.headers;
    if (repack || !runsAreInPlace(lumps, table)) {
        const auto triangles = [](const HeaderRecord& record) { return record.triangleCount; };
        const auto nodes = [](const HeaderRecord& record) { return NodeTree(record.triangleCount).size(); };
        const auto values = [](const HeaderRecord& record) { return record.bevelValueCount; };
        packRuns(lumps, lump::triangles, headers, &TriColl::triangles, &HeaderRecord::firstTriangle,
                 triangles);
        packRuns(lumps, lump::nodes, headers, &TriColl::nodes, &HeaderRecord::firstNode, nodes);
        packRuns(lumps, lump::bevelWords, headers, &TriColl::bevelWords, &HeaderRecord::firstBevelWord,
                 values);
        lumps.replace(lump::bevelStarts, packBevelStarts(headers));
    }
    Bytes records;
    for (const TriColl& header : headers) {
        appendHeaderRecord(records, header.record);
    }
    // A part record at the end is damage that only a fix takes away.
    append(records,
           lumps[lump::headers].view().subspan(lumps.count(lump::headers) * recordSize(lump::headers)));
    lumps.replace(lump::headers, std::move(records));
}

} // namespace trestle::titanfall
