#pragma once

#include "formats/ratchet/tables/handles.h"
