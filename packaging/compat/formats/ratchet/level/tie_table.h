#pragma once

#include "formats/ratchet/tables/tie_table.h"
