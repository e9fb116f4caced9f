#pragma once

#include "core/base/clusters.h"
#include "formats/ratchet/import/numbering.h"

namespace trestle::ratchet {

using trestle::Clusters;
using trestle::findClusters;
using trestle::maxClusters;
using trestle::NearestCentre;
using trestle::WeightedPoint;

} // namespace trestle::ratchet
