#pragma once

#include <memory>
#include <mutex>
#include <optional>

namespace trestle {

/// A value that is worked out once, by the first thread that asks. Copies share it until reset().
template <typename T>
class Lazy {
public:
    template <typename Make>
    const T& get(Make&& make) const {
        const std::lock_guard lock(cell_->mutex);
        if (!cell_->value) {
            cell_->value.emplace(make());
        }
        return *cell_->value;
    }

    void reset() { cell_ = std::make_shared<Cell>(); }

private:
    struct Cell {
        std::mutex mutex;
        std::optional<T> value;
    };

    std::shared_ptr<Cell> cell_ = std::make_shared<Cell>();
};

} // namespace trestle
