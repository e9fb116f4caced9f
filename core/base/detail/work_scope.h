#pragma once

#include "core/base/progress.h"

#include <mutex>

// Derived data is asked for through functions that take no Progress, so the thread says who is asking.
namespace trestle {

/// Thrown in place of deriving data, or of waiting for it, on a thread that must not wait.
struct NotReady : std::exception {
    const char* what() const noexcept override { return "not ready"; }
};

struct WorkTerms {
    /// Cancelling it stops the work at its next cancellationPoint().
    const Progress* progress = nullptr;
    bool mayWait = true;
};

/// Sets this thread's terms while it lives; parallelFor() hands them on. Only for work that changes
/// nothing, as any Lazy or parallelFor() may then throw Cancelled or NotReady.
class WorkScope {
public:
    explicit WorkScope(WorkTerms terms);
    ~WorkScope();
    WorkScope(const WorkScope&) = delete;
    WorkScope& operator=(const WorkScope&) = delete;

    static WorkTerms current();

private:
    WorkTerms outer_;
};

/// Throws Cancelled if this thread's work is no longer wanted.
void cancellationPoint();

/// Call before making a cached value. Throws Cancelled or NotReady.
void beginDeriving();

/// Locks the cache of a value that another thread may be making. Throws Cancelled or NotReady.
std::unique_lock<std::timed_mutex> lockDerived(std::timed_mutex& mutex);

} // namespace trestle
