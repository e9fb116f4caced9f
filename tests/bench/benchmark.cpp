#include "tests/bench/benchmark.h"

#include "core/base/text.h"
#include "core/io/safe_save.h"
#include "render/viewport.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>

#include <chrono>
#include <map>

namespace trestle::bench {
namespace {

auto& benchmarks() {
    static std::map<std::string, std::function<void(const Path&)>> registered;
    return registered;
}

} // namespace

bool registerBenchmark(std::string name, std::function<void(const Path&)> run) {
    return benchmarks().emplace(std::move(name), std::move(run)).second;
}

Path madeOnce(const Path& path, const std::function<Bytes()>& make) {
    if (!fileExists(path)) {
        writeFile(path, make());
    }
    return path;
}

double secondsOf(const std::function<void()>& work, int runs) {
    double best = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

std::pair<double, double> secondsInTurn(const std::function<void()>& first,
                                        const std::function<void()>& second, int runs) {
    std::pair best(secondsOf(first, 1), secondsOf(second, 1));
    for (int run = 1; run < runs; ++run) {
        best.first = std::min(best.first, secondsOf(first, 1));
        best.second = std::min(best.second, secondsOf(second, 1));
    }
    return best;
}

double peakMemoryOf(const std::vector<std::string>& command) {
    const QTemporaryDir folder;
    // A child's peak starts from its parent's size, so a small program has to be the parent.
    QStringList arguments{"--quiet", "--format=%M", "--output=" + folder.filePath("peak")};
    for (const std::string& word : command) {
        const bool ours = &word == &command.front() && word.starts_with("trestle");
        arguments << (ours ? QCoreApplication::applicationDirPath() + "/" : "") +
                         QString::fromStdString(word);
    }
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.start("time", arguments);
    if (!process.waitForFinished(-1) || process.exitCode() > 1) {
        fail("{} failed: {}", command.front(), process.readAllStandardError().toStdString());
    }
    return 1024 * parseNumber(asText(readFile(toPath(folder.filePath("peak").toStdString()), 100))).value();
}

void printFigure(std::string_view what, double figure, std::string_view unit) {
    fmt::print("  {:<58} {:>10.4g} {}\n", what, figure, unit);
    std::fflush(stdout);
}

void printRatio(std::string_view what, double figure, std::string_view baselineName, double baseline,
                std::string_view unit, double target) {
    printFigure(what, figure,
                fmt::format("{:<3} = {:.3g} x {} ({:.4g} {}); target {:g}: {}", unit, figure / baseline,
                            baselineName, baseline, unit, target,
                            figure / baseline <= target ? "met" : "MISSED"));
}

} // namespace trestle::bench

int main(int argc, char** argv) {
    const QTemporaryDir folder;
    qputenv("XDG_CONFIG_HOME", folder.filePath("config").toLocal8Bit());
    trestle::render::prepareGraphics();
    // A frame's time must not be the screen's.
    QSurfaceFormat unsynchronised = QSurfaceFormat::defaultFormat();
    unsynchronised.setSwapInterval(0);
    QSurfaceFormat::setDefaultFormat(unsynchronised);
    const QApplication application(argc, argv);
    const std::string wanted = QCoreApplication::arguments().value(1).toStdString();
    try {
        for (const auto& [name, run] : trestle::bench::benchmarks()) {
            if (name.find(wanted) != std::string::npos) {
                fmt::print("{}\n", name);
                run(trestle::toPath(folder.path().toStdString()));
            }
        }
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
