#include "formats/foreign_files.h"

#include "core/base/text.h"

namespace trestle {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::uint64_t offset;
    std::string_view bytes;
    std::string_view advice;
};

constexpr std::string_view csoAdvice =
    "this is a CSO compressed disc image; convert it with: maxcso --decompress FILE.cso -o FILE.iso";

constexpr std::array signatures{
    Signature{
        0, "MComprHD",
        "this is a CHD compressed disc image; convert it with: chdman extractdvd -i FILE.chd -o FILE.iso "
        "(a chdman without extractdvd, such as Debian 12's, takes: chdman extractcd -i FILE.chd -o "
        "FILE.cue -ob FILE.iso)"},
    // A CSO has its header's size or 0 where a GameCube CISO has its block size.
    Signature{0, "CISO\x18\0\0\0"sv, csoAdvice},
    Signature{0, "CISO\0\0\0\0"sv, csoAdvice},
    Signature{0, "CISO",
              "this is a CISO compressed GameCube image; convert it with: dolphin-tool convert -f iso -i "
              "FILE.ciso -o FILE.iso"},
    Signature{
        0, "ZISO",
        "this is a ZSO compressed disc image; convert it with: maxcso --decompress FILE.zso -o FILE.iso"},
    Signature{0, "RVZ\x01",
              "this is an RVZ compressed GameCube image; convert it with: dolphin-tool convert -f iso -i "
              "FILE.rvz -o FILE.iso"},
    Signature{0, "WIA\x01",
              "this is a WIA compressed GameCube image; convert it with: dolphin-tool convert -f iso -i "
              "FILE.wia -o FILE.iso"},
    Signature{0, "\x01\xC0\x0B\xB1",
              "this is a GCZ compressed GameCube image; convert it with: dolphin-tool convert -f iso -i "
              "FILE.gcz -o FILE.iso"},
    Signature{0, "\x34\x12\xAA\x55",
              "this is a VPK archive, which has no level of its own; open one of the maps in it"},
    Signature{
        0, "\x00\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x00"sv,
        "this is a raw disc image with 2352-byte sectors; convert it with: bchunk FILE.bin FILE.cue FILE"},
    Signature{0,
              "\xFD"
              "7zXZ",
              "this is an xz archive; unpack it with: xz -dk FILE"},
    Signature{0, "\x1F\x8B\x08", "this is a gzip archive; unpack it with: gzip -dk FILE"},
    Signature{0, "BZh", "this is a bzip2 archive; unpack it with: bzip2 -dk FILE"},
    Signature{0, "7z\xBC\xAF\x27\x1C", "this is a 7-Zip archive; unpack it with: 7z x FILE"},
    Signature{0, "PK\x03\x04", "this is a ZIP archive; unpack it with: unzip FILE"},
    Signature{0, "ENTITIES0", "this is the entity file of a Titanfall map; open the .bsp beside it"},
};

/// It is text with no signature, but always has these words.
bool isCueSheet(const File& file) {
    if (file.size() > 1 << 16) {
        return false;
    }
    const std::string text = lowerCase(asText(file.read(0, file.size(), "content")));
    return text.find('\0') == std::string::npos &&
           std::ranges::all_of(std::array{"file ", "track ", "index 0"},
                               [&](const char* word) { return text.find(word) != std::string::npos; });
}

class ForeignFiles : public Format {
public:
    bool recognises(const File& file) const override {
        for (const Signature& signature : signatures) {
            if (file.holds(signature.offset, asBytes(signature.bytes))) {
                throw Error("signature", signature.offset, std::string(signature.advice));
            }
        }
        if (extensionOf(file.path()) == ".vpk") {
            throw Error("start", 0,
                        "this holds only the data of a VPK; open the file beside it that ends in _dir.vpk");
        }
        if (isCueSheet(file)) {
            throw Error(
                "start", 0,
                "this is a cue sheet, which only lists a disc's tracks; open the image that it refers to or, "
                "if that is a raw .bin, convert it with: bchunk FILE.bin FILE.cue FILE");
        }
        return false;
    }

    std::unique_ptr<Document> open(const File& /*file*/, std::optional<int> /*level*/,
                                   Progress& /*progress*/) const override {
        abortOnBrokenContract("only a format that recognises a file opens it");
    }
};

} // namespace

const Format& foreignFiles() {
    static const ForeignFiles format;
    return format;
}

} // namespace trestle
