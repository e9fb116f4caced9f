#pragma once

#include "core/base/detail/work_scope.h"

#include <memory>
#include <mutex>
#include <optional>

namespace trestle {

/// A value that is worked out once, by the first thread that asks. Copies share it until reset().
/// If making it throws, as it may within a WorkScope, the next to ask starts again.
template <typename T>
class Lazy {
public:
    template <typename Make>
    const T& get(Make&& make) const {
        const auto lock = lockDerived(cell_->mutex);
        if (!cell_->value) {
            beginDeriving();
            cell_->value.emplace(make());
        }
        return *cell_->value;
    }

    void reset() { cell_ = std::make_shared<Cell>(); }

private:
    struct Cell {
        std::timed_mutex mutex;
        std::optional<T> value;
    };

    std::shared_ptr<Cell> cell_ = std::make_shared<Cell>();
};

} // namespace trestle
