#pragma once

#include "formats/ratchet/level/collision_inspection.h"
