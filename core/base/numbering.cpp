#include "core/base/numbering.h"

#include <numeric>

namespace trestle {

Places::Places(const Numbers& list, std::size_t count) : starts_(count + 1), places_(list.size()) {
    for (const std::uint32_t number : list) {
        ++starts_[number];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t place = list.size(); place-- > 0;) {
        places_[--starts_[list[place]]] = place;
    }
}

} // namespace trestle
