#include "formats/titanfall/derive/brush_changes.h"

namespace trestle::titanfall {

BrushChanges::BrushChanges(const MapState& state)
    : state_(state), edited_(state.editedBrushKeys()), carried_(state.brushes().openedCount()) {
    const RecordTable<MapBrush>& brushes = state.brushes();
    for (std::size_t key = 0, number = 0; key < carried_.size(); ++key) {
        if (brushes.exists(key)) {
            carried_[key] = number++;
        }
    }
    for (const std::size_t key : edited_) {
        const MapBrush* opened = brushes.asOpened(key);
        anyReshaped_ = anyReshaped_ || opened == nullptr || !brushes.exists(key) ||
                       opened->stored != brushes[key].stored;
        if (opened != nullptr) {
            carried_[key].reset();
        }
    }
}

std::optional<std::uint16_t> BrushChanges::carried(const Primitive& listed) const {
    return listed.fullIndex() < carried_.size() ? carried_[listed.fullIndex()] : std::nullopt;
}

std::vector<NewShape> BrushChanges::shapesToFile() const {
    const RecordTable<MapBrush>& brushes = state_.brushes();
    std::vector<NewShape> shapes;
    for (const std::size_t key : edited_) {
        if (const Filing& filing = brushes[key].filing; brushes.exists(key) && filing.contents) {
            shapes.push_back({Primitive::Kind::Brush, static_cast<std::uint16_t>(brushes.numberOf(key)),
                              *filing.contents, brushes[key].stored.bounds(), filing.model});
        }
    }
    return shapes;
}

std::int32_t BrushChanges::write(Lumps& lumps, std::int32_t firstPlane) const {
    if (!anyReshaped_) {
        return firstPlane;
    }
    std::vector<const StoredBrush*> stored;
    for (const std::uint32_t key : state_.brushes().existingRows()) {
        stored.push_back(&state_.brushes()[key].stored);
    }
    return writeBrushes(lumps, firstPlane, stored);
}

} // namespace trestle::titanfall
