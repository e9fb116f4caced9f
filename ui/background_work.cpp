#include "ui/background_work.h"

#include "core/base/detail/work_scope.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QProgressBar>
#include <QThread>
#include <QTimer>

#include <condition_variable>

namespace trestle::ui {
namespace {

int runningJobs = 0;
std::mutex holdMutex;
std::condition_variable holdEnded;
std::chrono::steady_clock::time_point holdEnd;

void setHold(std::chrono::seconds length) {
    const std::lock_guard lock(holdMutex);
    holdEnd = std::chrono::steady_clock::now() + length;
    holdEnded.notify_all();
}

void waitWhileHeld() {
    std::unique_lock lock(holdMutex);
    while (std::chrono::steady_clock::now() < holdEnd) {
        holdEnded.wait_until(lock, std::chrono::steady_clock::time_point(holdEnd));
    }
}

/// Cancel, Esc and the close button only ask: the dialog stays until the work has stopped.
class WaitDialog : public FormDialog {
public:
    WaitDialog(QWidget* parent, const QString& title, Progress& progress)
        : FormDialog(parent, title, QDialogButtonBox::Cancel), progress_(progress) {
        auto* bar = described(new QProgressBar, title, title);
        bar->setMinimumWidth(340);
        form->addRow(plainLabel(title));
        form->addRow(bar);
        auto* poll = new QTimer(this);
        connect(poll, &QTimer::timeout, bar,
                [bar, &progress] { bar->setValue(qRound(100 * progress.fraction())); });
        poll->start(50);
    }

    void reject() override { progress_.cancel(); }

private:
    Progress& progress_;
};

} // namespace

bool runWithProgress(QWidget* parent, const QString& title, const std::function<void(Progress&)>& work) {
    Progress progress;
    std::exception_ptr failure;
    const std::unique_ptr<QThread> thread(QThread::create([&] {
        try {
            work(progress);
        } catch (...) {
            failure = std::current_exception();
        }
    }));
    thread->start();
    // Short work needs no dialog, and is over before a still window is noticed.
    if (!thread->wait(200)) {
        WaitDialog dialog(parent, title, progress);
        QTimer watch;
        QObject::connect(&watch, &QTimer::timeout, &dialog, [&] {
            if (thread->isFinished()) {
                dialog.accept();
            }
        });
        watch.start(10);
        dialog.exec();
        thread->wait();
    }
    try {
        if (failure) {
            std::rethrow_exception(failure);
        }
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

LatestJob::LatestJob() {
    thread_.setMaxThreadCount(1);
}

LatestJob::~LatestJob() {
    cancel();
    releaseAll();
    thread_.waitForDone();
}

void LatestJob::start(Work work) {
    cancel();
    current_ = std::make_shared<Progress>();
    ++runningJobs;
    thread_.start([this, work = std::move(work), progress = current_] {
        waitWhileHeld();
        std::function<void()> finish;
        try {
            const WorkScope scope({.progress = progress.get()});
            cancellationPoint();
            finish = work(*progress);
        } catch (const std::exception& error) {
            finish = [this, line = qtText(error.what())] { onFailure(line); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, progress, finish] {
                if (progress == current_) {
                    cancel();
                    finish();
                }
            },
            Qt::QueuedConnection);
    });
}

void LatestJob::cancel() {
    thread_.clear();
    if (current_) {
        current_->cancel();
        current_.reset();
        --runningJobs;
    }
}

void LatestJob::holdAll() {
    setHold(std::chrono::seconds(1));
}

void LatestJob::releaseAll() {
    setHold({});
}

bool LatestJob::allIdle() {
    return runningJobs == 0;
}

} // namespace trestle::ui
