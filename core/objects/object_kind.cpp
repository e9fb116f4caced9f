#include "core/objects/object_kind.h"

#include "core/base/text.h"

#include <utility>

namespace trestle {

KeyScheme countedKeys(const std::function<std::size_t(AnyLevel)>& count,
                      const std::function<bool(AnyLevel, std::uint32_t)>& has) {
    return {.all =
                [=](AnyLevel level) {
                    Keys keys;
                    for (std::uint32_t key = 0, end = count(level); key < end; ++key) {
                        if (!has || has(level, key)) {
                            keys.push_back(key);
                        }
                    }
                    return keys;
                },
            .has = [=](AnyLevel level,
                       std::uint32_t key) { return key < count(level) && (!has || has(level, key)); }};
}

std::optional<std::uint32_t> parseNumberBelow(std::string_view text, std::size_t count) {
    const std::int64_t number = parseInteger(text).value_or(-1);
    return number >= 0 && std::cmp_less(number, count) ? std::optional<std::uint32_t>(number) : std::nullopt;
}

KindList::KindList(std::vector<ObjectKind> list) : kinds(std::move(list)) {
    for (std::uint32_t index = 0; index < kinds.size(); ++index) {
        const ObjectKind& kind = kinds[index];
        Kind& description = descriptions.emplace_back(kind.description);
        description.transformable = kind.transform || kind.transformedWith;
        description.copyable = static_cast<bool>(kind.duplicate);
        description.deletable = (kind.remove || kind.removedWith) && !kind.duplicate;
        description.hasInnerTree = kind.innerParts && !description.ownerKind;
        description.takesParts = kind.place && std::ranges::any_of(kinds, [index](const ObjectKind& part) {
                                     return part.description.ownerKind == index;
                                 });
        expect(!kind.duplicate || (kind.pack && kind.insert && kind.remove),
               "what can be duplicated can be copied, pasted and deleted");
        for (const RuleFix<LevelToChange>& fix : kind.fixes) {
            fixes.push_back({fix.rule, fix.apply, index});
        }
    }
}

} // namespace trestle
