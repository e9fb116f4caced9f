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
    /// Called by the work wherever it can still stop without a trace; throws Cancelled if it is to.
    void report(double fraction) {
        fraction_ = fraction;
        if (cancelled_) {
            throw Cancelled();
        }
    }

    double fraction() const { return fraction_; }
    void cancel() { cancelled_ = true; }
    bool isCancelled() const { return cancelled_; }

    /// For work that nobody watches.
    static Progress& unwatched() {
        thread_local Progress progress;
        return progress;
    }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace trestle
