#include "formats/titanfall/assets/vmt.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>

namespace trestle::titanfall {
namespace {

struct VmtToken {
    enum class Sort { Word, Bracketed, Open, Close };

    Sort sort = Sort::Word;
    std::string_view text = {};
};

class VmtScanner {
public:
    explicit VmtScanner(std::string_view text)
        : text_(text), place_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    VmtToken next() {
        skipBlanks();
        if (place_ == text_.size()) {
            failHere("the text ends before the material's closing brace");
        }
        const char first = text_[place_];
        if (first == '{' || first == '}') {
            ++place_;
            return {first == '{' ? VmtToken::Sort::Open : VmtToken::Sort::Close};
        }
        if (first == '"') {
            ++place_;
            const std::string_view word = takeUntil("\"");
            if (place_ == text_.size()) {
                place_ -= word.size();
                failHere("a quote is not closed");
            }
            ++place_;
            return {VmtToken::Sort::Word, word};
        }
        if (first == '[') {
            const std::string_view inner = takeUntil("]\r\n");
            place_ = std::min(place_ + 1, text_.size());
            return {VmtToken::Sort::Bracketed, inner};
        }
        return {VmtToken::Sort::Word, takeUntil(" \t\r\n\"{}")};
    }

    [[noreturn]] void failHere(std::string cause) const {
        throw Error(fmt::format("line {}", 1 + std::ranges::count(text_.substr(0, place_), '\n')), {},
                    std::move(cause));
    }

private:
    std::string_view takeUntil(std::string_view ends) {
        const std::size_t first = place_;
        place_ = std::min(text_.find_first_of(ends, first), text_.size());
        return text_.substr(first, place_ - first);
    }

    void skipBlanks() {
        for (;; takeUntil("\r\n")) {
            place_ = std::min(text_.find_first_not_of(" \t\r\n", place_), text_.size());
            if (!text_.substr(place_).starts_with("//")) {
                return;
            }
        }
    }

    std::string_view text_;
    std::size_t place_;
};

} // namespace

MaterialText readVmt(std::string_view text) {
    using enum VmtToken::Sort;
    VmtScanner scanner(text);
    const VmtToken shader = scanner.next();
    if (shader.sort != Word || scanner.next().sort != Open) {
        scanner.failHere("it is not a material: it does not start with a shader's name and a brace");
    }
    const bool isPatch = lowerCase(shader.text) == "patch";
    MaterialText material;
    // Other blocks hold proxies, and the settings for other hardware.
    bool isInChanges = false;
    std::optional<std::string> key;
    for (int depth = 1; depth > 0;) {
        const VmtToken token = scanner.next();
        if (token.sort == Open || token.sort == Close) {
            isInChanges = depth == 1 ? isPatch && (key == "insert" || key == "replace") : isInChanges;
            depth += token.sort == Open ? 1 : -1;
            key.reset();
        } else if (!key) {
            // In a key's place, brackets hold the condition of the pair before.
            key = token.sort == Word ? std::optional(lowerCase(token.text)) : std::nullopt;
        } else {
            if (isPatch && depth == 1 && *key == "include") {
                material.include = token.text;
            } else if (isPatch ? depth == 2 && isInChanges : depth == 1) {
                material.values.try_emplace(*key, token.text);
            }
            key.reset();
        }
    }
    if (isPatch && material.include.empty()) {
        scanner.failHere("the patch has no include");
    }
    return material;
}

} // namespace trestle::titanfall
