#include "formats/titanfall/derive/compile.h"

namespace trestle::titanfall {

std::shared_ptr<const Collision> compile(const MapState& state) {
    if (state.editedKeys().empty()) {
        return state.opened().collision;
    }
    Lumps lumps = state.opened().lumps();
    TriCollTable table{state.opened().collision->table.bevelWidth};
    for (const std::uint32_t key : state.keys()) {
        table.headers.push_back(state.header(key).data);
    }
    writeTriColl(lumps, std::move(table), false);
    return std::make_shared<const Collision>(std::move(lumps));
}

} // namespace trestle::titanfall
