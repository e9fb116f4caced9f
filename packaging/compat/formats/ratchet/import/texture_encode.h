#pragma once

#include "formats/ratchet/level/texture_encode.h"
