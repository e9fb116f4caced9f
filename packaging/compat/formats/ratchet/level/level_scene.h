#pragma once

#include "formats/ratchet/scenery/level_scene.h"
