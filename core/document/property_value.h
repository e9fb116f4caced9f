#pragma once

#include "core/document/document.h"

// Values to and from what users type.
namespace trestle {

/// The whole new value of a property whose `element` (empty: all of it) is given as `input`: text, a value
/// of the property's type, or numbers and lists as JSON has them. Throws an Error that says why not.
Value acceptValue(const Document& document, const Property& property, std::string_view element,
                  const Value& current, const Value& input);

/// "X,Y,Z".
Eigen::Vector3d parseVector(std::string_view text);

/// The number of a bit that is given by its name or its number.
int findBit(const Property& property, std::string_view name);
/// Whether the bit is set, or else one of the property's patterns for it.
bool hasNamedBit(const Property& property, std::int64_t bits, int bit);
/// Those for which hasNamedBit() holds.
std::vector<std::string> namesOfBits(const Property& property, std::int64_t bits);
/// The place of the first of the Pairs with that key in any letter case; their count if there is none.
std::size_t findPair(const List& pairs, std::string_view key);
/// 0, 1 or 2 for "x", "y" or "z".
int findAxis(std::string_view name);

/// One line. What can be set reads back exactly through acceptValue().
std::string valueText(const Document& document, const Value& value);
std::string numberText(float number);

/// The object's ID and its properties, with or without the details.
Record describeObject(const Document& document, Handle object, bool withDetails);

} // namespace trestle
