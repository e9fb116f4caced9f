#pragma once

#include "core/base/detail/work_scope.h"

#include <array>
#include <memory>
#include <mutex>

namespace trestle::titanfall {

/// Like Lazy, for a value too large to keep with every step of an undo history: among all copies, only
/// the values that were made last stay in memory, and an older one is made again if it is asked for.
template <typename T>
class RecentLazy {
public:
    using Pointer = std::shared_ptr<const T>;

    template <typename Make>
    Pointer get(Make&& make) const {
        const auto lock = lockDerived(cell_->mutex);
        Pointer value = cell_->value.lock();
        if (!value) {
            beginDeriving();
            value = make();
            cell_->value = value;
            const std::lock_guard recentLock(recent_->mutex);
            recent_->values.at(recent_->made++ % recent_->values.size()) = value;
        }
        return value;
    }

    void reset() { cell_ = std::make_shared<Cell>(); }

private:
    struct Cell {
        std::timed_mutex mutex;
        std::weak_ptr<const T> value;
    };

    struct Recent {
        std::mutex mutex;
        std::array<Pointer, 3> values;
        std::size_t made = 0;
    };

    std::shared_ptr<Cell> cell_ = std::make_shared<Cell>();
    std::shared_ptr<Recent> recent_ = std::make_shared<Recent>();
};

} // namespace trestle::titanfall
