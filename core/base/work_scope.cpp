#include "core/base/detail/work_scope.h"

#include <utility>

namespace trestle {
namespace {

thread_local WorkTerms threadTerms;

} // namespace

WorkScope::WorkScope(WorkTerms terms) : outer_(std::exchange(threadTerms, terms)) {}

WorkScope::~WorkScope() {
    threadTerms = outer_;
}

WorkTerms WorkScope::current() {
    return threadTerms;
}

void cancellationPoint() {
    if (threadTerms.progress != nullptr && threadTerms.progress->isCancelled()) {
        throw Cancelled();
    }
}

void beginDeriving() {
    if (!threadTerms.mayWait) {
        throw NotReady();
    }
    cancellationPoint();
}

std::unique_lock<std::timed_mutex> lockDerived(std::timed_mutex& mutex) {
    std::unique_lock lock(mutex, std::try_to_lock);
    // The first wait outlasts a thread that only reads the value.
    while (!lock && !lock.try_lock_for(std::chrono::milliseconds(5))) {
        beginDeriving();
    }
    return lock;
}

} // namespace trestle
