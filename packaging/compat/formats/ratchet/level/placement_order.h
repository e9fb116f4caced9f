#pragma once

#include "formats/ratchet/tables/placement_order.h"
