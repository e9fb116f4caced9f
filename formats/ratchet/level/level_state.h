#pragma once

#include "formats/ratchet/level/opened_level.h"
#include "formats/ratchet/level/tie_table.h"

namespace trestle::ratchet {

/// A level with its edits. A copy shares all that it does not go on to change.
class LevelState {
public:
    explicit LevelState(OpenedLevel level);

    const OpenedLevel& opened() const { return *opened_; }
    const TieTable& ties() const { return ties_; }
    TieTable& ties() { return ties_; }

    /// Null if the level has no such class.
    const ClassAsset* findClass(std::int32_t number) const;
    /// Null also if it is damaged.
    const TieClass* decodedClass(std::int32_t number) const;

    /// These two are for a class that is decoded.
    ClassDistances distancesOf(std::int32_t number) const;
    void setDistances(std::int32_t number, const ClassDistances& distances);
    /// Those that differ from the opened ones, by class.
    const std::map<std::int32_t, ClassDistances>& editedDistances() const { return *editedDistances_; }
    std::vector<std::int32_t> classesDifferingFrom(const LevelState& other) const;

    std::int32_t occlusionBitOf(std::size_t row) const;
    Palette litColorsOf(const TieInstance& tie) const;

private:
    using DistanceMap = std::map<std::int32_t, ClassDistances>;

    std::shared_ptr<const OpenedLevel> opened_;
    TieTable ties_;
    std::shared_ptr<const DistanceMap> editedDistances_ = std::make_shared<const DistanceMap>();
};

} // namespace trestle::ratchet
