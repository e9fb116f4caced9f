#include "formats/titanfall/codec/physics.h"

#include "core/base/text.h"
#include "core/io/byte_reader.h"
#include "formats/titanfall/codec/entities.h"

namespace trestle::titanfall {
namespace {

/// `braced` has the form of an entity.
ClipEntry readClipEntry(std::string_view braced) {
    const EntityText text = readEntities(asBytes(braced));
    if (text.fault.empty() && text.entities.size() == 1 && text.entities[0].pairs.size() == 2) {
        const auto header = parseInteger(text.entities[0].value("index"));
        const auto contents = parseInteger(text.entities[0].value("contents"));
        if (header && contents && *header >= 0 && *header <= UINT16_MAX) {
            return {static_cast<std::uint32_t>(*header), static_cast<std::uint32_t>(*contents)};
        }
    }
    fail("a vtric entry is not an index and contents");
}

void readPhysicsText(PhysicsModel& model, std::string_view text) {
    constexpr std::string_view keyword = "vtric";
    std::size_t place = std::min({text.find(keyword), text.find('\0'), text.size()});
    model.textBefore = text.substr(0, place);
    for (std::size_t entry = text.find(keyword, place); entry != std::string_view::npos;
         entry = text.find(keyword, place)) {
        model.textAfter += text.substr(place, entry - place);
        const std::size_t start = entry + keyword.size();
        place = std::min(text.find('}', start), text.size() - 1) + 1;
        model.clips.push_back(readClipEntry(text.substr(start, place - start)));
        place += text.substr(place).starts_with('\n') ? 1 : 0;
    }
    model.textAfter += text.substr(place);
}

} // namespace

std::vector<PhysicsHull> readPhysicsHulls(ByteView bytes) {
    const ByteReader reader(bytes, "physics hulls");
    const ByteReader sizes =
        reader.table(2, reader.read<std::uint16_t>(0, "the count"), 2, "the list of sizes");
    std::vector<PhysicsHull> hulls;
    for (std::int64_t entry = 0, place = 2 + sizes.size(); entry < sizes.size(); entry += 2) {
        const auto size = sizes.read<std::uint16_t>(entry, "a size");
        hulls.push_back({size, reader.view(place, size == UINT16_MAX ? 0 : size, "a hull")});
        place += std::ssize(hulls.back().blob);
    }
    return hulls;
}

Bytes writePhysicsHulls(std::span<const PhysicsHull> hulls) {
    Bytes bytes;
    append<std::uint16_t>(bytes, hulls.size());
    for (const PhysicsHull& hull : hulls) {
        append<std::uint16_t>(bytes, hull.size);
    }
    for (const PhysicsHull& hull : hulls) {
        append(bytes, hull.blob);
    }
    return bytes;
}

PhysicsModels readPhysicsModels(ByteView bytes) {
    const ByteReader reader(bytes, "physics models");
    PhysicsModels physics;
    std::int64_t place = 0;
    while (reader.read<std::int32_t>(place, "a model's number") != -1) {
        PhysicsModel model{
            reader.read<std::int32_t>(place, "a model's number"),
            reader.read<std::int32_t>(place + 12, "a solid count"),
            reader.view(place + 16, reader.read<std::int32_t>(place + 4, "a size"), "a model's data")};
        const ByteView text = reader.view(place + 16 + std::ssize(model.data),
                                          reader.read<std::int32_t>(place + 8, "a size"), "a model's text");
        readPhysicsText(model, asText(text));
        place += 16 + std::ssize(model.data) + std::ssize(text);
        physics.models.push_back(std::move(model));
    }
    physics.tail = bytes.subspan(place);
    return physics;
}

Bytes writePhysicsModels(const PhysicsModels& physics) {
    Bytes bytes;
    for (const PhysicsModel& model : physics.models) {
        std::string text = model.textBefore;
        for (const ClipEntry& clip : model.clips) {
            text += fmt::format("vtric {{ \"index\" \"{}\" \"contents\" \"{}\" }}\n", clip.header,
                                static_cast<std::int32_t>(clip.contents));
        }
        text += model.textAfter;
        append<std::int32_t>(bytes, model.model);
        append<std::uint32_t>(bytes, model.data.size());
        append<std::uint32_t>(bytes, text.size());
        append<std::int32_t>(bytes, model.solids);
        append(bytes, model.data);
        append(bytes, asBytes(text));
    }
    append(bytes, physics.tail);
    return bytes;
}

} // namespace trestle::titanfall
