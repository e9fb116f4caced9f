#pragma once

#include "formats/ratchet/document/object_set.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {

/// What is alike for the kinds whose objects are the rows of a PlacementTable.
template <typename Instance>
class RowObjects : public ObjectSet {
public:
    explicit RowObjects(std::uint32_t kind) : kind_(kind) {}

    std::vector<Handle> objects(const LevelState& state) const override {
        return handlesOf(table(state).order()->rows);
    }

    bool hasObject(const LevelState& state, Handle object) const override {
        return table(state).exists(object.key);
    }

    std::string keyText(const LevelState& state, Handle object) const override {
        return std::to_string(table(state).order()->places[object.key]);
    }

    Handle findByKey(const LevelState& state, std::int32_t key) const override {
        return static_cast<std::size_t>(key) < table(state).count()
                   ? rowHandle(kind_, table(state).order()->rows[key])
                   : Handle();
    }

    std::vector<Handle> changedSince(const LevelState& state, const LevelState& before) const override {
        std::vector<Handle> changed = handlesOf(table(state).differences(table(before)));
        if (table(state).isRegrouped() != table(before).isRegrouped()) {
            changed.emplace_back();
        }
        return changed;
    }

protected:
    virtual const PlacementTable<Instance>& table(const LevelState& state) const = 0;

    static std::optional<std::size_t> rowOf(Handle replaces) {
        return replaces ? std::optional<std::size_t>(replaces.key) : std::nullopt;
    }

private:
    template <typename Row>
    std::vector<Handle> handlesOf(const std::vector<Row>& rows) const {
        std::vector<Handle> handles(rows.size());
        std::ranges::transform(rows, handles.begin(), [this](Row row) { return rowHandle(kind_, row); });
        return handles;
    }

    std::uint32_t kind_;
};

} // namespace trestle::ratchet
