#pragma once

#include "formats/ratchet/level/texture_write.h"
