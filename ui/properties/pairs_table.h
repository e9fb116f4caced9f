#pragma once

#include "ui/properties/property_editors.h"

namespace trestle::ui {

/// A table of the keys and values of any number of objects, whose last row adds a key.
PropertyEditor makePairsTable(const Property& property, const SetElement& set);

/// For PairsForm::Links: a row for each, whose target can be typed or picked.
PropertyEditor makeLinksTable(Session& session, const Property& property, const SetElement& set);

/// For PairsForm::Words: each as an integer, a float and hexadecimal.
PropertyEditor makeWordsTable(const Property& property, const SetElement& set);

struct SharedPair {
    std::string key;
    /// Unset if they differ.
    std::optional<std::string> value;
    std::size_t holders = 0;
};

/// The pairs of several objects. Of a key that an object repeats, the first, which is the one that an edit
/// reaches.
std::vector<SharedPair> sharedPairs(const std::vector<Value>& values, std::size_t limit);

} // namespace trestle::ui
