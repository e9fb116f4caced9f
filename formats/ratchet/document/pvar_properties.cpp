#include "formats/ratchet/document/pvar_properties.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "formats/ratchet/level/pvar_edits.h"

namespace trestle::ratchet {
namespace {

/// Spaces may stand between the digits.
Bytes bytesOfHexadecimal(std::string text) {
    std::erase(text, ' ');
    Bytes bytes;
    for (std::size_t place = 0; place < text.size(); place += 2) {
        const std::string digits = text.substr(place, 2);
        if (digits.size() != 2 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos) {
            fail("\"{}\", at byte {}, is not two hexadecimal digits", printable(digits), place / 2);
        }
        bytes.push_back(parseInteger("0x" + digits).value_or(0));
    }
    return bytes;
}

/// A float if it has a decimal point or an exponent.
std::uint32_t wordOfText(const std::string& text) {
    if (const auto whole = parseInteger(trimmed(text))) {
        if (*whole < INT32_MIN || *whole > UINT32_MAX) {
            fail("{} does not fit 32 bits", *whole);
        }
        return static_cast<std::uint32_t>(*whole);
    }
    const std::optional<double> number = parseNumber(trimmed(text));
    if (!number || std::abs(*number) > std::numeric_limits<float>::max()) {
        fail("\"{}\" is not an integer, a hexadecimal word such as 0x1F, or a float such as 2.0",
             printable(text));
    }
    return std::bit_cast<std::uint32_t>(static_cast<float>(*number));
}

Record pairAtOffset(std::size_t offset, std::string text) {
    return {{"key", std::to_string(offset)}, {"value", std::move(text)}};
}

const std::string& textOfPair(const Value& pair) {
    return pair.as<Record>().back().value.as<std::string>();
}

List linksOfPvar(const LevelState& state, const Pvar& pvar) {
    const Bytes saved = savedBytesOf(state, pvar);
    List pairs;
    for (const Pvar::Link& link : pvar.links) {
        const auto index = loadUnchecked<std::int32_t>(&saved[link.offset]);
        pairs.emplace_back(
            pairAtOffset(link.offset, index < 0      ? "none"
                                      : link.row < 0 ? fmt::format("index {}, past the level's mobys", index)
                                                     : fmt::format("moby/{}", index)));
    }
    return pairs;
}

List wordsOfPvar(const LevelState& state, const Pvar& pvar) {
    const Bytes saved = savedBytesOf(state, pvar);
    List pairs;
    for (std::size_t offset = 0; offset + 4 <= saved.size(); offset += 4) {
        pairs.emplace_back(
            pairAtOffset(offset, fmt::format("0x{:08X}", loadUnchecked<std::uint32_t>(&saved[offset]))));
    }
    return pairs;
}

/// The place of the one pair that an edit has changed.
std::size_t changedPairOf(const List& before, const List& after, const char* what) {
    if (before.size() != after.size()) {
        std::vector<std::string> offsets;
        for (const Value& pair : std::span(before).first(std::min<std::size_t>(before.size(), 8))) {
            offsets.push_back(pair.as<Record>().front().value.as<std::string>());
        }
        fail("{} cannot be added or removed; this pvar has {}", inflected(2, what),
             offsets.empty() ? "none"
                             : fmt::format("them at the offsets {}{}", fmt::join(offsets, ", "),
                                           before.size() > 8 ? " and so on" : ""));
    }
    return std::ranges::mismatch(before, after).in1 - before.begin();
}

void setLinks(LevelDocument& level, std::int32_t row, const List& pairs) {
    LevelState& state = level.state();
    const std::size_t link = changedPairOf(linksOfPvar(state, state.lists().pvars[row]), pairs, "link");
    const std::string text = lowerCase(trimmed(textOfPair(pairs.at(link))));
    if (text.empty() || text == "none" || text == "-1") {
        setPvarLink(state, row, link, -1);
        return;
    }
    const Handle target = findObject(level, parseInteger(text) ? "moby/" + text : text);
    if (target.kind != mobyKind) {
        fail("a link names a moby, and {} is not one", printable(text));
    }
    setPvarLink(state, row, link, static_cast<std::int32_t>(target.key));
}

void setWords(LevelDocument& level, std::int32_t row, const List& pairs) {
    LevelState& state = level.state();
    const std::size_t word = changedPairOf(wordsOfPvar(state, state.lists().pvars[row]), pairs, "word");
    Bytes bytes = savedBytesOf(state, state.lists().pvars[row]);
    store<std::uint32_t>(bytes, 4 * word, wordOfText(textOfPair(pairs.at(word))));
    setPvarBytes(state, row, bytes);
}

} // namespace

std::vector<Property>
withPvarProperties(std::vector<Property> properties,
                   const std::function<std::int32_t(const LevelState&, Handle)>& rowOfPvar) {
    const auto add = [&](const char* name, PropertyType type, const char* help, auto read,
                         auto write) -> Property& {
        const auto get = [=](const LevelState& state, Handle object) {
            const Pvar* pvar = findPvar(state, rowOfPvar(state, object));
            return read(state, pvar != nullptr ? *pvar : Pvar());
        };
        const auto set = [=](LevelDocument& level, Handle object, const Value& value) {
            const std::int32_t row = rowOfPvar(level.state(), object);
            if (findPvar(level.state(), row) == nullptr) {
                fail("{}",
                     row < 0 ? "it has no pvar" : "the level's pvars are damaged; the problem list says how");
            }
            write(level, row, value);
        };
        return properties.emplace_back(inGroup("Pvar", asDetail(makeProperty(name, type, help, get, set))));
    };
    add(
        "pvar", PropertyType::Text,
        "Its private variables, as hexadecimal bytes. Only the level's code knows what they mean",
        [](const LevelState& state, const Pvar& pvar) {
            return fmt::format("{:02x}", fmt::join(savedBytesOf(state, pvar), ""));
        },
        [](LevelDocument& level, std::int32_t row, const Value& value) {
            setPvarBytes(level.state(), row, bytesOfHexadecimal(value.as<std::string>()));
        })
        .raw = true;
    Property& links = add("links", PropertyType::Pairs, "By offset, the words of its pvar that name a moby",
                          linksOfPvar, [](LevelDocument& level, std::int32_t row, const Value& value) {
                              setLinks(level, row, value.as<List>());
                          });
    links.role = PropertyRole::Field;
    links.pairs = PairsForm::Links;
    Property& words =
        add("words", PropertyType::Pairs, "By offset, the words of its pvar. Set one as 5, 0x1F or 2.0",
            wordsOfPvar, [](LevelDocument& level, std::int32_t row, const Value& value) {
                setWords(level, row, value.as<List>());
            });
    words.role = PropertyRole::Field;
    words.pairs = PairsForm::Words;
    return properties;
}

} // namespace trestle::ratchet
