#include "core/document/property_value.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/short_id.h"

#include <cmath>
#include <utility>

namespace trestle {
namespace {

/// Reads any input as each of the property types.
struct InputReader {
    const Document& document;
    const Property& property;

    [[noreturn]] void refuse(const Value& input, std::string_view expected) const {
        fail("\"{}\" is not {}", valueText(document, input), expected);
    }

    double inRange(double number) const {
        if (!(number >= property.minimum && number <= property.maximum)) {
            fail("{} is outside the range {:.10g} to {:.10g}", number, property.minimum, property.maximum);
        }
        return number;
    }

    double number(const Value& input) const {
        const auto* text = input.getIf<std::string>();
        const auto parsed = text != nullptr ? parseNumber(*text) : input.number();
        if (!parsed) {
            refuse(input, "a number");
        }
        return *parsed;
    }

    float real(const Value& input) const { return static_cast<float>(inRange(number(input))); }

    std::int64_t whole(const Value& input) const {
        const auto* text = input.getIf<std::string>();
        if (const auto parsed = text != nullptr ? parseInteger(*text) : std::nullopt) {
            return *parsed;
        }
        const double parsed = number(input);
        if (parsed != std::floor(parsed) || std::abs(parsed) > 1e15) {
            refuse(input, "a whole number");
        }
        return static_cast<std::int64_t>(parsed);
    }

    std::int64_t chosen(const Value& input) const {
        const std::string text = valueText(document, input);
        const std::optional<std::int64_t> number = parseInteger(text);
        std::vector<std::string> known;
        std::optional<std::int64_t> found;
        for (const Choice& choice : property.choices(document)) {
            known.push_back(choice.label.empty()
                                ? std::to_string(choice.value)
                                : std::string(shortNameOfPath(choice.label, property.pathSeparator)));
            if (number ? *number == choice.value : lowerCase(text) == lowerCase(choice.label)) {
                return choice.value;
            }
            if (!number && pathAnswersTo(choice.label, property.pathSeparator, text)) {
                if (found) {
                    fail("\"{}\" is the short name of more than one {}; give it in full", text,
                         property.name);
                }
                found = choice.value;
            }
        }
        if (found) {
            return *found;
        }
        const std::size_t shown = std::min<std::size_t>(known.size(), 12);
        fail("this level has no {} {}; choose from {}{}", property.name, text,
             fmt::join(known.begin(), known.begin() + shown, ", "), shown < known.size() ? " and more" : "");
    }

    std::int64_t integer(const Value& input) const {
        return property.choices ? chosen(input)
                                : static_cast<std::int64_t>(inRange(static_cast<double>(whole(input))));
    }

    bool flag(const Value& input) const {
        const std::string text = lowerCase(valueText(document, input));
        if (text != "true" && text != "false" && text != "1" && text != "0") {
            refuse(input, "true or false");
        }
        return text == "true" || text == "1";
    }

    /// A number, or names of bits joined by "|".
    std::int64_t bits(const Value& input) const {
        const auto* text = input.getIf<std::string>();
        if (text == nullptr || parseNumber(*text) || parseInteger(*text) || property.bitNames.empty()) {
            return integer(input);
        }
        std::int64_t mask = 0;
        for (const std::string_view name : split(*text, '|')) {
            mask |= std::int64_t{1} << findBit(property, trimmed(name));
        }
        return mask;
    }

    std::int64_t withBit(std::int64_t old, std::string_view name, bool on) const {
        const int number = findBit(property, name);
        const std::int64_t bit = std::int64_t{1} << number;
        for (const BitPattern& pattern : property.bitPatterns) {
            if (pattern.bit == number && pattern.matches(old) && !parseInteger(name)) {
                return on ? old : old & ~(bit | pattern.set);
            }
        }
        return on ? old | bit : old & ~bit;
    }

    List items(const Value& input, std::size_t count, std::string_view expected) const {
        List list;
        if (const auto* given = input.getIf<List>()) {
            list = *given;
        } else {
            const std::string text = valueText(document, input);
            for (const std::string_view piece : split(text, ',')) {
                list.emplace_back(std::string(trimmed(piece)));
            }
        }
        if (list.size() != count) {
            refuse(input, expected);
        }
        return list;
    }

    Vector3 vector(const Value& input) const {
        const List list = items(input, 3, "three numbers X,Y,Z");
        return {real(list[0]), real(list[1]), real(list[2])};
    }

    /// Keeps the alpha of `old`, which text does not show.
    Color color(const Value& input, Color old) const {
        const std::string text = valueText(document, input);
        if (const auto rgb = parseInteger("0x" + text.substr(text.empty() ? 0 : 1));
            rgb && text[0] == '#' && text.size() == 7) {
            return {std::uint8_t(*rgb >> 16), std::uint8_t(*rgb >> 8), std::uint8_t(*rgb), old.a};
        }
        const List list = items(input, 3, "a colour, #RRGGBB or R,G,B");
        const auto channel = [&](const Value& given) {
            if (whole(given) < 0 || whole(given) > 255) {
                refuse(given, "from 0 to 255");
            }
            return static_cast<std::uint8_t>(whole(given));
        };
        return {channel(list[0]), channel(list[1]), channel(list[2]), old.a};
    }

    /// One colour stands for all.
    Colors colors(const Value& input, Colors result) const {
        const auto* given = input.getIf<List>();
        const std::size_t count =
            given != nullptr ? given->size() : split(valueText(document, input), ',').size();
        const List list = count == result.size() ? items(input, count, "") : List(result.size(), input);
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] = color(list[i], result[i]);
        }
        return result;
    }

    List numbers(const Value& input, std::size_t count) const {
        List list = items(input, count, counted(count, "number"));
        for (Value& item : list) {
            item = real(item);
        }
        return list;
    }

    std::size_t entry(std::string_view element, std::size_t count) const {
        const auto index = parseInteger(element);
        if (!index || *index < 0 || static_cast<std::size_t>(*index) >= count) {
            fail("the entries of {} are numbered from 0 to {}", property.name, count - 1);
        }
        return *index;
    }

    Value link(const Value& input) const {
        const std::string id = valueText(document, input);
        if (id.empty()) {
            return {};
        }
        const bool isName = property.linkTargets && id.find('/') == std::string::npos;
        const Handle target =
            isName ? findAmong(document, property.linkTargets(document), id) : findObject(document, id);
        if (property.linkKind.value_or(target.kind) != target.kind) {
            refuse(input, "the ID of one of the " + lowerCase(document.kinds()[*property.linkKind].title));
        }
        return target;
    }

    /// A null value removes the key.
    List withPair(List pairs, std::string_view key, const Value& input) const {
        const auto found = pairs.begin() + static_cast<std::ptrdiff_t>(findPair(pairs, key));
        if (input.isNull()) {
            pairs.erase(found, found == pairs.end() ? found : found + 1);
            return pairs;
        }
        Record pair =
            found != pairs.end() ? found->as<Record>() : Record{{"key", std::string(key)}, {"value", {}}};
        pair.back().value = input.getIf<std::string>() != nullptr ? input : valueText(document, input);
        (found != pairs.end() ? *found : pairs.emplace_back()) = std::move(pair);
        return pairs;
    }

    Value withElement(std::string_view element, const Value& current, const Value& input) const {
        if (property.type == PropertyType::Pairs) {
            return withPair(current.as<List>(), element, input);
        }
        if (const auto* old = current.getIf<Vector3>()) {
            Vector3 changed = *old;
            changed[findAxis(element)] = real(input);
            return changed;
        }
        if (const auto* old = current.getIf<Colors>()) {
            Colors changed = *old;
            Color& slot = changed[entry(element, changed.size())];
            slot = color(input, slot);
            return changed;
        }
        if (const auto* old = current.getIf<List>()) {
            List changed = *old;
            changed[entry(element, changed.size())] = real(input);
            return changed;
        }
        if (const auto* old = current.getIf<std::int64_t>();
            old != nullptr && property.type == PropertyType::Bits) {
            return integer(withBit(*old, element, flag(input)));
        }
        fail("{} has no parts", property.name);
    }
};

struct TextWriter {
    const Document& document;

    template <typename Items, typename Write>
    static std::string joined(const Items& items, std::string_view separator, Write write) {
        std::string text;
        for (bool first = true; const auto& item : items) {
            text += std::exchange(first, false) ? "" : separator;
            text += write(item);
        }
        return text;
    }

    std::string nested(const Value& value) const {
        const bool compound = value.getIf<List>() != nullptr || value.getIf<Record>() != nullptr ||
                              value.getIf<Vector3>() != nullptr;
        return compound ? "[" + valueText(document, value) + "]" : valueText(document, value);
    }

    std::string operator()(std::monostate /*nothing*/) const { return {}; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(std::int64_t integer) const { return std::to_string(integer); }
    std::string operator()(float number) const { return numberText(number); }
    std::string operator()(const Vector3& vector) const { return joined(vector, ",", numberText); }
    std::string operator()(const std::string& text) const { return printable(text); }
    std::string operator()(Handle link) const { return printable(idOf(document, link)); }
    std::string operator()(const Colors& colors) const {
        return joined(colors, ",", [](Color color) {
            return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
        });
    }
    std::string operator()(const List& list) const {
        return joined(list, ",", [&](const Value& item) { return nested(item); });
    }
    std::string operator()(const Record& record) const {
        return joined(record, " ",
                      [&](const Field& field) { return field.name + "=" + nested(field.value); });
    }
};

} // namespace

Value acceptValue(const Document& document, const Property& property, std::string_view element,
                  const Value& current, const Value& input) {
    const InputReader read{document, property};
    if (!element.empty()) {
        return read.withElement(element, current, input);
    }
    // Even a value that could not be set, such as an unknown class in a damaged level, may be kept.
    if (valueText(document, input) == valueText(document, current) && !current.isNull()) {
        return current;
    }
    if (property.type == PropertyType::Pairs) {
        fail("name one of its keys, as in {}.KEY", property.name);
    }
    if (const auto* old = current.getIf<Colors>()) {
        return read.colors(input, *old);
    }
    if (const auto* old = current.getIf<List>()) {
        return read.numbers(input, old->size());
    }
    switch (property.type) {
    case PropertyType::Flag:
        return read.flag(input);
    case PropertyType::Integer:
        return read.integer(input);
    case PropertyType::Bits:
        return read.bits(input);
    case PropertyType::Number:
        return read.real(input);
    case PropertyType::Vector:
        return read.vector(input);
    case PropertyType::Link:
        return read.link(input);
    case PropertyType::Text:
        return input.getIf<std::string>() != nullptr ? input : valueText(document, input);
    default:
        fail("this object has no {} to change", property.name);
    }
}

Eigen::Vector3d parseVector(std::string_view text) {
    const std::vector<std::string_view> pieces = split(text, ',');
    Eigen::Vector3d vector;
    for (int axis = 0; axis < 3; ++axis) {
        const auto number = pieces.size() == 3 ? parseNumber(pieces[axis]) : std::nullopt;
        if (!number || std::abs(*number) > std::numeric_limits<float>::max()) {
            fail("\"{}\" is not three numbers X,Y,Z", text);
        }
        vector[axis] = *number;
    }
    return vector;
}

int findBit(const Property& property, std::string_view name) {
    if (const auto number = parseInteger(name); number && *number >= 0 && *number < 32) {
        return static_cast<int>(*number);
    }
    std::vector<std::string> names = property.bitNames;
    if (const auto found = std::ranges::find(names, lowerCase(name)); found != names.end() && !name.empty()) {
        return static_cast<int>(found - names.begin());
    }
    std::erase(names, "");
    names.emplace_back("a number from 0 to 31");
    fail("{} has no bit \"{}\"; give {}", property.name, name, fmt::join(names, ", "));
}

bool hasNamedBit(const Property& property, std::int64_t bits, int bit) {
    return (bits >> bit & 1) != 0 ||
           std::ranges::any_of(property.bitPatterns, [&](const BitPattern& pattern) {
               return pattern.bit == bit && pattern.matches(bits);
           });
}

std::vector<std::string> namesOfBits(const Property& property, std::int64_t bits) {
    std::vector<std::string> names;
    for (int bit = 0; bit < std::ssize(property.bitNames); ++bit) {
        if (!property.bitNames[bit].empty() && hasNamedBit(property, bits, bit)) {
            names.push_back(property.bitNames[bit]);
        }
    }
    return names;
}

std::size_t findPair(const List& pairs, std::string_view key) {
    const std::string wanted = lowerCase(key);
    const auto keyOf = [](const Value& pair) {
        return lowerCase(pair.as<Record>().front().value.as<std::string>());
    };
    return std::ranges::find(pairs, wanted, keyOf) - pairs.begin();
}

int findAxis(std::string_view name) {
    const std::size_t axis =
        name.size() == 1 ? std::string_view("xyz").find(lowerCase(name)) : std::string_view::npos;
    if (axis == std::string_view::npos) {
        fail("a vector has the components x, y and z, not \"{}\"", name);
    }
    return static_cast<int>(axis);
}

std::string valueText(const Document& document, const Value& value) {
    return std::visit(TextWriter{document}, value.variant());
}

std::string numberText(float number) {
    return fmt::format("{}", number);
}

Record describeObject(const Document& document, Handle object, bool withDetails) {
    Record record{{"id", object}};
    for (const Property& property : kindOf(document, object).properties) {
        if (withDetails || !property.detail) {
            record.push_back({property.name, property.get(document, object)});
        }
    }
    return record;
}

} // namespace trestle
