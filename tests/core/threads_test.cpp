#include "core/base/lazy.h"
#include "core/base/orientation.h"
#include "core/base/parallel.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <QSemaphore>
#include <QThread>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <thread>

namespace trestle::test {

class ThreadsTest : public QObject {
    Q_OBJECT

    static std::size_t countNested(int depth) {
        std::atomic<std::size_t> sum = 0;
        parallelFor(6, [&](std::size_t /*index*/) { sum += depth == 1 ? 1 : countNested(depth - 1); });
        return sum;
    }

private slots:
    void loopsShareTheirThreads() {
        std::atomic<int> threads = 0;
        for (int loop = 0; loop < 100; ++loop) {
            parallelFor(4, [&](std::size_t /*index*/) {
                thread_local const int counted = ++threads;
                QThread::usleep(100 + counted);
            });
        }
        QVERIFY(threads <= QThread::idealThreadCount() + 1);
        QVERIFY(threads > 1 || QThread::idealThreadCount() == 1);
    }

    void loopsNest() { QCOMPARE(countNested(4), 6U * 6 * 6 * 6); }

    void theLowestIndexWinsThoughItFailsLast() {
        QCOMPARE(errorOf([] {
                     parallelFor(8, [](std::size_t index) {
                         QThread::msleep(index == 0 ? 30 : 0);
                         parallelFor(3, [&](std::size_t inner) { fail("{}.{}", index, inner); });
                     });
                 }),
                 "0.0");
    }

    void aForkedChildRunsLoops() {
        SKIP_ON_WINDOWS("it needs fork");
#ifndef _WIN32
        QCOMPARE(countNested(2), 36U);
        const pid_t child = fork();
        if (child == 0) {
            _exit(static_cast<int>(countNested(2)));
        }
        int status = 0;
        QCOMPARE(waitpid(child, &status, 0), child);
        QCOMPARE(WEXITSTATUS(status), 36);
#endif
    }

    void cancellingStopsALoopAndLeavesItsValueUnmade() {
        const Lazy<int> value;
        Progress progress;
        std::atomic<int> calls = 0;
        const auto make = [&] {
            parallelFor(10000, [&](std::size_t /*index*/) {
                progress.cancel();
                ++calls;
            });
            return 7;
        };
        {
            const WorkScope scope({.progress = &progress});
            QVERIFY_THROWS_EXCEPTION(Cancelled, value.get(make));
        }
        QVERIFY(calls <= QThread::idealThreadCount());
        QCOMPARE(value.get(make), 7);
    }

    void aWaitForAnotherThreadsValueCanEnd() {
        const Lazy<int> value;
        QSemaphore begun;
        QSemaphore mayEnd;
        std::jthread maker([&] {
            value.get([&] {
                begun.release();
                return mayEnd.tryAcquire(1, 20000) ? 7 : 0;
            });
        });
        begun.acquire();
        const auto ask = [&](WorkTerms terms) {
            const WorkScope scope(terms);
            return value.get([] { return 0; });
        };
        Progress cancelled;
        cancelled.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, ask({.progress = &cancelled}));
        QVERIFY_THROWS_EXCEPTION(NotReady, ask({.mayWait = false}));
        mayEnd.release();
        maker.join();
        QCOMPARE(ask({.mayWait = false}), 7);
    }

    void eachGamesDerivedDataSurvivesCancelling() {
        for (const char* sample : {courtSample, valleySample, "totem/LVL_1.DGC"}) {
            const auto edited = [&] {
                std::unique_ptr<Document> level = openSample(sample)->clone();
                level->apply(Transform{{level->objects(0).back()}, translationBy({1, 0, 0})});
                return level;
            };
            const std::unique_ptr<Document> level = edited();
            Progress progress;
            progress.cancel();
            {
                // The Progress that it is given is not the cancelled one.
                const WorkScope scope({.progress = &progress});
                QVERIFY_THROWS_EXCEPTION(Cancelled, level->problems(Progress::unwatched()));
            }
            QVERIFY2(savedBytes(*level) == savedBytes(*edited()), sample);
        }
    }
};

TRESTLE_SUITE(ThreadsTest)

} // namespace trestle::test

#include "threads_test.moc"
