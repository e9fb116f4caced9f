#include "core/editing/query.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"

#include <QString>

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
        fail("\"{}{}\" is not a complete search term; a term looks like name=value, with = != < <= > >= or ~",
             word, comparison);
    }
    const std::size_t dot = word.find('.');
    return {word.substr(0, dot), dot == std::string::npos ? "" : word.substr(dot + 1),
            comparison == "==" ? "=" : comparison, lowerCase(takeWord(text, " \t"))};
}

using Test = Query::Test;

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
    return [&document, &property, element, holds, byName = !parseInteger(term.element)](Handle object) {
        const Value value = property.get(document, object);
        if (const auto* vector = value.getIf<Vector3>()) {
            return holds((*vector)[element]);
        }
        if (const auto* bits = value.getIf<std::int64_t>(); bits != nullptr && element >= 0) {
            return holds((byName ? hasNamedBit(property, *bits, element) : (*bits >> element & 1) != 0) ? 1
                                                                                                        : 0);
        }
        const auto* flag = value.getIf<bool>();
        const auto number = flag != nullptr ? std::optional<double>(*flag) : value.number();
        return number && holds(*number);
    };
}

Test listTest(const Document& document, const Property& property, const Query::Term& term) {
    std::vector<Test> tests;
    for (const std::string_view value : split(term.value, ',')) {
        tests.push_back(numberTest(document, property, {term.property, {}, "=", std::string(value)}));
    }
    return [tests, wanted = term.comparison == "="](Handle object) {
        return std::ranges::any_of(tests, [&](const Test& test) { return test(object); }) == wanted;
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
        return partial ? lowerCase(text).find(wanted) != std::string::npos : holds(lowerCase(text));
    };
}

/// Compares as numbers if both are. A key that the object lacks is empty.
Test pairTest(const Document& document, const Property& property, const Query::Term& term) {
    return [&document, &property, term](Handle object) {
        const Value value = property.get(document, object);
        const List& pairs = value.as<List>();
        const std::size_t place = findPair(pairs, term.element);
        const std::string text = place < pairs.size()
                                     ? lowerCase(valueText(document, pairs[place].as<Record>().back().value))
                                     : "";
        if (term.comparison == "~") {
            return text.find(term.value) != std::string::npos;
        }
        const std::optional<double> wanted = parseNumber(term.value);
        const std::optional<double> number = parseNumber(text);
        if (wanted) {
            return number ? comparisonWith(term.comparison, *wanted)(*number) : term.comparison == "!=";
        }
        return comparisonWith(term.comparison, term.value)(text);
    };
}

bool hasElements(const Property& property) {
    return property.type == PropertyType::Vector || property.type == PropertyType::Bits ||
           property.type == PropertyType::Pairs;
}

Test testFor(const Document& document, const Kind& kind, const Query::Term& term) {
    const Property& property = kind.property(term.property);
    if (!term.element.empty() && !hasElements(property)) {
        fail("{} has no parts", term.property);
    }
    if (property.type == PropertyType::Pairs && !term.element.empty()) {
        return pairTest(document, property, term);
    }
    const bool equality = term.comparison == "=" || term.comparison == "!=";
    if (property.type == PropertyType::Vector && term.element.empty() && !equality &&
        term.comparison != "~") {
        fail("compare one component of a vector: {}.x, .y or .z", term.property);
    }
    const bool scalar = property.type == PropertyType::Flag || property.type == PropertyType::Integer ||
                        property.type == PropertyType::Bits || property.type == PropertyType::Number;
    if (equality && property.type == PropertyType::Integer && term.value.find(',') != std::string::npos) {
        return listTest(document, property, term);
    }
    const bool byLabel = property.choices && equality && !parseInteger(term.value);
    const bool numeric = (scalar || !term.element.empty()) && term.comparison != "~" && !byLabel;
    return numeric ? numberTest(document, property, term) : textTest(document, property, term);
}

} // namespace

Query::Query(std::string_view text) {
    for (text = trimmed(text); !text.empty();) {
        if (Term term = takeTerm(text); term.property.empty()) {
            if (term.value == "or") {
                fail("every term must match, so \"or\" is not supported; list the values instead: "
                     "class=259,483");
            }
            if (term.value != "and") {
                words_.push_back(std::move(term.value));
            }
        } else {
            terms_.push_back(std::move(term));
        }
    }
}

std::vector<Handle> Query::matches(const Document& document, std::uint32_t kind) const {
    std::vector<Handle> objects = allOfKind(document, kind);
    const Test holds = propertyTest(document, kind);
    std::erase_if(objects, [&](Handle object) {
        return !holds(object) || (hasWords() && !matchesWords(wordsOf(document, object)));
    });
    return objects;
}

std::vector<Handle> Query::matches(const Document& document) const {
    for (const std::uint32_t kind : suitedKinds(document)) {
        if (std::vector<Handle> objects = matches(document, kind); !objects.empty()) {
            return objects;
        }
    }
    return {};
}

std::vector<std::uint32_t> Query::suitedKinds(const Document& document) const {
    std::vector<std::uint32_t> suited;
    for (std::uint32_t index = 0; index < document.kinds().size(); ++index) {
        const Kind& kind = document.kinds()[index];
        const auto suits = [&](const Term& term) {
            const Property* property = kind.findProperty(term.property);
            return property != nullptr && (term.element.empty() || hasElements(*property));
        };
        // A tie's scale is a vector and a class's a number; a term means the first kind that it can.
        const auto agrees = [&](const Term& term) {
            return suited.empty() || document.kinds()[suited.front()].property(term.property).type ==
                                         kind.property(term.property).type;
        };
        if (!kind.ownerKind && !kind.tabular && std::ranges::all_of(terms_, suits) &&
            std::ranges::all_of(terms_, agrees)) {
            suited.push_back(index);
        }
    }
    // Testing the main kind then names the property that it lacks.
    return suited.empty() ? std::vector<std::uint32_t>{0} : suited;
}

Query::Test Query::propertyTest(const Document& document, std::uint32_t kind) const {
    std::vector<Test> tests;
    tests.reserve(terms_.size());
    for (const Term& term : terms_) {
        tests.push_back(testFor(document, document.kinds()[kind], term));
    }
    return [tests](Handle object) {
        return std::ranges::all_of(tests, [&](const Test& test) { return test(object); });
    };
}

std::string Query::wordsOf(const Document& document, Handle object) {
    return lowerCase(idOf(document, object) + "\n" + document.caption(object));
}

bool Query::matchesWords(std::string_view wordsOfObject) const {
    return std::ranges::all_of(
        words_, [&](const std::string& word) { return wordsOfObject.find(word) != std::string_view::npos; });
}

Query Query::withoutWordsIn(std::string_view name) const {
    Query rest = *this;
    std::erase_if(rest.words_,
                  [text = QString::fromUtf8(name.data(), std::ssize(name))](const std::string& word) {
                      return text.contains(QString::fromStdString(word), Qt::CaseInsensitive);
                  });
    return rest;
}

} // namespace trestle
