#include "formats/ratchet/check/verify_disc.h"

#include "core/base/parallel.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/codec/identify.h"

namespace trestle::ratchet {
namespace {

void addLevel(Verification& whole, const Verification& level, int number) {
    for (const Field& total : level.totals) {
        const auto sum = std::ranges::find(whole.totals, total.name, &Field::name);
        if (sum == whole.totals.end()) {
            whole.totals.push_back(total);
        } else {
            sum->value = sum->value.as<std::int64_t>() + total.value.as<std::int64_t>();
        }
    }
    for (const auto lines : {&Verification::disagreements, &Verification::notes}) {
        for (const std::string& line : level.*lines) {
            (whole.*lines).push_back(fmt::format("level {}: {}", number, line));
        }
    }
}

} // namespace

Verification verifyDisc(const Format& format, const File& disc, Progress& progress) {
    constexpr std::size_t levelsInMemory = 2;
    constexpr std::size_t retailLevelCount = 19;
    const std::vector<Container::Level> levels = format.container(disc).value_or(Container()).levels;
    std::vector<Verification> results(levels.size());
    std::atomic<std::size_t> next = 0;
    parallelFor(levelsInMemory, [&](std::size_t /*worker*/) {
        for (std::size_t place = next++; place < levels.size(); place = next++) {
            progress.report(static_cast<double>(place) / static_cast<double>(levels.size()));
            try {
                results[place] = format.verify(disc, levels[place].number, Progress::unwatched());
            } catch (const Error& error) {
                results[place].disagreements.push_back(error.cause());
            }
        }
    });
    const DiscContents contents = readDiscContents(disc);
    const Release release = releaseOfDisc(disc, contents.game());
    Verification whole{
        .totals = {{"levels", levels.size()}},
        .notes = {fmt::format("A disc of {}, {}", release.title,
                              release.region.empty() ? "of an unknown release" : release.region)}};
    for (const Error& damage : contents.damage) {
        whole.disagreements.push_back("table of contents: " + damage.cause());
    }
    for (std::size_t place = 0; place < levels.size(); ++place) {
        addLevel(whole, results[place], levels[place].number);
    }
    if (release.code == "rac1" && release.region == "NTSC-U" && levels.size() == retailLevelCount) {
        compareWithPublishedTotals(whole);
    } else if (release.code == "rac1") {
        whole.notes.emplace_back("Published totals exist only for the NTSC-U disc with all 19 levels");
    }
    return whole;
}

void compareWithPublishedTotals(Verification& verification) {
    using Total = std::pair<const char*, std::int64_t>;
    for (const auto& [name, published] :
         {Total{"classes", 1'804}, {"packets", 42'725}, {"triangles", 1'662'131}, {"instances", 44'712}}) {
        const Value* found = findField(verification.totals, name);
        const std::int64_t ours = found != nullptr ? found->as<std::int64_t>() : 0;
        if (ours == published) {
            verification.notes.push_back(fmt::format("The {} {} agree with the published total", ours, name));
        } else {
            verification.disagreements.push_back(
                fmt::format("the disc has {} {}, and the published total for an unedited one is {}", ours,
                            name, published));
        }
    }
}

} // namespace trestle::ratchet
