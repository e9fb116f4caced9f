#include "formats/ratchet/collision/ownership_file.h"

#include "core/base/text.h"
#include "core/io/side_file_header.h"
#include "core/sources/folder_source.h"
#include "formats/ratchet/codec/stored_matrix.h"
#include "formats/ratchet/collision/face_packing.h"

namespace trestle::ratchet {
namespace {

constexpr std::string_view ownershipMagic = "TRESTLE-COLL";
/// Version 2 packs the faces. With fewer than these, the file stays one that release 0.1 reads.
constexpr std::uint32_t ownershipVersion = 2;
constexpr std::size_t fewestPackedFaces = 2000;
constexpr std::int64_t ownershipFileLimit = 256 << 20;
constexpr std::int64_t ownershipHeaderSize = 0x24;
constexpr std::uint32_t sizeRecordVersion = 1;
constexpr std::int64_t sizeRecordSize = 20;
constexpr std::int64_t poseRecordSize = 52;

void appendPoint(Bytes& bytes, const Vector3& point) {
    for (int axis = 0; axis < 3; ++axis) {
        append<float>(bytes, point[axis]);
    }
}

void appendPoses(Bytes& bytes, std::span<const TiePose> ties) {
    for (const TiePose& tie : ties) {
        append<std::int32_t>(bytes, tie.classNumber);
        for (int column = 0; column < 4; ++column) {
            appendPoint(bytes, tie.transform.matrix().col(column).head<3>());
        }
    }
}

void appendShape(Bytes& bytes, const std::optional<CollisionFace>& face) {
    append<std::uint16_t>(bytes, face ? face->cornerCount : 0);
    append<std::uint16_t>(bytes, face ? face->type : 0);
    for (const Vector3& corner : face.value_or(CollisionFace()).corners) {
        appendPoint(bytes, corner);
    }
}

TiePose readPose(const ByteReader& table, std::int64_t offset) {
    TiePose tie{.classNumber = table.read<std::int32_t>(offset, "class")};
    for (int column = 0; column < 4; ++column) {
        tie.transform.matrix().col(column).head<3>() = table.readVector(offset + 4 + 12 * column, "matrix");
    }
    if (!isUsableLinear(tie.transform.linear()) || !isUsablePosition(tie.transform.translation())) {
        table.failAt(offset, "a matrix has a zero scale, or a value that is too large or not finite");
    }
    return tie;
}

std::optional<CollisionFace> readShape(const ByteReader& table, std::int64_t offset) {
    const auto corners = table.read<std::uint16_t>(offset, "corner count");
    if (corners == 0) {
        return std::nullopt;
    }
    if (corners != 3 && corners != 4) {
        table.failAt(offset, fmt::format("a face has {} corners", corners));
    }
    CollisionFace face{.cornerCount = static_cast<std::uint8_t>(corners),
                       .type = table.read<std::uint8_t>(offset + 2, "type")};
    for (int corner = 0; corner < corners; ++corner) {
        face.corners[corner] = table.readVector(offset + 4 + 12 * corner, "corner");
        if (!face.corners[corner].allFinite()) {
            table.failAt(offset, "a vertex is not a finite number");
        }
    }
    return face;
}

OwnershipFile::Face readFaceRecord(const ByteReader& table, std::int64_t offset, std::int64_t tieCount) {
    OwnershipFile::Face face{.original = readShape(table, offset + 12),
                             .present = readShape(table, offset + 12 + sideShapeSize),
                             .local =
                                 readShape(table, offset + 12 + 2 * sideShapeSize).value_or(CollisionFace()),
                             .owner = table.read<std::int32_t>(offset, "owner"),
                             .group = table.read<std::uint32_t>(offset + 4, "group"),
                             .leftBehind = table.read<std::uint32_t>(offset + 8, "flags") != 0};
    if (face.owner < (face.original ? undecidedOwner : noOwner) || face.owner >= tieCount) {
        table.failAt(offset,
                     fmt::format("a face refers to tie {}, but there are only {}", face.owner, tieCount));
    }
    if (face.present && face.present != face.original &&
        (!isInsideGrid(*face.present) || roundedFace(*face.present) != *face.present)) {
        table.failAt(offset, "a face is outside the grid");
    }
    return face;
}

/// Release 0.1 writes no such record, and skips it.
std::optional<ResidentSize> readSizeRecord(const ByteReader& record) {
    if (record.size() == 0 || record.read<std::uint32_t>(0, "version") != sizeRecordVersion) {
        return std::nullopt;
    }
    return ResidentSize{record.read<std::uint32_t>(4, "core"), record.read<std::uint32_t>(8, "ties"),
                        record.read<std::uint32_t>(12, "shrubs"), record.read<std::uint32_t>(16, "mobys")};
}

void appendSizeRecord(Bytes& bytes, const ResidentSize& size) {
    append<std::uint32_t>(bytes, sizeRecordVersion);
    for (const std::int64_t word : {size.coreBytes, size.ties, size.shrubs, size.mobys}) {
        append<std::uint32_t>(bytes, word);
    }
}

} // namespace

OwnershipFile readOwnershipFile(ByteView bytes) {
    const ByteReader reader(bytes, "side file");
    requireWholeSideFile(reader, ownershipMagic, ownershipVersion, ownershipHeaderSize);
    OwnershipFile file{reader.read<std::uint32_t>(0x10, "checksum"),
                       reader.read<std::uint32_t>(0x14, "checksum")};
    std::int64_t next = ownershipHeaderSize;
    const auto table = [&](std::int64_t countOffset, std::int64_t stride, const char* name) {
        ByteReader records = reader.table(next, reader.read<std::uint32_t>(countOffset, name), stride, name);
        next += records.size();
        return records;
    };
    const ByteReader poses = table(0x18, poseRecordSize, "first ties");
    const ByteReader places = table(0x1C, 4, "ties");
    const bool isPacked = reader.read<std::uint32_t>(0x0C, "version") >= 2;
    const std::int64_t faceCount = reader.read<std::uint32_t>(0x20, "faces");
    if (isPacked && faceCount * sideFaceSize > ownershipFileLimit) {
        reader.failAt(0x20,
                      fmt::format("{} faces exceed the limit of {} bytes", faceCount, ownershipFileLimit));
    }
    const Bytes unpacked = isPacked ? unpackSideFaces(reader, next, faceCount) : Bytes();
    const ByteReader faces = isPacked ? ByteReader(unpacked, "faces") : table(0x20, sideFaceSize, "faces");
    for (std::int64_t offset = 0; offset < poses.size(); offset += poseRecordSize) {
        file.firstTies.push_back(readPose(poses, offset));
    }
    std::vector<bool> taken(file.firstTies.size());
    for (std::int64_t offset = 0; offset < places.size(); offset += 4) {
        const std::int32_t place = file.firstPlaces.emplace_back(places.read<std::int32_t>(offset, "place"));
        if (place < -1 || place >= std::ssize(taken) || (place >= 0 && taken[place])) {
            places.failAt(offset, fmt::format("first tie {} does not exist, or is listed twice", place));
        }
        if (place >= 0) {
            taken[place] = true;
        }
    }
    for (std::int64_t offset = 0; offset < faces.size(); offset += sideFaceSize) {
        file.faces.push_back(readFaceRecord(faces, offset, std::ssize(file.firstPlaces)));
    }
    file.originalSize = readSizeRecord(reader.part(next, reader.size() - 4 - next, "original size"));
    for (next += sizeRecordSize; next < reader.size() - 4; next += 4) {
        file.keptClasses.insert(reader.read<std::int32_t>(next, "class number"));
    }
    return file;
}

Bytes writeOwnershipFile(const OwnershipFile& file) {
    const bool isPacked = file.faces.size() >= fewestPackedFaces;
    Bytes bytes;
    append(bytes, asBytes(ownershipMagic));
    for (const std::size_t word : std::initializer_list<std::size_t>{
             isPacked ? ownershipVersion : 1, file.meshChecksum, file.tiesChecksum, file.firstTies.size(),
             file.firstPlaces.size(), file.faces.size()}) {
        append<std::uint32_t>(bytes, word);
    }
    appendPoses(bytes, file.firstTies);
    for (const std::int32_t place : file.firstPlaces) {
        append<std::int32_t>(bytes, place);
    }
    const std::size_t facesStart = bytes.size();
    for (const OwnershipFile::Face& face : file.faces) {
        append<std::int32_t>(bytes, face.owner);
        append<std::uint32_t>(bytes, face.group);
        append<std::uint32_t>(bytes, face.leftBehind ? 1 : 0);
        appendShape(bytes, face.original);
        appendShape(bytes, face.present);
        appendShape(bytes, face.local);
    }
    const std::int64_t unpackedSize = std::ssize(bytes);
    if (isPacked) {
        const Bytes packed = packSideFaces(ByteView(bytes).subspan(facesStart));
        bytes.resize(facesStart);
        append(bytes, packed);
    }
    if (file.originalSize) {
        appendSizeRecord(bytes, *file.originalSize);
    } else if (!file.keptClasses.empty()) {
        bytes.resize(bytes.size() + sizeRecordSize);
    }
    for (const std::int32_t number : file.keptClasses) {
        append<std::int32_t>(bytes, number);
    }
    append<std::uint32_t>(bytes, checksum(bytes));
    if (std::max(std::ssize(bytes), unpackedSize) > ownershipFileLimit) {
        fail("the side file of {} edited collision faces would exceed the limit of {} bytes",
             file.faces.size(), ownershipFileLimit);
    }
    return bytes;
}

std::uint32_t checksumOfMesh(ByteView block) {
    while (!block.empty() && block.back() == 0) {
        block = block.first(block.size() - 1);
    }
    return checksum(block);
}

std::uint32_t checksumOfMeshes(std::span<const ByteView> blocks) {
    if (blocks.size() == 1) {
        return checksumOfMesh(blocks.front());
    }
    Bytes sums;
    for (const ByteView block : blocks) {
        append<std::uint32_t>(sums, checksumOfMesh(block));
    }
    return checksum(sums);
}

std::uint32_t checksumOfPoses(std::span<const TiePose> ties) {
    Bytes bytes;
    appendPoses(bytes, ties);
    return checksum(bytes);
}

Path ownershipPath(const Path& file, std::optional<int> discLevel) {
    return withSuffix(file, (discLevel ? fmt::format(".{}", *discLevel) : "") + ".trestle-collision");
}

FoundOwnershipFile findOwnershipFile(const Path& path) {
    return findOwnershipFile(localFiles(), path);
}

FoundOwnershipFile findOwnershipFile(const Source& source, const Path& name) {
    FoundOwnershipFile found{toText(name.filename())};
    try {
        if (source.contains(name)) {
            found.bytes = readAll(source.open(name), ownershipFileLimit);
        }
    } catch (const Error& error) {
        found.failure = error.cause();
    }
    return found;
}

} // namespace trestle::ratchet
