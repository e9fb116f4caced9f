#pragma once

#include "core/io/bytes.h"

#include <functional>
#include <vector>

namespace trestle::bench {

/// `folder` is scratch space, shared by all benchmarks of a run so that a large file is made once.
bool registerBenchmark(std::string name, std::function<void(const Path& folder)> run);

/// Writes the file unless an earlier benchmark has.
Path madeOnce(const Path& path, const std::function<Bytes()>& make);

/// The shortest of several runs, in seconds: the one least disturbed by other work.
double secondsOf(const std::function<void()>& work, int runs = 5);
/// The same for two pieces of work that take turns, so that a slow spell of the machine hits both.
std::pair<double, double> secondsInTurn(const std::function<void()>& first,
                                        const std::function<void()>& second, int runs);

/// Runs a program to its end and returns its peak resident memory in bytes. A name without a slash that
/// starts with "trestle" is looked for beside the benchmark.
double peakMemoryOf(const std::vector<std::string>& command);

void printFigure(std::string_view what, double figure, std::string_view unit);
/// Prints both figures and their ratio, and whether that is at most `target`.
void printRatio(std::string_view what, double figure, std::string_view baselineName, double baseline,
                std::string_view unit, double target);

} // namespace trestle::bench
