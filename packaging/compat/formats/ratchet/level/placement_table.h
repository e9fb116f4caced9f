#pragma once

#include "formats/ratchet/tables/placement_table.h"
