#pragma once

#include "core/editing/command.h"

// Edits as JSON, with IDs in the place of handles: for `apply`, the clipboard and the recovery file.
// docs/command-line.md describes the format.
namespace trestle {

/// {"version": 1, "edits": [...]} on one line, with the IDs of `document`.
std::string editsToJson(const Document& document, std::span<const Edit> edits);

/// Also takes a bare array of edits. Every ID is looked up in `document`, before any edit is applied.
std::vector<Edit> editsFromJson(const Document& document, std::string_view text);

} // namespace trestle
