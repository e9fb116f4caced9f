#include "formats/titanfall/assets/vtf.h"

#include "core/io/byte_reader.h"
#include "formats/titanfall/assets/vtf_pixels.h"

namespace trestle::titanfall {
namespace {

/// One chunk of a VPK, which holds the header and the small mips.
constexpr std::uint64_t vtfFirstRead = 1 << 20;
constexpr std::int64_t mostVtfPixels = 4096 * 4096;

std::int64_t vtfPixelsOffset(const ByteReader& header, std::uint32_t minorVersion) {
    if (minorVersion < 3) {
        const std::optional<std::int64_t> thumbnail =
            vtfPictureSize(header.read<std::int32_t>(57, "the thumbnail's format"),
                           header.read<std::uint8_t>(61, "the thumbnail's width"),
                           header.read<std::uint8_t>(62, "the thumbnail's height"));
        return header.read<std::uint32_t>(12, "the header's size") + thumbnail.value_or(0);
    }
    const ByteReader resources =
        header.table(80, header.read<std::uint32_t>(68, "the resource count"), 8, "VTF resources");
    for (std::int64_t place = 0; place < resources.size(); place += 8) {
        if (resources.read<std::uint32_t>(place, "the tag") == 0x30) {
            return resources.read<std::uint32_t>(place + 4, "the offset");
        }
    }
    header.failAt(68, "no resource holds the pixels");
}

/// Frames times the faces of a cube map.
std::int64_t vtfPicturesPerSlice(const ByteReader& header, std::uint32_t minorVersion) {
    const bool isCube = (header.read<std::uint32_t>(20, "the flags") & 0x4000) != 0;
    const bool hasSphereMap = minorVersion < 5 && header.read<std::int16_t>(26, "the first frame") != -1;
    return std::max<std::int64_t>(header.read<std::uint16_t>(24, "the frame count"), 1) * (!isCube ? 1
                                                                                           : hasSphereMap
                                                                                               ? 7
                                                                                               : 6);
}

Image halvedImage(const Image& image) {
    Image half{{}, std::max(image.width / 2, 1), std::max(image.height / 2, 1)};
    half.pixels.reserve(std::size_t{1} * half.width * half.height);
    const auto at = [&](int x, int y) {
        return image.pixels[std::min(y, image.height - 1) * image.width + std::min(x, image.width - 1)];
    };
    for (int y = 0; y < 2 * half.height; y += 2) {
        for (int x = 0; x < 2 * half.width; x += 2) {
            const std::array four{at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
            const auto mean = [&](std::uint8_t Color::*channel) {
                return static_cast<std::uint8_t>(
                    (four[0].*channel + four[1].*channel + four[2].*channel + four[3].*channel) / 4);
            };
            half.pixels.push_back({mean(&Color::r), mean(&Color::g), mean(&Color::b), mean(&Color::a)});
        }
    }
    return half;
}

struct VtfMip {
    int format = 0;
    int width = 0;
    int height = 0;
    std::int64_t offset = 0;
    std::int64_t size = 0;
};

VtfMip chooseVtfMip(const ByteReader& header, int largestSide, std::int64_t fileSize) {
    const auto minor = header.read<std::uint32_t>(8, "the version");
    if (const auto major = header.read<std::uint32_t>(4, "the version"); major != 7 || minor > 5) {
        header.failAt(4, fmt::format("it has version {}.{}; 7.0 to 7.5 are read", major, minor));
    }
    const int width = header.read<std::uint16_t>(16, "the width");
    const int height = header.read<std::uint16_t>(18, "the height");
    const int mips = std::max<int>(header.read<std::uint8_t>(56, "the mip count"), 1);
    if (width == 0 || height == 0 || mips > 16) {
        header.failAt(16, fmt::format("no picture has {} by {} pixels and {} mips", width, height, mips));
    }
    const int depth = minor >= 2 ? header.read<std::uint16_t>(63, "the depth") : 1;
    const int format = header.read<std::int32_t>(52, "the format");
    VtfMip chosen;
    std::int64_t offset = vtfPixelsOffset(header, minor);
    for (int level = mips - 1; level >= 0; --level) {
        VtfMip mip{format, std::max(width >> level, 1), std::max(height >> level, 1), offset};
        mip.size = vtfPictureSize(format, mip.width, mip.height).value_or(0);
        if (mip.size == 0) {
            header.failAt(52, fmt::format("its pixel format, {}, is not read", format));
        }
        const std::int64_t pictures = vtfPicturesPerSlice(header, minor) * std::max(depth >> level, 1);
        if (pictures > (fileSize - offset) / mip.size) {
            header.failAt(16, fmt::format("the file ends before its mip of {} by {} pixels does", mip.width,
                                          mip.height));
        }
        offset += pictures * mip.size;
        if (chosen.size == 0 || std::max(mip.width, mip.height) <= largestSide) {
            chosen = mip;
        }
    }
    if (std::int64_t{chosen.width} * chosen.height > mostVtfPixels) {
        header.failAt(16, fmt::format("its smallest mip has {} by {} pixels; the limit is 4096 by 4096",
                                      chosen.width, chosen.height));
    }
    return chosen;
}

} // namespace

VtfTexture readVtf(const File& file, int largestSide) {
    return namingFile(file.path(), [&] {
        const Bytes start = file.read(0, std::min(file.size(), vtfFirstRead), "VTF header");
        const ByteReader header(start, "VTF header");
        if (!asText(start).starts_with(std::string_view("VTF\0", 4))) {
            header.failAt(0, "it is not a texture: it does not start with VTF");
        }
        const VtfMip mip = chooseVtfMip(header, largestSide, static_cast<std::int64_t>(file.size()));
        const bool isRead = mip.offset + mip.size <= header.size();
        const Bytes further = isRead ? Bytes() : file.read(mip.offset, mip.size, "the pixels");
        const auto flags = header.read<std::uint32_t>(20, "the flags");
        VtfTexture texture{
            decodeVtfPicture(mip.format, mip.width, mip.height,
                             isRead ? header.view(mip.offset, mip.size, "the pixels") : ByteView(further)),
            (flags & 4) != 0, (flags & 8) != 0};
        while (std::max(texture.image.width, texture.image.height) > std::max(largestSide, 1)) {
            texture.image = halvedImage(texture.image);
        }
        return texture;
    });
}

} // namespace trestle::titanfall
