#include "core/editing/query.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"

namespace trestle {
namespace {

constexpr std::string_view operatorLetters = "=!<>~";

/// Takes a word or a quoted text, and the space after it, off the front.
std::string takeWord(std::string_view& text, std::string_view enders) {
    const bool quoted = text.starts_with('"');
    const std::size_t end = std::min(quoted ? text.find('"', 1) : text.find_first_of(enders), text.size());
    std::string word(quoted ? text.substr(1, end - 1) : text.substr(0, end));
    text = trimmed(text.substr(std::min(end + (quoted ? 1 : 0), text.size())));
    return word;
}

Query::Term takeTerm(std::string_view& text) {
    const std::string word = lowerCase(takeWord(text, " \t=!<>~"));
    const std::string comparison(text.substr(0, text.find_first_not_of(operatorLetters)));
    if (comparison.empty()) {
        return {.value = word};
    }
    text = trimmed(text.substr(comparison.size()));
    constexpr std::array<std::string_view, 8> known{"=", "==", "!=", "<", "<=", ">", ">=", "~"};
    if (word.empty() || text.empty() || std::ranges::count(known, comparison) == 0) {
        fail("\"{}{}\" is not a whole term; one looks like name=value, with = != < <= > >= or ~", word,
             comparison);
    }
    const std::size_t dot = word.find('.');
    return {word.substr(0, dot), dot == std::string::npos ? "" : word.substr(dot + 1),
            comparison == "==" ? "=" : comparison, lowerCase(takeWord(text, " \t"))};
}

bool containsIgnoringCase(std::string_view text, std::string_view lower) {
    const auto same = [](char letter, char wanted) {
        return (letter >= 'A' && letter <= 'Z' ? letter + 32 : letter) == wanted;
    };
    return lower.empty() ||
           std::search(text.begin(), text.end(), lower.begin(), lower.end(), same) != text.end();
}

using Test = std::function<bool(Handle)>;

template <typename T>
std::function<bool(const T&)> comparisonWith(std::string_view comparison, T wanted) {
    const bool less = comparison.starts_with('<') || comparison == "!=";
    const bool greater = comparison.starts_with('>') || comparison == "!=";
    const bool equal = comparison.ends_with('=') && comparison != "!=";
    return [=](const T& value) { return value == wanted ? equal : value < wanted ? less : greater; };
}

Test numberTest(const Document& document, const Property& property, const Query::Term& term) {
    const auto whole = parseInteger(term.value == "true" ? "1" : term.value == "false" ? "0" : term.value);
    const auto given = whole ? std::optional<double>(*whole) : parseNumber(term.value);
    if (!given) {
        fail("{} is a number, and \"{}\" is not", term.property, term.value);
    }
    const bool isFloat = property.type == PropertyType::Number || property.type == PropertyType::Vector;
    const int element = term.element.empty()                  ? -1
                        : property.type == PropertyType::Bits ? findBit(property, term.element)
                                                              : findAxis(term.element);
    const auto holds = comparisonWith<double>(term.comparison, isFloat ? static_cast<float>(*given) : *given);
    return [&document, &property, element, holds](Handle object) {
        const Value value = property.get(document, object);
        if (const auto* vector = value.getIf<Vector3>()) {
            return holds((*vector)[element]);
        }
        if (const auto* bits = value.getIf<std::int64_t>(); bits != nullptr && element >= 0) {
            return holds(static_cast<double>(*bits >> element & 1));
        }
        const auto* flag = value.getIf<bool>();
        const auto number = flag != nullptr ? std::optional<double>(*flag) : value.number();
        return number && holds(*number);
    };
}

Test textTest(const Document& document, const Property& property, const Query::Term& term) {
    std::map<std::int64_t, std::string> labels;
    for (const Choice& choice : property.choices ? property.choices(document) : std::vector<Choice>()) {
        labels[choice.value] = choice.label;
    }
    const std::string wanted = property.type == PropertyType::Vector && term.comparison != "~"
                                   ? valueText(document, Vector3(parseVector(term.value).cast<float>()))
                                   : term.value;
    const auto holds = comparisonWith(term.comparison, wanted);
    return [&document, &property, labels, wanted, holds, partial = term.comparison == "~"](Handle object) {
        const Value value = property.get(document, object);
        const auto* integer = value.getIf<std::int64_t>();
        const auto label = integer != nullptr ? labels.find(*integer) : labels.end();
        const std::string text = label != labels.end() ? label->second : valueText(document, value);
        return partial ? containsIgnoringCase(text, wanted) : holds(lowerCase(text));
    };
}

Test testFor(const Document& document, const Kind& kind, const Query::Term& term) {
    if (term.property.empty()) {
        return [&document, &term](Handle object) {
            return containsIgnoringCase(idOf(document, object), term.value) ||
                   containsIgnoringCase(document.caption(object), term.value);
        };
    }
    const Property& property = kind.property(term.property);
    const bool hasElements = property.type == PropertyType::Vector || property.type == PropertyType::Bits;
    if (!term.element.empty() && !hasElements) {
        fail("{} has no parts", term.property);
    }
    const bool equality = term.comparison == "=" || term.comparison == "!=";
    if (property.type == PropertyType::Vector && term.element.empty() && !equality &&
        term.comparison != "~") {
        fail("compare one component of a vector: {}.x, .y or .z", term.property);
    }
    const bool scalar = property.type == PropertyType::Flag || property.type == PropertyType::Integer ||
                        property.type == PropertyType::Bits || property.type == PropertyType::Number;
    const bool byLabel = property.choices && equality && !parseInteger(term.value);
    const bool numeric = (scalar || !term.element.empty()) && term.comparison != "~" && !byLabel;
    return numeric ? numberTest(document, property, term) : textTest(document, property, term);
}

} // namespace

Query::Query(std::string_view text) {
    for (text = trimmed(text); !text.empty();) {
        terms_.push_back(takeTerm(text));
    }
}

std::vector<Handle> Query::matches(const Document& document, std::uint32_t kind) const {
    std::vector<Handle> objects = allOfKind(document, kind);
    for (const Term& term : terms_) {
        std::erase_if(objects, std::not_fn(testFor(document, document.kinds()[kind], term)));
    }
    return objects;
}

std::vector<Handle> Query::matches(const Document& document) const {
    std::vector<Handle> objects;
    bool anySuits = false;
    for (std::uint32_t index = 0; index < document.kinds().size(); ++index) {
        const Kind& kind = document.kinds()[index];
        const auto suits = [&](const Term& term) {
            return term.property.empty() || kind.findProperty(term.property) != nullptr;
        };
        if (!kind.ownerKind && !kind.tabular && std::ranges::all_of(terms_, suits)) {
            anySuits = true;
            std::ranges::copy(matches(document, index), std::back_inserter(objects));
        }
    }
    // The main kind then names the property that it lacks.
    return anySuits ? objects : matches(document, 0);
}

} // namespace trestle
