#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "app/demo_files.h"
#include "core/base/text.h"
#include "core/io/safe_save.h"
#include "formats/all_formats.h"
#include "formats/exchange/file_sorts.h"
#include "formats/exchange/model_export.h"
#include "formats/exchange/picture_files.h"

namespace trestle::cli {

namespace {

/// Prints the fields as JSON, or else the line.
ExitStatus finishWith(const Invocation& call, const Record& fields, const std::string& line) {
    if (call.json) {
        printJson(nullptr, fields);
    } else {
        print("{}\n", printable(line));
    }
    return Done;
}

/// For output that is not a level.
Path otherTarget(const Invocation& call) {
    allFormats().requireApart(toPath(call.output), toPath(call.file));
    return toPath(call.output);
}

ExitStatus exportOnePicture(const Invocation& call, const Document& document) {
    const std::vector<Handle> objects = call.objects(document, call.words);
    if (objects.size() != 1) {
        fail("specify the one texture or bitmap to write as a picture");
    }
    exchange::exportPicture(document, objects.front(), otherTarget(call));
    const auto picture = document.picture(objects.front());
    return finishWith(call, {{"output", call.output}, {"width", picture->width}, {"height", picture->height}},
                      fmt::format("Wrote {}: {} by {} pixels", call.output, picture->width, picture->height));
}

} // namespace

ExitStatus runExport(const Invocation& call) {
    const Snapshot document = call.open();
    if (exchange::isPictureFile(toPath(call.output))) {
        return exportOnePicture(call, *document);
    }
    const ExportRequest request{.target = otherTarget(call),
                                .objects = call.objects(*document, call.words),
                                .layer = call.layer,
                                .lod = call.lod,
                                .morph = call.morph,
                                .nativeAxes = call.nativeAxes,
                                .steps = call.steps};
    std::vector<std::string> warnings;
    std::ranges::transform(call.loadAssets(*document), std::back_inserter(warnings), &Problem::message);
    const ExportResult result = exchange::exportModel(*document, request, Progress::unwatched());
    List files;
    std::ranges::transform(result.files, std::back_inserter(files), toText);
    finishWith(
        call,
        {{"output", call.output},
         {"triangles", result.triangles},
         {"files", files},
         {"warnings", List(warnings.begin(), warnings.end())}},
        fmt::format("Wrote {}: {}{}", call.output, counted(result.triangles, "triangle"),
                    files.size() > 1 ? ", with " + counted(files.size() - 1, "file") + " beside it" : ""));
    if (!call.json) {
        printReport(reportOfWarnings(std::move(warnings)));
    }
    return Done;
}

ExitStatus runConversion(const Invocation& call) {
    const Snapshot document = call.open();
    if (std::ranges::count(document->conversions(), call.command, &Conversion::name) == 0) {
        fail("\"{}\" does not apply to this file ({})", call.command, document->summary().title);
    }
    ConversionRequest request{call.command, toPath(call.output), {}, call.options};
    std::ranges::transform(call.models, std::back_inserter(request.folders), toPath);
    const Report report = document->convert(request, Progress::unwatched());
    Record fields = reportFields(report);
    fields.insert(fields.begin(), {"output", call.output});
    finishWith(call, fields, "Wrote " + call.output);
    if (!call.json) {
        printReport(report);
    }
    return Done;
}

ExitStatus runPayload(const Invocation& call) {
    const Snapshot document = call.open();
    const Bytes payload = document->pack(call.payload(*document));
    writeFile(otherTarget(call), payload);
    return finishWith(call, {{"output", call.output}, {"bytes", payload.size()}},
                      fmt::format("Wrote {}: {}", call.output, counted(payload.size(), "byte")));
}

ExitStatus runRestore(const Invocation& call) {
    const Path path = toPath(call.file);
    const std::vector<std::string> warnings =
        allFormats().canRestore(path) ? allFormats().restoreWarnings(path) : std::vector<std::string>();
    allFormats().restore(path);
    call.hasWritten = true;
    finishWith(call, {{"restored", call.file}, {"warnings", List(warnings.begin(), warnings.end())}},
               fmt::format("Restored {} from {}", call.file,
                           warnings.empty() ? "the backup of Trestle's first save over it"
                                            : "a backup that may not be the game's original"));
    if (!call.json) {
        printReport(reportOfWarnings(warnings));
    }
    return Done;
}

ExitStatus runDemo(const Invocation& call) {
    List files;
    std::vector<std::vector<std::string>> rows;
    for (const DemoFile& demo : demoFiles()) {
        const bool kept = fileExists(toPath(call.file) / demo.name);
        const std::string path = toText(writeDemoFile(demo, toPath(call.file)));
        call.hasWritten = call.hasWritten || !kept;
        files.emplace_back(path);
        rows.push_back({printable(path), kept ? "already exists and was not changed" : demo.description});
    }
    if (call.json) {
        printJson(nullptr, Record{{"files", std::move(files)}});
    } else {
        printColumns(rows);
        print("These levels are synthetic: none comes from a game or would load in one.\n");
    }
    return Done;
}

} // namespace trestle::cli
