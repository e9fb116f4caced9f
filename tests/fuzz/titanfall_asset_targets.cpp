#include "core/sources/unpacking.h"
#include "formats/all_formats.h"
#include "formats/titanfall/archive/lzham.h"
#include "formats/titanfall/assets/mdl.h"
#include "formats/titanfall/assets/vmt.h"
#include "formats/titanfall/assets/vtf.h"
#include "formats/titanfall/assets/vtf_pixels.h"
#include "formats/titanfall/codec/entities.h"
#include "tests/formats/titanfall/synthetic/synthetic_assets.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"

// A VPK, and the files in it beside a map.
namespace trestle::test {
namespace {

bool runVpk(ByteView input) {
    const Scratch scratch;
    const Path path = scratch.write("a.bsp.pak000_dir.vpk", input);
    std::shared_ptr<const Source> source;
    if (!succeeds([&] { source = allFormats().archive(path); })) {
        return false;
    }
    for (const ListedFile& file : allFilesOf(*source)) {
        requirePromise(source->contains(file.name), "a listed file is found");
        succeeds([&] {
            requirePromise(readAll(source->open(file.name), 1 << 20).size() == file.size,
                           "a file has its listed size");
        });
    }
    return true;
}

std::vector<Bytes> vpkSeeds() {
    const Bytes stream = contentOf(samplePath("titanfall/lzham/stored.bin"));
    Bytes packed = storedVpk({{"a/b.txt", stream}});
    // The sizes of its one chunk, after which the tree has five bytes more.
    store<std::uint64_t>(packed, packed.size() - stream.size() - 13, 600);
    return {
        storedVpk(
            {{"maps/a.bsp", Bytes(40, 1)}, {"materials/x/y.vmt", Bytes(9, 2)}, {"materials/x/z.vmt", {}}}),
        packed};
}

/// The first four bytes are the size that the stream is to give.
bool runLzham(ByteView input) {
    Bytes output(input.size() >= 4 ? loadUnchecked<std::uint32_t>(input.data()) % (1 << 20) : 0);
    return input.size() >= 4 && succeeds([&] { titanfall::decodeLzham(input.subspan(4), output); });
}

std::vector<Bytes> lzhamSeeds() {
    std::vector<Bytes> seeds;
    for (const auto& [name, size] :
         {std::pair("stored", 600), {"huffman", 404871}, {"polar", 404871}, {"polar_seldom", 404871}}) {
        append<std::uint32_t>(seeds.emplace_back(), size);
        append(seeds.back(), contentOf(samplePath(fmt::format("titanfall/lzham/{}.bin", name))));
    }
    return seeds;
}

bool runVmt(ByteView input) {
    return succeeds([&] { titanfall::readVmt(asText(input)); });
}

std::vector<Bytes> vmtSeeds() {
    return {textFile("\xEF\xBB\xBF// a\r\n\"Shader\"{ Proxies { A { $b no } }\n\"$basetexture\" "
                     "\"a\\b\" $color \"[1 0 0]\" [$X360] }"),
            textFile("Patch { Include a.vmt Insert { $a 1 } Replace { $b 2 } }")};
}

bool runVtf(ByteView input) {
    const Scratch scratch;
    const File file(scratch.write("a.vtf", input));
    return succeeds([&] {
        const Image image = titanfall::readVtf(file, checksum(input) % 2 == 0 ? 4 : 512).image;
        requirePromise(image.width > 0 &&
                           std::ssize(image.pixels) == std::int64_t{image.width} * image.height,
                       "a texture has all its pixels");
    });
}

std::vector<Bytes> vtfSeeds() {
    std::vector<Bytes> seeds;
    for (int format = 0; format < 80; ++format) {
        if (const auto size = titanfall::vtfPictureSize(format, 8, 8)) {
            Bytes pixels(*size);
            std::ranges::generate(pixels,
                                  [level = format]() mutable { return level = (level * 37 + 11) % 256; });
            seeds.push_back(vtfFile(format, 8, 8, {Bytes(*titanfall::vtfPictureSize(format, 4, 4)), pixels}));
        }
    }
    return seeds;
}

/// A model of version 52 is followed by its two other files, at these offsets.
constexpr std::size_t vvdInInput = 1000;
constexpr std::size_t vtxInInput = 1300;

bool runMdl(ByteView input) {
    const auto readPart = [&](std::string_view ending) {
        const ByteView rest =
            input.subspan(std::min(input.size(), ending == ".vvd" ? vvdInInput : vtxInInput));
        return Bytes(rest.begin(), rest.end());
    };
    return succeeds(
        [&] { std::ranges::for_each(titanfall::readMdl(input, readPart).meshes, requireDrawable); });
}

std::vector<Bytes> mdlSeeds() {
    const AssetFiles apart = modelFiles("a", 52);
    Bytes joined = apart.at("a.mdl");
    append(joined, apart.at("a.vvd"));
    joined.resize(vtxInInput);
    append(joined, apart.at("a.dx11.vtx"));
    return {modelFiles("a", 53).at("a.mdl"), joined};
}

/// Read by itself, and at times as a map's .ent file.
bool runEntities(ByteView input) {
    const titanfall::EntityText read = titanfall::readEntities(input);
    requirePromise(read.spans.size() == read.entities.size(), "each entity has its text");
    for (std::size_t number = 0; number < read.spans.size(); ++number) {
        const std::string_view text = read.spans[number].in(asText(input));
        requirePromise(titanfall::readPairSpans(text).size() == read.entities[number].pairs.size(),
                       "each pair has its text");
        requirePromise(read.entities[number].placement().matrix().allFinite(), "an entity's place is finite");
    }
    titanfall::readPartitionList(input);
    if (checksum(input) % 64 == 0) {
        const Scratch scratch;
        const Path map = scratch.copyWithSiblings(samplePath("titanfall/external/hollow.bsp"));
        scratch.write("hollow_spawn.ent", input);
        exerciseFile(scratch, map, input);
    }
    return read.fault.empty();
}

std::vector<Bytes> entitySeeds() {
    return {
        contentOf(samplePath("titanfall/external/hollow_spawn.ent")),
        contentOf(samplePath("titanfall/external/hollow.bsp.0000.bsp_lump")),
        textFile("ENTITIES01\r\n{\r\n\"classname\" \"trigger\" \"model\" \"*1\" \"link_guid\" \"a\" "
                 "\"angles\" \"0 90 0\"}\n"
                 "{\"link_to_guid_0\" \"a\" \"origin\" \"1 2 3\" \"targetname\" \"b\" \"target\" \"b\"}")};
}

} // namespace

std::vector<FuzzTarget> titanfallAssetTargets() {
    return {{"vpk", runVpk, vpkSeeds},
            {"lzham", runLzham, lzhamSeeds},
            {"vmt", runVmt, vmtSeeds},
            {"vtf", runVtf, vtfSeeds, evenRegions},
            {"mdl", runMdl, mdlSeeds, evenRegions},
            {"entities", runEntities, entitySeeds}};
}

} // namespace trestle::test
