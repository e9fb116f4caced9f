#pragma once

#include <QKeyEvent>
#include <QSet>

namespace trestle::ui {

/// A key that was down during a gesture belongs to it until it is released, so that its repeats run no
/// command.
class GestureKeys {
public:
    void press(const QKeyEvent& event) {
        // X11 repeats a key as a release and a press at one time, which Qt does not always notice.
        if (lastReleased_ == std::pair(codeOf(event), event.timestamp())) {
            claimed_.insert(codeOf(event));
        }
        down_.insert(codeOf(event));
    }

    void release(const QKeyEvent& event) {
        if (!event.isAutoRepeat()) {
            down_.remove(codeOf(event));
            if (claimed_.remove(codeOf(event)) && event.nativeScanCode() != 0) {
                lastReleased_ = {codeOf(event), event.timestamp()};
            }
        }
    }

    /// Gives the gesture every key that is down.
    void claim() { claimed_.unite(down_); }
    bool isClaimed(const QKeyEvent& event) const { return claimed_.contains(codeOf(event)); }

private:
    /// Shift changes what a key is called, but not its scan code.
    static qint64 codeOf(const QKeyEvent& event) {
        return event.nativeScanCode() != 0 ? -qint64{event.nativeScanCode()} : event.key();
    }

    QSet<qint64> down_;
    QSet<qint64> claimed_;
    /// Of a claimed key, with its time.
    std::pair<qint64, quint64> lastReleased_;
};

} // namespace trestle::ui
