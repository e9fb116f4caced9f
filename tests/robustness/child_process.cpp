#include "tests/robustness/child_process.h"

#include "core/base/error.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace trestle::test {
namespace {

constexpr int refusedStatus = 42;

[[noreturn]] void beTheChild(const std::function<void()>& work) {
    try {
        work();
        _exit(0);
    } catch (const Error&) {
        _exit(refusedStatus);
    } catch (...) {
        _exit(1);
    }
}

} // namespace

ChildEnd runInChild(const std::function<void()>& work) {
    const pid_t child = fork();
    expect(child >= 0, "a process can be started");
    if (child == 0) {
        beTheChild(work);
    }
    int status = 0;
    rusage usage{};
    while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    ChildEnd end{.peakMegabytes = usage.ru_maxrss / 1024};
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        end.way = ChildEnd::Way::Killed;
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == refusedStatus) {
        end.way = ChildEnd::Way::Refused;
    } else if (WIFEXITED(status) && WEXITSTATUS(status) == 0) {
        end.way = ChildEnd::Way::Finished;
    }
    return end;
}

void killSelf() {
    std::raise(SIGKILL);
}

void limitFileSize(std::uint64_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{bytes, bytes};
    expect(setrlimit(RLIMIT_FSIZE, &limit) == 0, "a limit can be lowered");
}

void stopBeingRoot() {
    constexpr uid_t nobody = 65534;
    expect(geteuid() != 0 || setuid(nobody) == 0, "root can become another user");
}

} // namespace trestle::test
