#pragma once

#include "formats/ratchet/level/classes_write.h"
