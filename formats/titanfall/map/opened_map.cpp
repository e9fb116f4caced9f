#include "formats/titanfall/map/opened_map.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

namespace trestle::titanfall {

OpenedMap::OpenedMap(MapFiles content) : OpenedMap{content.lumps(), std::move(content)} {}

OpenedMap::OpenedMap(Lumps replaced, MapFiles content)
    : files(std::move(content)), collision(std::make_shared<const Collision>(std::move(replaced))),
      textures(readTextures(lumps())), meshes(readMeshRecords(lumps())),
      brushes(readBrushes(lumps(), collision->grid.firstBrushPlane)),
      brushFilings(filingsOf(collision->grid, Primitive::Kind::Brush, brushes.size())) {
    const std::vector<TriColl>& stored = collision->table.headers;
    const std::vector<Filing> filings = filingsOf(collision->grid, Primitive::Kind::TriColl, stored.size());
    for (std::uint32_t number = 0; number < stored.size(); ++number) {
        headers.append(
            {.exists = true, .data = stored[number], .filing = filings[number], .ancestor = number});
    }
    for (StoredBrush& brush : withSides(lumps(), brushes)) {
        brushRows.append({std::move(brush), brushFilings[brushRows.size()]});
    }
    try {
        props = readProps(lumps());
        propsAreKnown_ = true;
    } catch (const Error& error) {
        problems.push_back({.rule = "game-lump", .message = error.what()});
    }
    addEntities("bsp", lumps()[lump::entities].view());
    readEntityFiles();
    entityTable = EntityTable(partitionsOf(files, lumps()));
}

const Affine& OpenedMap::placementOf(std::optional<std::uint32_t> model) const {
    static const Affine inPlace = Affine::Identity();
    const auto found = placements_.find(model.value_or(0));
    return found == placements_.end() ? inPlace : found->second;
}

bool OpenedMap::isTrigger(std::optional<std::uint32_t> model) const {
    return triggers_.contains(model.value_or(0));
}

bool OpenedMap::isSolidBrush(std::size_t number) const {
    const Filing& filing = brushFilings[number];
    return brushes[number].fault.empty() && filing.contents && !isTrigger(filing.model);
}

const std::vector<Box>& OpenedMap::headerBounds() const {
    return headerBounds_.get([&] {
        std::vector<Box> bounds(headers.size());
        parallelFor(bounds.size(), [&](std::size_t key) { bounds[key] = headers[key].data.bounds(); });
        return bounds;
    });
}

const std::vector<bool>& OpenedMap::sharedVertices() const {
    return sharedVertices_.get([&] {
        std::vector<bool> shared = drawnVertices(lumps());
        std::vector<bool> taken(shared.size());
        for (const TriColl& header : collision->table.headers) {
            for (std::size_t vertex = header.record.firstVertex, end = vertex + header.vertexCount();
                 vertex < end; ++vertex) {
                if (taken[vertex]) {
                    shared[vertex] = true;
                }
                taken[vertex] = true;
            }
        }
        return shared;
    });
}

bool OpenedMap::hasShape(const Primitive& shape) const {
    switch (shape.kind) {
    case Primitive::Kind::Brush:
        return shape.fullIndex() < brushes.size();
    case Primitive::Kind::TriColl:
        return shape.fullIndex() < headers.size();
    case Primitive::Kind::Prop:
        return !propsAreKnown_ || shape.fullIndex() < props.props.size();
    }
    return true;
}

void OpenedMap::requireSoundGrid() const {
    if (!collision->grid.fault.empty()) {
        fail("the collision grid cannot follow this edit: {}", collision->grid.fault);
    }
}

void OpenedMap::addEntities(const std::string& partition, ByteView text) {
    EntityText read = readEntities(text);
    if (!read.fault.empty()) {
        problems.push_back(
            {.severity = Problem::Severity::Warning,
             .rule = "entity-text",
             .message = fmt::format("the {} entities could only be partly read: {}", partition, read.fault)});
    }
    for (Entity& entity : read.entities) {
        const std::string_view model = entity.value("model");
        const std::int64_t number = model.starts_with('*') ? parseInteger(model.substr(1)).value_or(0) : 0;
        if (number > 0 && number <= UINT32_MAX) {
            placements_.emplace(number, entity.placement());
            if (entity.value("classname").starts_with("trigger_")) {
                triggers_.insert(number);
            }
        }
        entities.push_back({std::move(entity), partition});
    }
}

void OpenedMap::readEntityFiles() {
    const auto warn = [&](std::string message) {
        problems.push_back(
            {.severity = Problem::Severity::Warning, .rule = "entity-file", .message = std::move(message)});
    };
    for (const EntityFile& file : files.entityFiles) {
        if (file.text) {
            addEntities(file.partition, file.text->view());
        } else {
            warn(fmt::format("{} is missing from the map's folder",
                             printable(toText(entityFilePath(files.path, file.partition).filename()))));
        }
    }
    const std::vector<std::string> words = readPartitionList(lumps()[lump::entityPartitions].view());
    for (std::size_t word = 1; word < words.size(); ++word) {
        if (!isPartitionName(words[word])) {
            warn(fmt::format("the entity partition \"{}\" cannot be part of a file's name",
                             printable(words[word].substr(0, 80))));
        }
    }
}

} // namespace trestle::titanfall
