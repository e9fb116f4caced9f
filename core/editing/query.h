#pragma once

#include "core/document/document.h"

namespace trestle {

/// A search, such as `class=1042 draw_distance<100 position.z>=30`. Every term must hold. The operators
/// are = != < <= > >= and ~ (contains); any other word is looked for in the ID and the caption.
class Query {
public:
    /// Throws an Error if a term is malformed.
    explicit Query(std::string_view text);

    bool isEmpty() const { return terms_.empty(); }
    /// The objects of a kind that match. Throws an Error if the kind lacks a property or a value does not
    /// suit it.
    std::vector<Handle> matches(const Document& document, std::uint32_t kind) const;
    /// The matches in each kind that has the properties, parts and tables left out. Throws if none has.
    std::vector<Handle> matches(const Document& document) const;

    struct Term {
        /// Empty for a plain word.
        std::string property;
        std::string element;
        std::string comparison;
        std::string value;
    };

private:
    std::vector<Term> terms_;
};

} // namespace trestle
