#include "formats/ratchet/collision/detail/shared_edits.h"

namespace trestle::ratchet {

EditedFaces::EditedFaces(const std::shared_ptr<CollisionEdits::Block>& block) {
    entries_.reserve(block->size());
    for (Entry& entry : *block) {
        entries_.emplace_back(block, &entry);
    }
}

EditedFaces::EditedFaces(std::vector<Entry> faces) {
    const auto block = std::make_shared<std::vector<Entry>>(std::move(faces));
    entries_.reserve(block->size());
    for (Entry& entry : *block) {
        entries_.emplace_back(block, &entry);
    }
}

std::size_t EditedFaces::placeOf(std::uint32_t part) const {
    return std::ranges::lower_bound(entries_, part, {}, [](const auto& entry) { return entry->first; }) -
           entries_.begin();
}

const FaceState* EditedFaces::find(std::uint32_t part) const {
    const std::size_t place = placeOf(part);
    return place < entries_.size() && entries_[place]->first == part ? &entries_[place]->second : nullptr;
}

FaceState& EditedFaces::change(std::uint32_t part) {
    const std::size_t place = placeOf(part);
    if (place == entries_.size() || entries_[place]->first != part) {
        // Each snapshot would keep the spare half that doubling leaves.
        if (entries_.size() == entries_.capacity()) {
            entries_.reserve(entries_.size() + entries_.size() / 8 + 8);
        }
        entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place),
                        std::make_shared<Entry>(part, FaceState()));
    } else if (entries_[place].use_count() != 1) {
        entries_[place] = std::make_shared<Entry>(*entries_[place]);
    }
    return entries_[place]->second;
}

SharedEdits::SharedEdits(const CollisionEdits& opened)
    : tieFaces(opened.tieFaces), keptClasses(opened.keptClasses), renewedClasses(opened.renewedClasses) {
    for (std::size_t block = 0; block < opened.blocks.size(); ++block) {
        blocks.append(opened.blocks[block] ? std::make_shared<EditedFaces>(opened.blocks[block]) : nullptr);
    }
}

CollisionEdits SharedEdits::unshared() const {
    CollisionEdits edits{.tieFaces = tieFaces, .keptClasses = keptClasses, .renewedClasses = renewedClasses};
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        edits.blocks.append(blocks[block] ? std::make_shared<CollisionEdits::Block>() : nullptr);
        if (blocks[block]) {
            for (const auto& entry : blocks[block]->entries()) {
                edits.blocks[block]->insert(*entry);
            }
        }
    }
    return edits;
}

} // namespace trestle::ratchet
