#pragma once

#include "formats/ratchet/level/clusters.h"
