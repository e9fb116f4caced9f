#include "core/base/text.h"
#include "core/io/file.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/robustness/mutation.h"

#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

// trestle-fuzz --target=NAME [--cpu-seconds=N] [--write-seeds=FOLDER] [libFuzzer's arguments]
// Without a target it lists them. Times are CPU times, so that a busy machine changes nothing.

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);
// NOLINTEND(readability-identifier-naming)

namespace trestle::test {
namespace {

constexpr int hangSeconds = 20;

FuzzTarget chosenTarget;
std::int64_t cpuBudget = INT64_MAX;

std::string optionIn(std::span<char*> arguments, std::string_view start) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(start)) {
            return std::string(argument.substr(start.size()));
        }
    }
    return {};
}

void abortAsHung(int /*signal*/) {
    constexpr std::string_view line = "broken promise: one input does not take long\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, line.data(), line.size());
    std::abort();
}

void startFuzzing(std::span<char*> arguments) {
    const std::vector<FuzzTarget> targets = allFuzzTargets();
    const std::string name = optionIn(arguments, "--target=");
    const auto found = std::ranges::find(targets, name, &FuzzTarget::name);
    if (found == targets.end()) {
        for (const FuzzTarget& target : targets) {
            fmt::print("{}\n", target.name);
        }
        std::exit(name.empty() ? 0 : 2);
    }
    chosenTarget = *found;
    if (const Path folder = toPath(optionIn(arguments, "--write-seeds=")); !folder.empty()) {
        for (const Bytes& seed : chosenTarget.seeds()) {
            File(folder / fmt::format("seed-{:08x}", checksum(seed)), File::Mode::Create).write(0, seed);
        }
        std::exit(0);
    }
    cpuBudget = parseInteger(optionIn(arguments, "--cpu-seconds=")).value_or(INT64_MAX);
    std::signal(SIGPROF, abortAsHung);
}

void runInput(ByteView input) {
    itimerval watch{.it_value = {.tv_sec = hangSeconds}};
    setitimer(ITIMER_PROF, &watch, nullptr);
    chosenTarget.run(input);
    watch = {};
    setitimer(ITIMER_PROF, &watch, nullptr);
    if (std::clock() / CLOCKS_PER_SEC >= cpuBudget) {
        // Asks libFuzzer to print its totals and end.
        std::raise(SIGUSR1);
    }
}

std::size_t mutateInput(std::span<std::uint8_t> room, std::size_t size, Dice dice) {
    if (chosenTarget.regions == nullptr && dice.oneIn(3)) {
        const std::string text = withNumberMutated(std::string(asText(room.first(size))), dice);
        if (text.size() <= room.size() && text != asText(room.first(size))) {
            std::ranges::copy(text, room.begin());
            return text.size();
        }
    }
    if (chosenTarget.regions == nullptr || size == 0 || dice.oneIn(32)) {
        return LLVMFuzzerMutate(room.data(), size, room.size());
    }
    std::vector<Region> regions;
    try {
        regions = chosenTarget.regions(room.first(size));
    } catch (const Error&) {
        // Then the input is one region.
    }
    std::erase_if(regions, [&](const Region& region) { return region.size == 0 || region.offset >= size; });
    regions.push_back({0, size});
    const Region region = dice.pick(regions);
    const auto bytes = room.subspan(region.offset, std::min(region.size, size - region.offset));
    if (dice.oneIn(6)) {
        LLVMFuzzerMutate(bytes.data(), bytes.size(), bytes.size());
        return size;
    }
    do {
        mutateField(bytes, region.order, dice);
    } while (dice.oneIn(3));
    return size;
}

} // namespace
} // namespace trestle::test

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    trestle::test::startFuzzing({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    trestle::test::runInput({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    return trestle::test::mutateInput({data, room}, size, trestle::test::Dice(seed));
}
// NOLINTEND(readability-identifier-naming)
