#pragma once

#include <QKeyEvent>
#include <QSet>

namespace trestle::ui {

/// A key that was down during a gesture belongs to it until it is released, so that its repeats run no
/// command.
class GestureKeys {
public:
    void press(const QKeyEvent& event) { down_.insert(codeOf(event)); }

    void release(const QKeyEvent& event) {
        if (!event.isAutoRepeat()) {
            down_.remove(codeOf(event));
            claimed_.remove(codeOf(event));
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
};

} // namespace trestle::ui
