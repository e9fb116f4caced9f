#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/text.h"
#include "core/document/property_value.h"
#include "core/editing/diff.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"

#include <numeric>
#include <set>

namespace trestle::cli {
namespace {

/// Gathers the differences of one level or of several, so that nothing is printed unless all can be read.
class DifferenceReport {
public:
    void addLevels(const Document& older, const Document& newer, std::optional<int> level) {
        for (const Difference& difference : differencesBetween(older, newer)) {
            Record properties;
            std::string lines;
            for (const auto& [name, before, after] : difference.values) {
                properties.push_back({name, Record{{"from", before}, {"to", after}}});
                lines += fmt::format("  {}: {}\n", name, describeChange(newer, before, after));
            }
            if (difference.type != Change::Type::Changed) {
                const Document& home = difference.newer ? newer : older;
                properties =
                    withoutLinks(
                        home,
                        describeObject(home, difference.newer ? difference.newer : difference.older, false))
                        .as<Record>();
                // The ID.
                properties.erase(properties.begin());
            }
            add(difference.type, difference.id, std::move(properties), level);
            text_ += lines;
        }
    }

    void add(Change::Type type, const std::string& id, Record properties, std::optional<int> level) {
        const char* change = std::array{"added", "removed", "changed"}[static_cast<int>(type)];
        Record row{{"id", id}, {"change", change}, {"properties", std::move(properties)}};
        if (level) {
            row.push_back({"level", *level});
            text_ += fmt::format("level {}: ", *level);
        }
        rows_.emplace_back(std::move(row));
        text_ += fmt::format("{} {}\n", change, printable(id));
    }

    ExitStatus finish(bool json) const {
        json ? printJson(nullptr, rows_) : print("{}{}\n", text_, counted(rows_.size(), "difference"));
        return rows_.empty() ? Done : Found;
    }

private:
    static std::string describeChange(const Document& document, const Value& before, const Value& after) {
        const auto* first = before.getIf<Colors>();
        const auto* second = after.getIf<Colors>();
        if (first == nullptr || second == nullptr || first->size() != second->size()) {
            return valueText(document, before) + " -> " + valueText(document, after);
        }
        const int differing = std::inner_product(first->begin(), first->end(), second->begin(), 0,
                                                 std::plus(), std::not_equal_to());
        return fmt::format("{} of {} colours", differing, first->size());
    }

    List rows_;
    std::string text_;
};

std::set<int> levelNumbers(const Container& container) {
    std::set<int> numbers;
    for (const Container::Level& level : container.levels) {
        numbers.insert(level.number);
    }
    return numbers;
}

ExitStatus finishPatch(const Invocation& call, const exchange::PatchResult& result, const std::string& line) {
    if (call.json) {
        printJson(nullptr, Record{{"output", call.output},
                                  {"patch_bytes", result.patchSize},
                                  {"modified_bytes", result.modifiedSize},
                                  {"source_crc32", fmt::format("{:08X}", result.sourceChecksum)},
                                  {"warnings", List(result.warnings.begin(), result.warnings.end())}});
    } else {
        print("Wrote {}: {}\n", printable(call.output), line);
        printReport(reportOfWarnings(result.warnings));
    }
    return Done;
}

} // namespace

ExitStatus runDiff(const Invocation& call) {
    Invocation older = call;
    Invocation newer = call;
    const bool hasEntries = call.entry && allFormats().entries(toPath(call.source));
    newer.file = hasEntries ? toText(allFormats().chooseEntry(toPath(call.source), call.entry)) : call.source;
    DifferenceReport report;
    const auto compare = [&] {
        const Snapshot before = older.open();
        const Snapshot after = namingFile(toPath(newer.file), [&] { return newer.open(); });
        report.addLevels(*before, *after, call.level ? std::nullopt : older.level);
    };
    const std::optional<Container> olderDisc = allFormats().container(toPath(older.file));
    const std::optional<Container> newerDisc = allFormats().container(toPath(newer.file));
    if (call.level || !olderDisc || !newerDisc) {
        compare();
        return report.finish(call.json);
    }
    const std::set<int> was = levelNumbers(*olderDisc);
    const std::set<int> is = levelNumbers(*newerDisc);
    std::set<int> all = was;
    all.insert(is.begin(), is.end());
    for (const int level : all) {
        older.level = newer.level = level;
        if (was.contains(level) && is.contains(level)) {
            compare();
        } else {
            report.add(is.contains(level) ? Change::Type::Added : Change::Type::Removed,
                       fmt::format("level/{}", level), {}, level);
        }
    }
    return report.finish(call.json);
}

ExitStatus runPatchCreate(const Invocation& call) {
    const exchange::PatchResult result = exchange::createPatch(
        allFormats(), toPath(call.file), toPath(call.source), toPath(call.output), Progress::unwatched());
    return finishPatch(
        call, result,
        fmt::format("{} patch of {}, for the file whose CRC-32 is {:08X}",
                    std::ranges::count(exchange::vcdiffExtensions(), extensionOf(toPath(call.output))) > 0
                        ? "an xdelta"
                        : "a BPS",
                    counted(result.patchSize, "byte"), result.sourceChecksum));
}

ExitStatus runPatchApply(const Invocation& call) {
    const exchange::PatchResult result = exchange::applyPatch(
        allFormats(), toPath(call.file), toPath(call.source), toPath(call.output), Progress::unwatched());
    return finishPatch(call, result, counted(result.modifiedSize, "byte"));
}

} // namespace trestle::cli
