#pragma once

#include "core/document/object_id.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>

// The samples that have mobys with meshes, and every other object of the gameplay.
namespace trestle::ratchet {

inline constexpr std::array<const char*, 3> populatedSamples{"populated_rac1.wad", "populated_rac3.wad",
                                                             "populated_rac4.wad"};

/// A row of test data for each.
void addPopulatedRows();
/// Those of the current row.
Snapshot populatedLevel();
QJsonObject populatedFacts();

Snapshot openPopulated(std::string_view name);
Snapshot savedAndOpened(const Snapshot& level);
Value valueAt(const Snapshot& level, std::string_view id, std::string_view property);
Snapshot withValue(const Snapshot& level, std::string_view id, const std::string& property,
                   const Value& value);
Snapshot without(const Snapshot& level, std::string_view id);
std::vector<Handle> everyOne(const Snapshot& level, std::string_view kind);
/// Its problems that are errors and what `verify` disagrees with, a line for each.
QString faultsOf(const Snapshot& level);

} // namespace trestle::ratchet
