#pragma once

#include "formats/titanfall/codec/entities.h"

// Edits of entity text change as few bytes as they can, so that order, comments and line ends stay.
namespace trestle::titanfall {

using EntityPairs = std::vector<std::pair<std::string, std::string>>;

/// Throws an Error unless both can stand between quotes.
void requireQuotable(std::string_view key, std::string_view value);

/// `text` is one entity, from brace to brace. Pairs that `pairs` lacks are removed, and its further ones go
/// last. Throws an Error as requireQuotable() does for what is new.
std::string withEntityPairs(std::string_view text, const EntityPairs& pairs);

struct EntityReplacement {
    TextSpan span;
    /// Empty removes the entity.
    std::string_view text;
};

/// The text of a lump or a file with these replacements, which are in order, and with entities added last.
Bytes splicedEntities(ByteView original, std::span<const EntityReplacement> replacements,
                      std::span<const std::string_view> added);

} // namespace trestle::titanfall
