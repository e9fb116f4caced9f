#pragma once

#include "core/editing/changes.h"

// How the levels of two files differ. They share no handles, so their objects must be paired first.
namespace trestle {

struct Difference {
    struct ChangedValue {
        /// A property; "shape", a checksum of the model; or a part's property, such as "vertex/3/position".
        std::string name;
        /// Links have become the text of their IDs, so that neither needs its document.
        Value before;
        Value after;
    };

    Change::Type type = Change::Type::Changed;
    /// In the older document; null if the object was added.
    Handle older;
    /// In the newer document; null if the object was removed.
    Handle newer;
    /// As the newer document numbers it or, if it was removed, the older.
    std::string id;
    /// Of a changed object.
    std::vector<ChangedValue> values;
};

/// The value with each link as the text of its ID.
Value withoutLinks(const Document& document, Value value);

/// By kind, in the newer level's order, with the removed objects last. A table of the file's records is
/// compared only if its kind has an identity. Throws an Error for levels of two games.
std::vector<Difference> differencesBetween(const Document& older, const Document& newer,
                                           Progress& progress = Progress::unwatched());

} // namespace trestle
