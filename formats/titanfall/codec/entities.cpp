#include "formats/titanfall/codec/entities.h"

#include "core/base/orientation.h"
#include "core/base/text.h"
#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view textBeforeNul(ByteView bytes) {
    return asText(bytes).substr(0, asText(bytes).find('\0'));
}

std::vector<std::string_view> wordsOf(std::string_view text, std::size_t most) {
    std::vector<std::string_view> words;
    for (std::size_t start = text.find_first_not_of(blanks);
         start != std::string_view::npos && words.size() < most;) {
        const std::size_t end = text.find_first_of(blanks, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(blanks, end);
    }
    return words;
}

void refuseUtf16(std::string_view text) {
    using namespace std::string_view_literals;
    for (const std::string_view start : {"\xFF\xFE"sv, "\xFE\xFF"sv, "E\0N\0"sv, "\0E\0N"sv}) {
        if (text.starts_with(start)) {
            fail("the text is UTF-16; save it as UTF-8");
        }
    }
}

class EntityScanner {
public:
    explicit EntityScanner(std::string_view text) : text_(text) {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        place_ = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
        if (!atEnd() && text.substr(place_).starts_with("ENTITIES")) {
            skipTo(text.find_first_of("\r\n{/", place_));
        }
    }

    /// Skips white space and comments.
    bool atEnd() {
        skipTo(text_.find_first_not_of(blanks, place_));
        while (text_.substr(place_).starts_with("//")) {
            skipTo(text_.find_first_not_of(blanks, text_.find_first_of("\r\n", place_)));
        }
        return place_ == text_.size();
    }

    std::size_t place() const { return place_; }

    std::vector<PairSpans> pairs() {
        require('{');
        std::vector<PairSpans> read;
        while (!accept('}')) {
            const TextSpan key = quoted();
            read.push_back({key, quoted()});
        }
        return read;
    }

private:
    bool accept(char mark) {
        const bool found = !atEnd() && text_[place_] == mark;
        place_ += found ? 1 : 0;
        return found;
    }

    void skipTo(std::size_t place) { place_ = std::min(place, text_.size()); }

    void require(char mark) {
        if (!accept(mark)) {
            const std::string_view rest = text_.substr(place_, 24);
            fail("line {}: expected {} but found {}", 1 + std::ranges::count(text_.substr(0, place_), '\n'),
                 mark,
                 rest.empty() ? "the end of the text"
                              : printable(rest.substr(0, rest.find_first_of("\r\n"))));
        }
    }

    TextSpan quoted() {
        require('"');
        const std::size_t start = place_;
        skipTo(text_.find('"', start));
        const std::size_t end = place_;
        require('"');
        return {start, end};
    }

    std::string_view text_;
    std::size_t place_ = 0;
};

} // namespace

std::string_view Entity::value(std::string_view key) const {
    const auto found = std::ranges::find_if(pairs, [&](const auto& pair) { return pair.first == key; });
    return found == pairs.end() ? std::string_view() : found->second;
}

std::optional<Vector3> Entity::vector(std::string_view key) const {
    const std::vector<std::string_view> words = wordsOf(value(key), 4);
    if (words.size() != 3) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t axis) {
        return std::clamp(parseNumber(words[axis]).value_or(1e30), -1e30, 1e30);
    };
    const Vector3 read = Vector3d(number(0), number(1), number(2)).cast<float>();
    return isUsable(read) ? std::optional(read) : std::nullopt;
}

Affine Entity::placement() const {
    return placementAt(vector("origin").value_or(Vector3::Zero()),
                       vector("angles").value_or(Vector3::Zero()));
}

EntityText readEntities(ByteView bytes) {
    EntityText text;
    try {
        refuseUtf16(asText(bytes));
        for (EntityScanner scanner(textBeforeNul(bytes)); !scanner.atEnd();) {
            if (text.entities.size() == mostEntities) {
                fail("there are more than the limit of {}", mostEntities);
            }
            const std::size_t start = scanner.place();
            Entity entity;
            for (const PairSpans& pair : scanner.pairs()) {
                entity.pairs.emplace_back(pair.key.in(asText(bytes)), pair.value.in(asText(bytes)));
            }
            text.entities.push_back(std::move(entity));
            text.spans.push_back({start, scanner.place()});
        }
        if (asText(bytes).find('{', textBeforeNul(bytes).size()) != std::string_view::npos) {
            fail("there are entities after the NUL byte that ends the text; move the NUL to the end");
        }
    } catch (const Error& error) {
        text.fault = error.what();
    }
    return text;
}

std::vector<PairSpans> readPairSpans(std::string_view text) {
    return EntityScanner(text).pairs();
}

std::vector<std::string> readPartitionList(ByteView bytes) {
    constexpr std::size_t mostPartitions = 256;
    const std::vector<std::string_view> words = wordsOf(textBeforeNul(bytes), mostPartitions);
    return {words.begin(), words.end()};
}

bool isPartitionName(std::string_view word) {
    return word.size() <= 64 &&
           lowerCase(word).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

Affine placementAt(const Vector3& origin, const Vector3& angles) {
    Affine placement = Affine::Identity();
    placement.linear() = rotationFromDegrees({angles.z(), angles.x(), angles.y()}).cast<float>();
    placement.translation() = origin;
    return placement;
}

} // namespace trestle::titanfall
