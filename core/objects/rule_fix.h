#pragma once

#include "core/base/error.h"
#include "core/scene/handle.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace trestle {

/// The fix for the problems of one rule. It does nothing if the problem has gone meanwhile.
template <typename Level>
struct RuleFix {
    std::string_view rule;
    std::function<void(Level, Handle)> apply;
    /// Of the objects that it fixes; not set if it fixes the whole level.
    std::optional<std::uint32_t> kind;
};

/// Throws an Error if the rule has no fix for that object.
template <typename Level>
void applyRuleFix(const std::vector<RuleFix<Level>>& fixes, std::type_identity_t<Level> level,
                  std::string_view rule, Handle object) {
    for (const RuleFix<Level>& fix : fixes) {
        if (fix.rule == rule && fix.kind.value_or(object.kind) == object.kind) {
            return fix.apply(level, object);
        }
    }
    if (std::ranges::count(fixes, rule, &RuleFix<Level>::rule) > 0) {
        fail("the fix for \"{}\" needs the object that has the problem", rule);
    }
    fail("there is no fix for \"{}\"", rule);
}

} // namespace trestle
