#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/parallel_rows.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/fixes.h"
#include "core/editing/query.h"
#include "formats/all_formats.h"
#include "formats/exchange/csv.h"

namespace trestle::cli {
namespace {

List levelList(const Container& container) {
    List levels;
    for (const Container::Level& level : container.levels) {
        levels.emplace_back(Record{{"number", level.number}, {"name", level.name}});
    }
    return levels;
}

void printContainer(const Invocation& call, const Container& container) {
    if (call.json) {
        printJson(nullptr, Record{{"format", container.format},
                                  {"title", container.title},
                                  {"counts", Record{{"level", container.levels.size()}}},
                                  {"bounds", {}},
                                  {"levels", levelList(container)}});
        return;
    }
    print("{}, {}; choose one with --level\n", printable(container.title),
          counted(container.levels.size(), "level"));
    for (const Container::Level& level : container.levels) {
        print("{:4}  {}\n", level.number, printable(level.name));
    }
}

void printEntries(const Invocation& call, const std::vector<Path>& entries) {
    List rows;
    std::string text;
    for (const Path& entry : entries) {
        rows.emplace_back(Record{{"name", toText(entry.stem())}, {"path", toText(entry)}});
        text += "  " + printable(toText(entry.stem())) + "\n";
    }
    if (call.json) {
        printJson(nullptr, Record{{"format", "archive"},
                                  {"title", "Archive"},
                                  {"counts", Record{{"level", entries.size()}}},
                                  {"bounds", {}},
                                  {"entries", rows}});
    } else {
        print("{}; {}\n{}", counted(entries.size(), "level"),
              entries.empty() ? "trestle-cli files lists what it has" : "choose one with --entry", text);
    }
}

void printFields(const Invocation& call, const Document& document, const Record& record) {
    call.json ? printJson(&document, record) : printRecord(document, record);
}

const char* severityName(const Problem& problem) {
    return problem.severity == Problem::Severity::Error ? "error" : "warning";
}

/// Gathers the problems of one level or of several, so that nothing is printed unless all can be read.
class ProblemReport {
public:
    void add(const Document& document, const std::vector<Problem>& problems, const std::optional<int>& level,
             const std::string& entry = {}) {
        for (const Problem& problem : problems) {
            const std::string id = idOf(document, problem.object);
            Record row{{"severity", severityName(problem)},
                       {"id", id},
                       {"rule", problem.rule},
                       {"message", problem.message},
                       {"fix", problem.fix.empty() ? Value() : problem.fix}};
            if (level) {
                row.push_back({"level", *level});
                text_ += fmt::format("level {}: ", *level);
            }
            if (!entry.empty()) {
                row.push_back({"entry", entry});
                text_ += printable(entry) + ": ";
            }
            rows_.emplace_back(std::move(row));
            text_ += printable(fmt::format("{}: {}{}: {}{}", severityName(problem),
                                           id.empty() ? "" : id + ": ", problem.rule, problem.message,
                                           problem.fix.empty() ? "" : " [--fix: " + problem.fix + "]")) +
                     "\n";
            errors_ += problem.severity == Problem::Severity::Error ? 1 : 0;
        }
    }

    ExitStatus finish(bool json) const {
        if (json) {
            printJson(nullptr, rows_);
        } else {
            print("{}{}, {}\n", text_, counted(errors_, "error"), counted(rows_.size() - errors_, "warning"));
        }
        return errors_ > 0 ? Found : Done;
    }

private:
    List rows_;
    std::string text_;
    std::size_t errors_ = 0;
};

/// Empty unless they were asked for.
std::vector<Problem> holesOf(const Invocation& call, const Document& document) {
    if (call.holes && !document.canFindHoles()) {
        fail("--holes does not apply here: it searches the TriColl of a Titanfall map");
    }
    return call.holes ? document.holes(Progress::unwatched()) : std::vector<Problem>();
}

Record traceFields(const Document& document, const Trace& trace) {
    List steps;
    for (const Trace::Step& step : trace.steps) {
        steps.emplace_back(step.object ? Record{{"id", step.object}, {"text", step.text}}
                                       : Record{{"text", step.text}});
    }
    const Trace::Hit& hit = *trace.hit;
    Record fields{{"id", hit.object},
                  {"triangle", hit.face ? Value(hit.face.part) : Value()},
                  {"distance", hit.distance},
                  {"point", hit.point},
                  {"normal", hit.normal},
                  {"face", hit.face ? Value(idOf(document, hit.face)) : Value()},
                  {"found_by_game", trace.hole.empty()},
                  {"hole", trace.hole.empty() ? Value() : trace.hole},
                  {"path", std::move(steps)}};
    if (!trace.note.empty()) {
        fields.insert(fields.end() - 1, {"note", trace.note});
    }
    return fields;
}

} // namespace

ExitStatus runInfo(const Invocation& call) {
    const std::optional<std::vector<Path>> entries = allFormats().entries(toPath(call.file));
    if (entries && entries->size() != 1) {
        printEntries(call, *entries);
        return Done;
    }
    const std::optional<Container> container =
        entries ? std::nullopt : allFormats().container(toPath(call.file));
    if (container && !call.level) {
        printContainer(call, *container);
        return Done;
    }
    const Snapshot document = call.open();
    const Summary summary = document->summary();
    Value bounds;
    if (!summary.bounds.isEmpty()) {
        bounds = Record{{"min", summary.bounds.min()}, {"max", summary.bounds.max()}};
    }
    Record record{
        {"format", summary.format}, {"title", summary.title}, {"counts", summary.counts}, {"bounds", bounds}};
    record.insert(record.end(), summary.details.begin(), summary.details.end());
    for (const Budget& budget : document->budgets(Progress::unwatched())) {
        record.push_back(
            {budget.name,
             Record{{"added_bytes", budget.used}, {"budget_bytes", budget.limit}, {"note", budget.help}}});
    }
    if (!summary.caution.empty()) {
        record.push_back({"caution", summary.caution});
    }
    if (container) {
        record.push_back({"levels", levelList(*container)});
    }
    printFields(call, *document, record);
    return Done;
}

ExitStatus runList(const Invocation& call) {
    const Snapshot document = call.open();
    const std::uint32_t kind = findKind(*document, call.words.front());
    const std::vector<Handle> objects = Query(call.where.value_or("")).matches(*document, kind);
    if (call.csv) {
        print("{}", exchange::objectsAsCsv(*document, kind, objects));
        return Done;
    }
    List records(call.json ? objects.size() : 0);
    std::vector<std::vector<std::string>> rows(call.json || objects.empty() ? 0 : objects.size() + 1);
    parallelForRows(objects.size(), [&](std::size_t index) {
        Record record = describeObject(*document, objects[index], false);
        if (call.json) {
            records[index] = std::move(record);
            return;
        }
        if (index == 0) {
            std::ranges::transform(record, std::back_inserter(rows.front()), &Field::name);
        }
        std::ranges::transform(record, std::back_inserter(rows[index + 1]),
                               [&](const Field& field) { return valueText(*document, field.value); });
    });
    call.json ? printJson(document.get(), std::move(records)) : printColumns(rows);
    return Done;
}

ExitStatus runShow(const Invocation& call) {
    const Snapshot document = call.open();
    printFields(call, *document, describeObject(*document, findObject(*document, call.words.front()), true));
    return Done;
}

ExitStatus runCheck(const Invocation& call) {
    ProblemReport found;
    if (!call.fix) {
        for (const Invocation& one : call.forEachLevel()) {
            const Snapshot document = one.open();
            const std::optional<int> level = call.level ? std::nullopt : one.level;
            const std::string entry = one.file != call.file ? toText(toPath(one.file).filename()) : "";
            found.add(*document, document->problems(Progress::unwatched()), level, entry);
            found.add(*document, call.loadAssets(*document), level, entry);
            found.add(*document, holesOf(call, *document), {}, entry);
        }
        return found.finish(call.json);
    }
    const Mending mending = mendAll(call.open(), Progress::unwatched());
    const std::vector<Problem> holes = holesOf(call, *mending.snapshot);
    const Report report = call.save(*mending.snapshot);
    if (!call.json) {
        print("Applied {} and wrote {}\n", counted(mending.edits.size(), "fix"), printable(call.output));
        printReport(report);
    }
    found.add(*mending.snapshot, mending.remaining, {});
    found.add(*mending.snapshot, call.loadAssets(*mending.snapshot), {});
    found.add(*mending.snapshot, holes, {});
    return found.finish(call.json);
}

ExitStatus runTrace(const Invocation& call) {
    const Eigen::Vector3d direction = vectorOption("--direction", call.direction);
    if (direction.isZero(0)) {
        fail("--direction must not be zero");
    }
    const Ray ray{vectorOption("--from", call.from).cast<float>(),
                  direction.stableNormalized().cast<float>()};
    const Snapshot document = call.open();
    const Trace trace = call.brushes ? document->traceAllShapes(ray) : document->trace(ray);
    if (!trace.hit) {
        print("{}\n", call.json ? "null" : "The ray hits nothing");
        if (!trace.note.empty()) {
            // With --json, standard output holds nothing else.
            fmt::print(call.json ? stderr : stdout, "Note: {}\n", trace.note);
        }
        return Found;
    }
    printFields(call, *document, traceFields(*document, trace));
    return Done;
}

} // namespace trestle::cli
