#pragma once

#include "core/document/document.h"

// What every game's Trace shows and says in the same way.
namespace trestle {

void addProbeRay(Overlay& overlay, const Vector3& from, const Vector3& to);

/// Sets Trace::backFaces, and says so in Trace::note, in place of what it said of the former ones.
void setBackFaces(Trace& trace, const Document& document, std::vector<Trace::Hit> faces);

} // namespace trestle
