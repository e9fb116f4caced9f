#pragma once

#include "formats/ratchet/level/numbering.h"
