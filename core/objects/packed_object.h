#pragma once

#include "core/io/byte_reader.h"

// What every Document::pack() starts with, in the clipboard and the recovery file: a u32 version and a tag.
namespace trestle {

Bytes startPacked(std::string_view tag = {});
bool hasPackedTag(ByteView packed, std::string_view tag);
/// What follows the start. Throws an Error unless that has this tag and a version that can be read.
ByteReader bodyOfPacked(ByteView packed, std::string_view tag, const std::string& name);

} // namespace trestle
