#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "app/demo_files.h"
#include "core/base/text.h"
#include "formats/all_formats.h"
#include "formats/exchange/model_export.h"

namespace trestle::cli {

ExitStatus runExport(const Invocation& call) {
    const Snapshot document = call.open();
    const ExportRequest request{toPath(call.output), call.objects(*document, call.words),
                                call.layer,          call.lod,
                                call.morph,          call.nativeAxes};
    if (isSameFile(request.target, toPath(call.file))) {
        fail("an export cannot replace the level itself");
    }
    const ExportResult result = exchange::exportModel(*document, request, Progress::unwatched());
    if (call.json) {
        List files;
        std::ranges::transform(result.files, std::back_inserter(files), toText);
        printJson(
            nullptr,
            Record{{"output", call.output}, {"triangles", result.triangles}, {"files", std::move(files)}});
    } else {
        fmt::print("Wrote {}: {}, with {} beside it\n", printable(call.output),
                   counted(result.triangles, "triangle"), counted(result.files.size() - 1, "file"));
    }
    return Done;
}

ExitStatus runConversion(const Invocation& call) {
    const Snapshot document = call.open();
    if (std::ranges::count(document->conversions(), call.command, &Conversion::name) == 0) {
        fail("\"{}\" does not apply to this file ({})", call.command, document->summary().title);
    }
    ConversionRequest request{call.command, toPath(call.output)};
    std::ranges::transform(call.models, std::back_inserter(request.folders), toPath);
    const Report report = document->convert(request, Progress::unwatched());
    if (call.json) {
        Record record = reportFields(report);
        record.insert(record.begin(), {"output", call.output});
        printJson(nullptr, record);
    } else {
        fmt::print("Wrote {}\n", printable(call.output));
        printReport(report);
    }
    return Done;
}

ExitStatus runRestore(const Invocation& call) {
    allFormats().restore(toPath(call.file));
    call.json ? printJson(nullptr, Record{{"restored", call.file}})
              : fmt::print("Restored {}\n", printable(call.file));
    return Done;
}

ExitStatus runDemo(const Invocation& call) {
    List files;
    std::vector<std::vector<std::string>> rows;
    for (const DemoFile& demo : demoFiles()) {
        const bool kept = fileExists(toPath(call.file) / demo.name);
        const std::string path = toText(writeDemoFile(demo.name, toPath(call.file)));
        files.emplace_back(path);
        rows.push_back(
            {printable(path), kept ? "was there already, and is left as it is" : demo.description});
    }
    if (call.json) {
        printJson(nullptr, Record{{"files", std::move(files)}});
    } else {
        printColumns(rows);
        fmt::print("These levels are synthetic: none comes from a game or would load in one.\n");
    }
    return Done;
}

} // namespace trestle::cli
