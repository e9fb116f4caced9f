#include "formats/all_formats.h"

#include "formats/foreign_files.h"
#include "formats/ratchet/format.h"
#include "formats/titanfall/format.h"

namespace trestle {

const FormatList& allFormats() {
    static const FormatList formats({&foreignFiles(), &titanfall::format(), &ratchet::format()},
                                    {"iso", "wad", "bsp"});
    return formats;
}

} // namespace trestle
