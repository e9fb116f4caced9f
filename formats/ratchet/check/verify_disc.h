#pragma once

#include "core/document/format.h"

namespace trestle::ratchet {

/// Every level, two at a time, with their totals added up. A level that cannot be opened is a disagreement.
Verification verifyDisc(const Format& format, const File& disc, Progress& progress);

/// Sets the totals of a whole NTSC-U disc of RAC1 against those that ReRAC published.
void compareWithPublishedTotals(Verification& verification);

} // namespace trestle::ratchet
