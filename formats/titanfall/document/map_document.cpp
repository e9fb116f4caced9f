#include "formats/titanfall/document/map_document.h"

#include "formats/titanfall/derive/compile.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/edit/fixes.h"

namespace trestle::titanfall {

MapState& MapDocument::edit() {
    collision_.reset();
    return state_;
}

std::shared_ptr<const Collision> MapDocument::collision() const {
    return collision_.get([&] { return compile(state_); });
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
    return state_.mends != static_cast<const MapDocument&>(other).state_.mends;
}

void MapDocument::fix(std::string_view rule, Handle object) {
    applyFix(edit(), rule, object);
}

} // namespace trestle::titanfall
