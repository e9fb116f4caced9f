#include "core/base/parallel.h"

#include "core/base/detail/work_scope.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <algorithm>
#include <condition_variable>
#include <memory>
#include <utility>

namespace trestle {
namespace {

/// Null in the child of a fork(), which has the pool's records but not its threads.
QThreadPool* sharedPool() {
    static const qint64 owner = QCoreApplication::applicationPid();
    // Never destroyed: a child's exit() would wait for those threads.
    static QThreadPool* const pool = [] {
        auto* made = new QThreadPool;
        made->setExpiryTimeout(-1);
        return made;
    }();
    return owner == QCoreApplication::applicationPid() ? pool : nullptr;
}

/// The caller works too, and waits only for helpers that have begun. So a busy pool delays no loop, and
/// nested loops cannot deadlock. A helper that begins after the loop has ended does nothing.
class ParallelLoop {
public:
    ParallelLoop(std::size_t count, const std::function<void(std::size_t)>& work)
        : count_(count), work_(work), failedIndex_(count) {}

    void help() {
        std::unique_lock lock(mutex_);
        if (next_ >= count_) {
            return;
        }
        ++helping_;
        lock.unlock();
        drain();
        lock.lock();
        --helping_;
        helperLeft_.notify_one();
    }

    void run() {
        drain();
        std::unique_lock lock(mutex_);
        helperLeft_.wait(lock, [this] { return helping_ == 0; });
        if (failure_) {
            std::rethrow_exception(std::exchange(failure_, nullptr));
        }
    }

private:
    void drain() {
        const WorkScope scope(terms_);
        for (std::size_t index = next_++; index < count_; index = next_++) {
            try {
                cancellationPoint();
                work_(index);
            } catch (...) {
                next_ = count_;
                const std::lock_guard lock(mutex_);
                if (index < failedIndex_) {
                    failedIndex_ = index;
                    failure_ = std::current_exception();
                }
            }
        }
    }

    std::size_t count_;
    const std::function<void(std::size_t)>& work_;
    WorkTerms terms_ = WorkScope::current();
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
    std::condition_variable helperLeft_;
    int helping_ = 0;
    std::size_t failedIndex_;
    std::exception_ptr failure_;
};

} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work) {
    const auto loop = std::make_shared<ParallelLoop>(count, work);
    if (QThreadPool* pool = count > 1 ? sharedPool() : nullptr) {
        const std::size_t threads = std::min<std::size_t>(pool->maxThreadCount(), count);
        for (std::size_t helper = 1; helper < threads; ++helper) {
            pool->start([loop] { loop->help(); });
        }
    }
    loop->run();
}

} // namespace trestle
