#include "formats/all_formats.h"

#include "formats/foreign_files.h"
#include "formats/ratchet/format.h"
#include "formats/titanfall/format.h"
#include "formats/totem/format.h"

namespace trestle {

const FormatList& allFormats() {
    static const FormatList formats(
        {&foreignFiles(), &titanfall::format(), &ratchet::format(), &totem::format()},
        {"iso", "gcm", "wad", "bsp", "vpk", "dgc", "ngc", "dps", "nps", "tsurface"});
    return formats;
}

} // namespace trestle
