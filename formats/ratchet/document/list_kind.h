#pragma once

#include "formats/ratchet/document/object_kinds.h"

// What the kinds of the gameplay's object sections have alike.
namespace trestle::ratchet {

/// Its records can be changed, but not added or deleted. The description's own properties come first.
ObjectKind listKind(Kind description, Section section, const std::vector<RecordField>& fields);
/// `kind` with a place in the scene.
ObjectKind withObjectNode(Section section, ObjectKind kind);
/// `kind` with duplicate, paste and delete. New ones go last, and only point lights are ever renumbered.
ObjectKind withAppending(Section section, ObjectKind kind);
/// `kind` with `add`, which takes a position and gives the record that `make` returns for it.
ObjectKind withNewRecords(std::function<Bytes(const LevelState&, const Vector3&)> make, ObjectKind kind);

/// Changes a copy of an object's record, and stores that.
void changeRecord(LevelState& state, Section section, std::size_t row,
                  const std::function<void(Bytes&)>& change);
/// Keeps the bits of each number that is equal already.
void storeVectorIn(Bytes& record, std::size_t offset, const Vector3& vector);

/// The text of a field of `add`. Throws an Error if it is missing, or `fields` has any that is not `known`.
std::string requiredField(const Record& fields, const std::string& name,
                          const std::vector<std::string>& known);

} // namespace trestle::ratchet
