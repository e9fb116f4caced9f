#include "formats/titanfall/derive/changes.h"

namespace trestle::titanfall {
namespace {

bool haveSameShape(const TriColl& first, const TriColl& second) {
    if (first.vertices != second.vertices || first.triangleCount() != second.triangleCount()) {
        return false;
    }
    for (std::size_t triangle = 0; triangle < first.triangleCount(); ++triangle) {
        if (first.word(triangle).corners() != second.word(triangle).corners()) {
            return false;
        }
    }
    return true;
}

} // namespace

Changes::Changes(const MapState& state)
    : keys(state.keys()), reshaped(state.headers().size()), newNumbers(state.opened().headers.size()) {
    for (std::uint32_t number = 0; number < keys.size() && keys[number] < newNumbers.size(); ++number) {
        newNumbers[keys[number]] = number;
    }
    for (const std::size_t key : state.editedKeys()) {
        const Header& header = state.header(key);
        const bool existed = key < newNumbers.size();
        reshaped[key] = existed != header.exists ||
                        (existed && !haveSameShape(header.data, state.opened().headers[key].data));
        anyReshaped = anyReshaped || reshaped[key];
        anyAddedOrDeleted = anyAddedOrDeleted || existed != header.exists;
    }
}

} // namespace trestle::titanfall
