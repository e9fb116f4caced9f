#include "formats/ratchet/collision/face_packing.h"

#include "core/base/numbering.h"
#include "core/io/deflate.h"

namespace trestle::ratchet {
namespace {

/// A corner in each of the three shapes. Neighbouring faces share most.
using SideCorner = std::array<std::int32_t, 9>;
constexpr std::size_t sideCornerSize = sizeof(SideCorner);
/// A record's first 12 bytes, the first 4 of each shape, and a number for each corner.
constexpr std::size_t sideRowSize = 40;

/// Puts like bytes together, so that they compress.
void transposeBytes(ByteView from, std::size_t columns, std::uint8_t* to) {
    const std::size_t rows = columns > 0 ? from.size() / columns : 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            to[column * rows + row] = from[row * columns + column];
        }
    }
}

std::size_t shapeInRecord(std::size_t face, std::size_t shape) {
    return face * sideFaceSize + 12 + shape * sideShapeSize;
}

} // namespace

Bytes packSideFaces(ByteView records) {
    const std::size_t count = records.size() / sideFaceSize;
    std::vector<SideCorner> corners(4 * count);
    Bytes faces(count * sideRowSize);
    for (std::size_t face = 0; face < count; ++face) {
        std::memcpy(&faces[face * sideRowSize], &records[face * sideFaceSize], 12);
        for (std::size_t shape = 0; shape < 3; ++shape) {
            std::memcpy(&faces[face * sideRowSize + 12 + 4 * shape], &records[shapeInRecord(face, shape)], 4);
            for (std::size_t corner = 0; corner < 4; ++corner) {
                std::memcpy(&corners[4 * face + corner][3 * shape],
                            &records[shapeInRecord(face, shape) + 4 + 12 * corner], 12);
            }
        }
    }
    const Numbering numbering = numberKeys(corners);
    Bytes distinct;
    for (std::size_t use = 0; use < corners.size(); ++use) {
        const std::size_t back = distinct.size() / sideCornerSize - numbering.numbers[use];
        store<std::uint32_t>(faces, use / 4 * sideRowSize + 24 + use % 4 * 4, back);
        if (back == 0) {
            append(distinct, {reinterpret_cast<const std::uint8_t*>(corners[use].data()), sideCornerSize});
        }
    }
    Bytes plain(faces.size() + distinct.size());
    transposeBytes(faces, sideRowSize, plain.data());
    transposeBytes(distinct, sideCornerSize, plain.data() + faces.size());
    const Bytes stream = deflated(plain);
    Bytes bytes;
    append<std::uint32_t>(bytes, numbering.firsts.size());
    append<std::uint32_t>(bytes, stream.size());
    append(bytes, stream);
    return bytes;
}

Bytes unpackSideFaces(const ByteReader& file, std::int64_t& offset, std::size_t count) {
    const std::size_t cornerCount = file.read<std::uint32_t>(offset, "corners");
    const ByteReader stream = file.part(offset + 8, file.read<std::uint32_t>(offset + 4, "size"), "faces");
    if (cornerCount > 4 * count) {
        file.failAt(offset, fmt::format("{} faces cannot have {} corners", count, cornerCount));
    }
    offset += 8 + stream.size();
    const Bytes plain = inflated(stream, count * sideRowSize + cornerCount * sideCornerSize);
    Bytes faces(count * sideRowSize);
    Bytes corners(cornerCount * sideCornerSize);
    transposeBytes(ByteView(plain).first(faces.size()), count, faces.data());
    transposeBytes(ByteView(plain).subspan(faces.size()), cornerCount, corners.data());

    Bytes records(count * sideFaceSize);
    std::size_t seen = 0;
    for (std::size_t use = 0; use < 4 * count; ++use) {
        const std::uint8_t* face = &faces[use / 4 * sideRowSize];
        const std::size_t back = loadUnchecked<std::uint32_t>(face + 24 + use % 4 * 4);
        if (back > seen || seen - back >= cornerCount) {
            stream.failAt(0, "a face has a corner that is not listed");
        }
        std::memcpy(&records[use / 4 * sideFaceSize], face, 12);
        for (std::size_t shape = 0; shape < 3; ++shape) {
            std::uint8_t* to = &records[shapeInRecord(use / 4, shape)];
            std::memcpy(to, face + 12 + 4 * shape, 4);
            std::memcpy(to + 4 + use % 4 * 12, &corners[(seen - back) * sideCornerSize + 12 * shape], 12);
        }
        seen += back == 0 ? 1 : 0;
    }
    return records;
}

} // namespace trestle::ratchet
