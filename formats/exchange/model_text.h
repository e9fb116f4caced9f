#pragma once

#include "core/io/bytes.h"

#include <functional>

namespace trestle::exchange {

/// A file with a byte order mark as UTF-8. Any other is left as it is, because a model's comments and names
/// are often in a code page that it does not state.
std::string decodeModelText(std::string bytes);

/// One statement of an OBJ or MTL file.
struct Statement {
    /// In lower case.
    std::string keyword;
    std::string_view arguments;
};

/// Leaves out comment lines, and joins lines that end in a backslash. An Error from `visit` gets the line.
void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit);

/// Removes the first word from `text`, with the spaces around it.
std::string_view takeWord(std::string_view& text);

} // namespace trestle::exchange
