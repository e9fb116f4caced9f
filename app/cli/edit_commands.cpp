#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/property_value.h"
#include "core/editing/edit_json.h"
#include "core/io/text_file.h"

namespace trestle::cli {
namespace {

constexpr std::uint64_t editsFileLimit = 256 << 20;

ExitStatus editAndSave(const Invocation& call, const Snapshot& opened, const std::vector<Edit>& edits) {
    Outcome outcome = applyEdits(opened, edits);
    const Document& edited = *outcome.snapshot;
    const Report report = call.save(edited);
    const std::size_t changed = edited.changedSince(*opened).size();
    const List created(outcome.created.begin(), outcome.created.end());
    if (call.json) {
        Record record{{"output", call.output}, {"changed", changed}, {"created", created}};
        std::ranges::move(reportFields(report), std::back_inserter(record));
        printJson(&edited, record);
        return Done;
    }
    fmt::print("Wrote {}: {} changed{}\n", printable(call.output), counted(changed, "object"),
               created.empty() ? "" : "; created " + valueText(edited, created));
    printReport(report);
    return Done;
}

std::vector<Handle> requiredObjects(const Invocation& call, const Document& document,
                                    std::span<const std::string> ids) {
    if (ids.empty() && !call.where) {
        fail("name the objects by ID, such as {}/0, or with --where", document.kinds().front().name);
    }
    return call.objects(document, ids);
}

ExitStatus transformAboutPivot(const Invocation& call, const Eigen::Matrix3d& linear) {
    const auto pivot = call.pivot ? std::optional(vectorOption("--pivot", *call.pivot)) : std::nullopt;
    const Snapshot document = call.open();
    return editAndSave(
        call, document,
        editsAboutPivot(*document, requiredObjects(call, *document, call.words), linear, pivot));
}

} // namespace

ExitStatus runSet(const Invocation& call) {
    std::vector<std::string> words = call.words;
    const auto idsEnd = std::stable_partition(words.begin(), words.end(), [](const std::string& word) {
        return word.find('=') == std::string::npos;
    });
    const std::span assignments(idsEnd, words.end());
    if (assignments.empty()) {
        fail("say what to set, as NAME=VALUE");
    }
    const Snapshot document = call.open();
    const std::vector<Handle> objects = requiredObjects(call, *document, {words.begin(), idsEnd});
    std::vector<Edit> edits;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        edits.emplace_back(SetProperty{objects, assignment.substr(0, equals), assignment.substr(equals + 1)});
    }
    return editAndSave(call, document, edits);
}

ExitStatus runMove(const Invocation& call) {
    const Eigen::Affine3d change = translationBy(vectorOption("--by", *call.by));
    const Snapshot document = call.open();
    return editAndSave(call, document, {Transform{requiredObjects(call, *document, call.words), change}});
}

ExitStatus runRotate(const Invocation& call) {
    return transformAboutPivot(call, rotationFromDegrees(vectorOption("--by", *call.by)));
}

ExitStatus runScale(const Invocation& call) {
    const std::optional<double> even = parseNumber(*call.by);
    return transformAboutPivot(
        call, (even ? Eigen::Vector3d::Constant(*even) : vectorOption("--by", *call.by)).asDiagonal());
}

ExitStatus runDuplicate(const Invocation& call) {
    const Eigen::Vector3d offset = vectorOption("--by", call.by.value_or("0,0,0"));
    const Snapshot document = call.open();
    return editAndSave(call, document, {Duplicate{requiredObjects(call, *document, call.words), offset}});
}

ExitStatus runDelete(const Invocation& call) {
    const Snapshot document = call.open();
    return editAndSave(call, document, {Delete{requiredObjects(call, *document, call.words)}});
}

ExitStatus runApply(const Invocation& call) {
    const Snapshot document = call.open();
    const Path path = toPath(call.words.front());
    return editAndSave(call, document, namingFile(path, [&] {
                           return editsFromJson(*document, readTextFile(path, editsFileLimit));
                       }));
}

ExitStatus runReplace(const Invocation& call) {
    const Snapshot document = call.open();
    return editAndSave(call, document, {replacementFrom(toPath(call.source), call.payload(*document))});
}

ExitStatus runRepack(const Invocation& call) {
    // Unedited, a disc is the same whichever level is open.
    return editAndSave(call, (call.rebuild ? call : call.forEachLevel().front()).open(), {});
}

} // namespace trestle::cli
