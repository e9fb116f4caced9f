#include "formats/ratchet/codec/moby_class.h"
#include "formats/ratchet/codec/tie_class.h"
#include "formats/ratchet/codec/wad.h"
#include "tests/formats/ratchet/synthetic/synthetic_moby.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"

namespace trestle::test {
namespace {

using namespace ratchet;

/// The input is taken both as a stream and as something to compress.
bool runWad(ByteView input) {
    constexpr std::size_t limit = 1 << 18;
    const Bytes stream = compressWad(input, {}, Threads::One);
    requirePromise(sameBytes(decompressWad({stream, "stream"}, input.size()), input), "a stream reads back");

    Bytes sized(input.begin(), input.end());
    if (sized.size() >= wadHeaderSize && sized[7] != 0xFF) {
        store<std::uint32_t>(sized, 3, sized.size());
    }
    Bytes output;
    if (!succeeds([&] {
            output = decompressWad({sized, "stream"}, limit, checksum(input) % 3 * input.size());
        })) {
        return false;
    }
    requirePromise(output.size() <= limit, "the limit holds");
    // Output is full of matches, which the input as a rule is not.
    if (checksum(input) % 8 == 0) {
        const Bytes again = compressWad(output);
        requirePromise(decompressWad({again, "stream"}, output.size(), output.size()) == output,
                       "a stream reads back");
    }
    return true;
}

std::vector<Bytes> wadSeeds() {
    const Bytes tieClass = contentOf(samplePath("ratchet/rac1_tie_class.bin"));
    return {contentOf(samplePath("ratchet/wad_empty.lz")),
            contentOf(samplePath("ratchet/wad_three_bytes.lz")),
            contentOf(samplePath("ratchet/wad_every_packet.lz")),
            compressWad(ByteView(tieClass).first(600)),
            compressWad(tieClass),
            compressWad(Bytes(70000, 7))};
}

bool runTieClass(ByteView input) {
    // A class in a level need not look like one, so the codec gets it first.
    const Scratch scratch;
    return succeeds([&] {
               readTieClass({input, "tie class"});
           }) &&
           exerciseFile(scratch, scratch.write("class.bin", input), input);
}

std::vector<Bytes> tieClassSeeds() {
    return {contentOf(samplePath("ratchet/rac1_tie_class.bin"))};
}

/// The header, the tables of packets, and each packet's parts.
std::vector<Region> tieClassRegions(ByteView input) {
    const ByteReader blob(input, "tie class");
    std::vector<Region> regions(4, {0, tieClassHeaderSize});
    regions.insert(regions.end(), 8, {0, input.size()});
    for (int lod = 0; lod < 3; ++lod) {
        const std::size_t table = blob.read<std::uint32_t>(4 * lod, "table");
        for (int packet = 0; packet < blob.read<std::uint8_t>(0x20 + lod, "count"); ++packet) {
            const std::size_t header = table + packet * packetHeaderSize;
            regions.push_back({header, packetHeaderSize});
            regions.insert(regions.end(), 3, {table + blob.read<std::uint32_t>(header, "packet"), 2048});
        }
    }
    return regions;
}

bool runMobyClass(ByteView input) {
    const Scratch scratch;
    return succeeds([&] {
               readMobyClass({input, "moby class"});
           }) &&
           exerciseFile(scratch, scratch.write("class.bin", input), input);
}

/// The header and the table of packets more often than the packets.
std::vector<Region> mobyClassRegions(ByteView input) {
    std::vector<Region> regions = evenRegions(input);
    regions.insert(regions.end(), regions.size() / 8, {0, 0x50});
    regions.insert(regions.end(), regions.size() / 8, {0x50, 0x80});
    return regions;
}

} // namespace

std::vector<FuzzTarget> ratchetCodecTargets() {
    return {{"wad", runWad, wadSeeds},
            {"tie-class", runTieClass, tieClassSeeds, tieClassRegions},
            {"moby-class", runMobyClass, [] { return std::vector<Bytes>{syntheticMobyClass(1)}; },
             mobyClassRegions}};
}

} // namespace trestle::test
