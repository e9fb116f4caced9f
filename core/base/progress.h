#pragma once

#include <atomic>
#include <exception>

namespace trestle {

struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// The link between long work and whoever waits for it on another thread.
class Progress {
public:
    Progress() = default;
    /// For the stretch of `whole` from `start` that takes `share` of it.
    Progress(Progress& whole, double start, double share) : whole_(&whole), start_(start), share_(share) {}

    /// Called by the work wherever it can still stop without a trace; throws Cancelled if it is to.
    void report(double fraction) {
        fraction_ = fraction;
        if (whole_ != nullptr) {
            whole_->report(start_ + share_ * fraction);
        }
        if (cancelled_) {
            throw Cancelled();
        }
    }

    double fraction() const { return fraction_; }
    void cancel() { cancelled_ = true; }
    bool isCancelled() const { return cancelled_ || (whole_ != nullptr && whole_->isCancelled()); }

    /// For work that nobody watches.
    static Progress& unwatched() {
        thread_local Progress progress;
        return progress;
    }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
    Progress* whole_ = nullptr;
    double start_ = 0;
    double share_ = 1;
};

} // namespace trestle
