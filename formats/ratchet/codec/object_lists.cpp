#include "formats/ratchet/codec/detail/object_lists.h"

#include "core/base/orientation.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/place_grids.h"
#include "formats/ratchet/codec/range.h"

namespace trestle::ratchet {
namespace {

constexpr float sequelLightSteps = 64;

void addListRecord(StoredList& list, const ByteReader& stored, std::int64_t offset, std::int64_t size) {
    append(list.records.emplace_back(), stored.view(offset, size, "a record"));
    list.offsets.push_back(offset);
    list.size = std::max<std::size_t>(list.size, offset + size);
}

StoredList readPaths(const ByteReader& stored) {
    const ByteReader offsets = readList(stored, 4);
    StoredList list{.size = static_cast<std::size_t>(listHeaderSize + offsets.size())};
    const std::int64_t data = stored.read<std::int32_t>(4, "the data's offset");
    std::int64_t bytesLeft = stored.size();
    for (std::int64_t field = 0; field < offsets.size(); field += 4) {
        const std::int64_t start = data + offsets.read<std::int32_t>(field, "a path");
        const std::int64_t size = listHeaderSize + readList(stored.rest(start, "path"), pathPointSize).size();
        if (bytesLeft -= size; bytesLeft < 0) {
            offsets.failAt(field, "the paths claim more than their section has room for");
        }
        addListRecord(list, stored, start, size);
    }
    return list;
}

Bytes writePaths(const std::vector<Bytes>& paths, ByteView old) {
    Bytes bytes = startList(paths.size(), old);
    Bytes data;
    for (const Bytes& path : paths) {
        append<std::int32_t>(bytes, static_cast<std::int32_t>(data.size()));
        append(data, path);
    }
    padTo(bytes, 16);
    writeRange(bytes, 4, {std::ssize(bytes), std::ssize(data)});
    append(bytes, data);
    return bytes;
}

bool hasLightMasks(Section section, Game game) {
    return section == Section::PointLights && game != Game::Rac1;
}

} // namespace

std::int64_t objectRecordSize(Section section, Game game) {
    switch (section) {
    case Section::Lights:
        return 0x40;
    case Section::Settings:
        return game == Game::Rac1 ? 0x48 : 0x58;
    case Section::Cameras:
        return 0x20;
    case Section::Sounds:
        return 0x90;
    case Section::PointLights:
        return game == Game::Rac1 ? 0x20 : 0x10;
    case Section::Paths:
        return 0;
    default:
        return 0x80;
    }
}

std::optional<std::size_t> pvarFieldOf(Section section) {
    return section == Section::Cameras  ? std::optional<std::size_t>(0x1C)
           : section == Section::Sounds ? std::optional<std::size_t>(0x08)
                                        : std::nullopt;
}

std::optional<std::size_t> volumeFieldOf(Section section) {
    const bool isVolume =
        section == Section::Cuboids || section == Section::Spheres || section == Section::Cylinders;
    return isVolume                     ? std::optional<std::size_t>(0)
           : section == Section::Sounds ? std::optional<std::size_t>(0x10)
                                        : std::nullopt;
}

StoredList readObjectList(const ByteReader& stored, Section section, Game game) {
    if (section == Section::Paths) {
        return readPaths(stored);
    }
    const std::int64_t stride = objectRecordSize(section, game);
    const bool isSettings = section == Section::Settings;
    const std::int64_t count = isSettings ? 1 : stored.read<std::int32_t>(0, "the count");
    const std::int64_t start =
        isSettings ? 0 : listHeaderSize + (hasLightMasks(section, game) ? lightMasksSize : 0);
    if (count == 0) {
        return {.size = static_cast<std::size_t>(std::min(start, stored.size()))};
    }
    if (hasLightMasks(section, game) && count > sequelMaxPointLights) {
        stored.failAt(0, fmt::format("it claims {} lights, and its masks have room for {}", count,
                                     sequelMaxPointLights));
    }
    StoredList list;
    for (std::int64_t offset = 0, size = stored.table(start, count, stride, "the list").size(); offset < size;
         offset += stride) {
        addListRecord(list, stored, start + offset, stride);
    }
    return list;
}

Bytes writeObjectList(const std::vector<Bytes>& records, const StoredList& opened, ByteView old,
                      Section section, Game game) {
    Bytes bytes;
    if (std::ranges::equal(records, opened.records, {}, &Bytes::size, &Bytes::size) &&
        !hasLightMasks(section, game)) {
        append(bytes, old.first(opened.size));
        for (std::size_t number = 0; number < records.size(); ++number) {
            if (records[number] != opened.records[number]) {
                storeBytes(bytes, opened.offsets[number], records[number]);
            }
        }
        return bytes;
    }
    if (section == Section::Paths) {
        return writePaths(records, old);
    }
    bytes = startList(records.size(), old);
    if (hasLightMasks(section, game)) {
        append(bytes, writeLightMasks(records));
    }
    for (const Bytes& record : records) {
        append(bytes, record);
    }
    return bytes;
}

Vector3 usableVectorIn(ByteView record, std::size_t offset) {
    Vector3 vector;
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = loadUnchecked<float>(&record[offset + 4 * axis]);
        vector[axis] = std::abs(number) <= maxCoordinate ? number : 0;
    }
    return vector;
}

StoredMatrix matrixOfVolume(ByteView record, std::size_t field) {
    StoredMatrix matrix;
    for (std::size_t element = 0; element < matrix.bits.size(); ++element) {
        matrix.bits[element] = loadUnchecked<std::uint32_t>(&record[field + 4 * element]);
    }
    return matrix;
}

Bytes withVolumeMatrix(ByteView record, std::size_t field, const StoredMatrix& matrix) {
    Bytes bytes(record.begin(), record.end());
    for (std::size_t element = 0; element < matrix.bits.size(); ++element) {
        store<std::uint32_t>(bytes, field + 4 * element, matrix.bits[element]);
    }
    if (const Matrix3 linear = matrix.usableTransform().linear();
        linear != matrixOfVolume(record, field).linear()) {
        const Matrix3 inverse = linear.cast<double>().inverse().cast<float>();
        const Vector3 degrees = rotationOf(linear);
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 3; ++column) {
                store<float>(bytes, field + 0x40 + 16 * column + 4 * row, inverse(row, column));
            }
            store<float>(bytes, field + 0x70 + 4 * row, static_cast<float>(degrees[row] * radiansPerDegree));
        }
    }
    return bytes;
}

PointLight readPointLight(ByteView record, Game game) {
    if (game == Game::Rac1) {
        return {usableVectorIn(record, 0),
                std::max(usableVectorIn(record, 4).z(), 0.0F),
                {record[16], record[17], record[18]}};
    }
    const auto half = [&](std::size_t place) -> float {
        return loadUnchecked<std::uint16_t>(&record[2 * place]);
    };
    const auto channel = [&](std::size_t place) {
        return static_cast<std::uint8_t>(std::lround(half(place) / 257));
    };
    return {Vector3(half(0), half(1), half(2)) / sequelLightSteps,
            half(3) / sequelLightSteps,
            {channel(4), channel(5), channel(6)}};
}

Bytes withPointLight(ByteView record, const PointLight& light, Game game) {
    constexpr float furthest = UINT16_MAX / sequelLightSteps;
    const PointLight old = readPointLight(record, game);
    Bytes bytes(record.begin(), record.end());
    for (int place = 0; place < 4; ++place) {
        const float number = place < 3 ? light.position[place] : light.radius;
        if (number == (place < 3 ? old.position[place] : old.radius)) {
            continue;
        }
        if (!(number >= 0 && number <= furthest)) {
            fail("a point light's position and radius must be from 0 to 1,023, and not {}", number);
        }
        game == Game::Rac1 ? store<float>(bytes, 4 * place, number)
                           : store<std::uint16_t>(bytes, 2 * place, std::lround(number * sequelLightSteps));
    }
    const std::array channels{light.color.r, light.color.g, light.color.b};
    for (std::size_t place = 0; light.color != old.color && place < channels.size(); ++place) {
        game == Game::Rac1 ? store<std::uint8_t>(bytes, 16 + place, channels[place])
                           : store<std::uint16_t>(bytes, 8 + 2 * place, 257 * channels[place]);
    }
    return bytes;
}

} // namespace trestle::ratchet
