#pragma once

#include "core/base/progress.h"

#include <QThreadPool>

#include <functional>
#include <memory>

namespace trestle::ui {

/// Runs work on another thread and waits for it with the window alive; if it lasts, a dialog shows its
/// progress and Cancel. False if it was cancelled. What the work throws is thrown here.
bool runWithProgress(QWidget* parent, const QString& title, const std::function<void(Progress&)>& work);

/// Work that is redone as the level changes, of which only the latest result matters.
class LatestJob : public QObject {
public:
    /// Runs on another thread, and returns what to do with its result on this one.
    using Work = std::function<std::function<void()>(Progress&)>;

    LatestJob();
    ~LatestJob() override;

    /// Cancels any earlier work, with the data that it is deriving. The work must change nothing.
    void start(Work work);
    void cancel();
    /// Whether every job of the program has delivered its result.
    static bool allIdle();
    /// Work that starts meanwhile waits, for a second at most, so that a level's first frame has every core.
    static void holdAll();
    static void releaseAll();

    /// Gets the line of an error that the work throws.
    std::function<void(const QString&)> onFailure;

private:
    QThreadPool thread_;
    std::shared_ptr<Progress> current_;
};

} // namespace trestle::ui
