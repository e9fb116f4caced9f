#pragma once

#include "formats/ratchet/level/level_collision.h"
