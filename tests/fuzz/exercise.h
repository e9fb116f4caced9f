#pragma once

#include "core/document/format.h"
#include "tests/robustness/dice.h"
#include "tests/support/test_files.h"

// What the fuzzers do with a level. A refusal is fine; any other exception, or a crash, is a finding.
namespace trestle::test {

/// Throws, and not an Error, if a promise of the product does not hold.
void requirePromise(bool holds, std::string_view promise);

void requireDrawable(const Mesh& mesh);

/// Whether `work` ends without an Error.
bool succeeds(const std::function<void()>& work);

/// Null if the file is refused.
Snapshot openOrRefuse(const Path& path, std::optional<int> level = {});

/// Asks what the window and the tool would ask: the scene, the problems, and some objects in full.
/// `scene` shows `shown` before, and the level after.
std::vector<Problem> inspect(const Document& level, Scene& scene, const Document* shown, Dice& dice);

/// Inspects, makes some random edits, and inspects what comes of them.
Snapshot inspectAndEdit(const Snapshot& opened, Dice& dice);

/// Inspects a level that was edited, and at times saves it and opens that.
void exerciseEdited(const Document& level, Dice& dice);

/// All of it, for a file in `scratch`. The choices follow from `input`. False if the file is refused.
bool exerciseFile(const Scratch& scratch, const Path& path, ByteView input);

} // namespace trestle::test
