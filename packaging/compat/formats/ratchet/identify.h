#pragma once

#include "formats/ratchet/codec/identify.h"
