#pragma once

#include "core/base/error.h"
#include "core/document/inspection.h"

namespace trestle::ratchet {

/// Runs `work`. If it meets bad data, adds a problem about `what` and returns false.
template <typename Work>
bool attempt(std::vector<Problem>& problems, const char* rule, std::string_view what, Work&& work,
             Handle object = {}) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        problems.push_back(
            {.object = object,
             .rule = rule,
             .message = fmt::format("Cannot read {}, so it is saved unchanged: {}", what, error.what())});
        return false;
    }
}

} // namespace trestle::ratchet
