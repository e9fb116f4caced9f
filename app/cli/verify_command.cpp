#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "app/heap.h"
#include "core/base/text.h"
#include "core/document/verify_report.h"
#include "formats/all_formats.h"

#include <utility>

namespace trestle::cli {
namespace {

Record fieldsOfVerified(const VerifiedFile& file) {
    const Verification& result = file.result;
    return {{"file", file.name},
            {"totals", result.totals},
            {"notes", List(result.notes.begin(), result.notes.end())},
            {"disagreements", List(result.disagreements.begin(), result.disagreements.end())}};
}

Record fieldsOfVerified(const VerifyReport& report) {
    if (!report.isOfMany) {
        return fieldsOfVerified(report.files.front());
    }
    List files;
    List disagreements;
    for (const VerifiedFile& file : report.files) {
        files.emplace_back(fieldsOfVerified(file));
        for (const std::string& line : file.result.disagreements) {
            disagreements.emplace_back(file.name + ": " + line);
        }
    }
    return {{"totals", Record{{"files", files.size()}, {"unreadable", report.unreadable()}}},
            {"files", files},
            {"disagreements", disagreements}};
}

} // namespace

ExitStatus runVerify(const Invocation& call) {
    keepHeapSmall();
    const char* heading = "Trestle " TRESTLE_VERSION "\n";
    const auto show = [&](const VerifiedFile& file) {
        if (!call.json) {
            print("{}{}", std::exchange(heading, ""), file.text());
            flushOutput();
        }
    };
    const VerifyReport report =
        verifyAll(allFormats(), toPath(call.file), call.level, Progress::unwatched(), show);
    if (call.json) {
        Record fields = fieldsOfVerified(report);
        fields.insert(fields.begin(), {"version", TRESTLE_VERSION});
        printJson(nullptr, fields);
    } else {
        printText(report.totalsText());
    }
    return report.disagreements() == 0 ? Done : Found;
}

} // namespace trestle::cli
