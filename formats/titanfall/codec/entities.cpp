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

class EntityScanner {
public:
    explicit EntityScanner(std::string_view text) : text_(text) {
        if (text.starts_with("ENTITIES")) {
            place_ = std::min(text.find_first_of("\n{"), text.size());
        }
    }

    bool atEnd() {
        place_ = std::min(text_.find_first_not_of(blanks, place_), text_.size());
        return place_ == text_.size();
    }

    Entity entity() {
        require('{');
        Entity read;
        while (!accept('}')) {
            std::string key = quoted();
            read.pairs.emplace_back(std::move(key), quoted());
        }
        return read;
    }

private:
    bool accept(char mark) {
        const bool found = !atEnd() && text_[place_] == mark;
        place_ += found ? 1 : 0;
        return found;
    }

    void require(char mark) {
        if (!accept(mark)) {
            throw Error("entity text", place_, fmt::format("{} is expected", mark));
        }
    }

    std::string quoted() {
        require('"');
        const std::size_t start = place_;
        place_ = std::min(text_.find('"', start), text_.size());
        const std::size_t length = place_ - start;
        require('"');
        return std::string(text_.substr(start, length));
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
    constexpr std::size_t mostEntities = 1 << 17;
    EntityText text;
    try {
        for (EntityScanner scanner(textBeforeNul(bytes)); !scanner.atEnd();) {
            if (text.entities.size() == mostEntities) {
                fail("there are more than the limit of {}", mostEntities);
            }
            text.entities.push_back(scanner.entity());
        }
    } catch (const Error& error) {
        text.fault = error.what();
    }
    return text;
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
