#pragma once

#include "formats/ratchet/codec/core_editor.h"
#include "formats/ratchet/level/open_core.h"

namespace trestle::ratchet {

/// The tie classes of one snapshot.
class ClassTable {
public:
    explicit ClassTable(std::shared_ptr<const OpenedCore> opened) : opened_(std::move(opened)) {}

    /// The class numbers, in the order of the index.
    const std::vector<std::int32_t>& order() const { return opened_->classOrder; }
    /// Null if the level has no such class.
    const ClassAsset* find(std::int32_t number) const;
    /// Null also if it is damaged.
    const TieClass* decoded(std::int32_t number) const;
    std::size_t textureCount() const { return opened_->textureCount; }

    /// These two are for a class that is decoded.
    ClassDistances distancesOf(std::int32_t number) const;
    void setDistances(std::int32_t number, const ClassDistances& distances);

    /// Ascending.
    std::vector<std::int32_t> differences(const ClassTable& other) const;
    bool isEdited() const { return !editedDistances_->empty(); }
    /// For an editor whose classes still lie where they were opened.
    void writeInto(CoreEditor& editor) const;

private:
    using DistanceMap = std::map<std::int32_t, ClassDistances>;

    std::shared_ptr<const OpenedCore> opened_;
    std::shared_ptr<const DistanceMap> editedDistances_ = std::make_shared<const DistanceMap>();
};

} // namespace trestle::ratchet
