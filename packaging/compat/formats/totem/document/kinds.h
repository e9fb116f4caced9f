#pragma once

#include "formats/totem/document/archive_document.h"

namespace trestle::totem {

Kind describeNodes();
Kind describeSurfaces();
Kind describePoints();
Kind describePatches();
Kind describeGrips();
Kind describeFaces();
Kind describeFiles();

using StateGetter = std::function<Value(const LevelState&, Handle)>;
using StateSetter = std::function<void(LevelState&, Handle, const Value&)>;

/// Read-only without `set`.
Property stateProperty(const char* name, PropertyType type, const char* help, StateGetter get,
                       StateSetter set = {});

} // namespace trestle::totem
