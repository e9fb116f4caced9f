#include "formats/titanfall/document/map_document.h"

#include "formats/titanfall/derive/compile.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/edit/fixes.h"

namespace trestle::titanfall {

MapState& MapDocument::edit() {
    collision_.reset();
    movedCollision_.reset();
    return state_;
}

EntityTable& MapDocument::editEntities() {
    movedCollision_.reset();
    return state_.entities;
}

std::shared_ptr<const Collision> MapDocument::collision() const {
    std::shared_ptr<const Collision> compiled = collision_.get([&] { return compile(state_); });
    if (std::ranges::equal(state_.entities.modelPlacements(), opened().entityTable.modelPlacements(),
                           [](const auto& now, const auto& before) {
                               return now.first == before.first &&
                                      now.second.matrix() == before.second.matrix();
                           })) {
        return compiled;
    }
    return movedCollision_.get([&] {
        auto moved = std::make_shared<Collision>(*compiled);
        moved->forgetSearches();
        return moved;
    });
}

std::unique_ptr<Document> MapDocument::clone() const {
    return std::make_unique<MapDocument>(*this);
}

const std::vector<Kind>& mapKinds() {
    return mapKindList().descriptions;
}

const KindList& MapDocument::kindList() const {
    return mapKindList();
}

bool MapDocument::differsAsAWhole(const Document& other) const {
    return state_.mends != static_cast<const MapDocument&>(other).state_.mends || !canUpdateSceneOf(other);
}

bool MapDocument::canUpdateSceneOf(const Document& shown) const {
    return &opened() == &static_cast<const MapDocument&>(shown).opened();
}

void MapDocument::replaceLump(std::size_t index, ByteView bytes) {
    if (bytes.size() / recordSize(index) > mostRecords(index)) {
        fail("{} has a limit of {} bytes", lumpTitle(index), mostRecords(index) * recordSize(index));
    }
    Lumps lumps = collision()->lumpsToSave();
    if (sameBytes(withEntityLump(lumps)[index].view(), bytes)) {
        return;
    }
    if (index == lump::entityPartitions) {
        fail("this lump names the map's .ent files, and cannot be replaced");
    }
    if (index == lump::entities && !state_.entities.differences(opened().entityTable).empty()) {
        fail("entities have been edited; save the map and open it again before you replace their lump");
    }
    lumps.bytes.at(index) = SharedBytes(Bytes(bytes.begin(), bytes.end()));
    MapState replaced(std::make_shared<const OpenedMap>(std::move(lumps), opened().files));
    if (index != lump::entities) {
        replaced.entities = state_.entities;
    }
    edit() = std::move(replaced);
}

Lumps MapDocument::withEntityLump(Lumps lumps) const {
    lumps.bytes[lump::entities] = state_.entities.editedText(0).value_or(lumps[lump::entities]);
    return lumps;
}

MapFiles MapDocument::filesToSave() const {
    MapFiles files = opened().files;
    for (std::size_t index = 0; index < files.entityFiles.size(); ++index) {
        files.entityFiles[index].edited = state_.entities.editedText(1 + index);
    }
    return files;
}

void MapDocument::fix(std::string_view rule, Handle object) {
    applyFix(edit(), rule, object);
}

} // namespace trestle::titanfall
