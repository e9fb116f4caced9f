#pragma once

#include "core/objects/detail/record_table.h"
#include "formats/ratchet/codec/detail/object_lists.h"
#include "formats/ratchet/codec/detail/pvars.h"

#include <map>

namespace trestle::ratchet {

/// What a gameplay copy has beside its placements. A section that is damaged, or unlike that of the copy
/// which is shown, is left out and takes no edits. One that is absent is empty.
struct OpenedObjects {
    std::map<Section, StoredList> lists;
    std::optional<StoredPvars> pvars;
};

/// The records of the object sections and the pvars, with their edits. A record names its pvar by row.
class GameplayLists {
public:
    explicit GameplayLists(const OpenedObjects& opened)
        : pvars(tableOf(opened.pvars ? opened.pvars->pvars : std::vector<Pvar>())) {
        for (const auto& [section, list] : opened.lists) {
            (*this)[section] = tableOf(list.records);
        }
    }

    /// For one of `objectSections`.
    const RecordTable<Bytes>& operator[](Section section) const { return tables_->at(placeOf(section)); }
    RecordTable<Bytes>& operator[](Section section) {
        tables_ = tables_.use_count() > 1 ? std::make_shared<Tables>(*tables_) : tables_;
        return tables_->at(placeOf(section));
    }

    RecordTable<Pvar> pvars;

private:
    static std::size_t placeOf(Section section) {
        return std::ranges::find(objectSections, section) - objectSections.begin();
    }

    template <typename Row>
    static RecordTable<Row> tableOf(const std::vector<Row>& rows) {
        SharedTable<Row> table;
        for (const Row& row : rows) {
            table.append(row);
        }
        return RecordTable<Row>(table);
    }

    using Tables = std::array<RecordTable<Bytes>, objectSections.size()>;
    /// Shared until one changes, since most undo steps change none.
    std::shared_ptr<Tables> tables_ = std::make_shared<Tables>();
};

} // namespace trestle::ratchet
