#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/text.h"
#include "core/sources/unpacking.h"
#include "formats/all_formats.h"

namespace trestle::cli {

ExitStatus runFiles(const Invocation& call) {
    List rows;
    for (const ListedFile& file : allFilesOf(*allFormats().archive(toPath(call.file)))) {
        if (call.json) {
            rows.emplace_back(Record{{"path", toPortableText(file.name)}, {"size", file.size}});
        } else {
            print("{:>11}  {}\n", file.size, printable(toPortableText(file.name)));
        }
    }
    if (call.json) {
        printJson(nullptr, rows);
    }
    return Done;
}

ExitStatus runUnpack(const Invocation& call) {
    const std::shared_ptr<const Source> source = allFormats().archive(toPath(call.file));
    const std::vector<ListedFile> files =
        call.words.empty() ? allFilesOf(*source) : filesNamed(*source, call.words);
    const OutputFolder folder(toPath(call.output));
    const std::vector<std::string> faults =
        unpackFiles(*source, files, toPath(call.output), Progress::unwatched());
    const std::size_t written = files.size() - faults.size();
    if (!faults.empty()) {
        const Error error(fmt::format(
            "{} could not be read, and {} unpacked. The first: {}", counted(faults.size(), "file"),
            written == 1 ? "1 was" : fmt::format("{} were", written), faults.front()));
        throw error.because(written > 0 ? Error::Reason::SaveUnfinished : Error::Reason::Other);
    }
    const std::vector<std::string> renamed = renamedByUnpacking(*source, files);
    if (call.json) {
        printJson(nullptr, Record{{"output", call.output},
                                  {"files", written},
                                  {"warnings", List(renamed.begin(), renamed.end())}});
    } else {
        print("Wrote {} to {}\n", counted(written, "file"), printable(call.output));
        printReport(reportOfWarnings(renamed));
    }
    return Done;
}

} // namespace trestle::cli
