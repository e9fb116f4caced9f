#pragma once

#include "formats/titanfall/document/map_document.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>

namespace trestle::titanfall {

using namespace trestle::test;

using MapSnapshot = std::shared_ptr<const MapDocument>;
using FolderContent = std::map<std::string, Bytes>;

Path mapSample(std::string_view name);
QJsonObject expectedOf(const QString& sample);
/// Adds a QtTest column "sample" and a row for each sample that has no fault.
void addSoundSamples();

MapSnapshot openMap(const Path& path);
MapSnapshot openSample(std::string_view name);
MapSnapshot openBytes(ByteView bsp);
MapSnapshot edited(const MapSnapshot& map, const Edit& edit);
/// After one pass over its problems.
MapSnapshot withAllFixes(const MapSnapshot& map);
void saveMap(const MapSnapshot& map, const Path& target, bool rebuild = false);
/// The .bsp that a save writes.
Bytes savedBytes(const MapSnapshot& map);
MapSnapshot reopened(const MapSnapshot& map, bool rebuild = false);
/// The map as a lone .bsp, opened again after `change` has had its lumps.
MapSnapshot withLumps(const MapSnapshot& map, const std::function<void(Lumps&)>& change);

/// Overwrites a number in a lump.
template <Scalar T>
void patch(Lumps& lumps, std::size_t index, std::size_t offset, std::type_identity_t<T> value) {
    Bytes bytes = lumps[index].copy();
    store<T>(bytes, offset, value);
    lumps.replace(index, std::move(bytes));
}

Handle headerAt(const MapSnapshot& map, std::size_t number);
Value valueOf(const MapSnapshot& map, Handle object, std::string_view property);
std::int64_t integerOf(const MapSnapshot& map, Handle object, std::string_view property);
/// Aborts if there is no such field.
const Value& fieldOf(const Value& record, std::string_view name);

/// The names of the rules that the map breaks, sorted and joined by spaces.
QString brokenRules(const MapSnapshot& map);
/// The numbers of the lumps that differ, in hexadecimal and joined by spaces.
QString differingLumps(const MapSnapshot& first, const MapSnapshot& second);

FolderContent contentOfFolder(const Path& folder);
/// Copies the sample that has .bsp_lump and .ent files, and returns the path of the copy's .bsp.
Path copyExternalSample(const Scratch& scratch);

} // namespace trestle::titanfall
