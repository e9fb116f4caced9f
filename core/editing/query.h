#pragma once

#include "core/document/document.h"

namespace trestle {

/// A search, such as `class=1042 draw_distance<100 position.z>=30`. Every term must hold. The operators
/// are = != < <= > >= and ~ (contains); any other word is looked for in the ID and the caption.
class Query {
public:
    /// Throws an Error if a term is malformed.
    explicit Query(std::string_view text);

    bool isEmpty() const { return terms_.empty() && words_.empty(); }
    /// The objects of a kind that match. Throws an Error if the kind lacks a property or a value does not
    /// suit it.
    std::vector<Handle> matches(const Document& document, std::uint32_t kind) const;
    /// The matches in the first kind that has any, parts and tables left out.
    std::vector<Handle> matches(const Document& document) const;

    // The halves of matches(), for those who keep the objects' words.
    using Test = std::function<bool(Handle)>;
    std::vector<std::uint32_t> suitedKinds(const Document& document) const;
    /// Valid while the document is.
    Test propertyTest(const Document& document, std::uint32_t kind) const;
    static std::string wordsOf(const Document& document, Handle object);
    bool hasWords() const { return !words_.empty(); }
    bool matchesWords(std::string_view wordsOfObject) const;
    /// The same search, without the words that a name contains in any letter case.
    Query withoutWordsIn(std::string_view name) const;

    struct Term {
        /// Empty for a plain word.
        std::string property;
        std::string element;
        std::string comparison;
        std::string value;
    };

private:
    std::vector<Term> terms_;
    std::vector<std::string> words_;
};

} // namespace trestle
