#include "core/document/trace_marks.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "core/document/object_id.h"

namespace trestle {

void addProbeRay(Overlay& overlay, const Vector3& from, const Vector3& to) {
    overlay.lines.push_back({from, to, hue::white});
    overlay.explain({hue::white, "The probe's ray", LegendEntry::Swatch::Line});
}

void setBackFaces(Trace& trace, const Document& document, std::vector<Trace::Hit> faces) {
    constexpr std::string_view opening = "the ray passes through the back of ";
    constexpr std::string_view separator = "; ";
    if (const std::size_t former = trace.note.find(opening); former != std::string::npos) {
        trace.note.resize(former - std::min(former, separator.size()));
    }
    trace.backFaces = std::move(faces);
    if (trace.backFaces.empty()) {
        return;
    }
    const Trace::Hit& first = trace.backFaces.front();
    const std::size_t others = trace.backFaces.size() - 1;
    trace.note +=
        fmt::format("{}{}{}{}; faces are solid from the front only", trace.note.empty() ? "" : separator,
                    opening, idOf(document, first.face ? first.face : first.object),
                    others > 0 ? " and " + counted(others, "other face") : "");
}

} // namespace trestle
