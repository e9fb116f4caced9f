#include "core/base/text.h"
#include "formats/exchange/model_source.h"
#include "formats/exchange/model_text.h"

#include <utility>

namespace trestle::exchange {
namespace {

constexpr std::size_t stlHeaderSize = 84;
constexpr std::uint64_t stlFacetSize = 50;

/// What the file's size must be if it is binary.
std::uint64_t binaryStlSize(std::string_view bytes) {
    const std::uint32_t facets =
        bytes.size() < stlHeaderSize ? 0 : loadUnchecked<std::uint32_t>(&asBytes(bytes)[stlHeaderSize - 4]);
    return stlHeaderSize + stlFacetSize * facets;
}

ModelSource prepareBinaryStl(std::string bytes) {
    const std::uint64_t size = binaryStlSize(bytes);
    if (bytes.size() < size) {
        fail("the file is truncated or is not an STL file: as a binary one it needs {} bytes, and it has {}",
             size, bytes.size());
    }
    if (size == stlHeaderSize) {
        fail("the model has no faces");
    }
    ModelSource source;
    if (bytes.size() > size) {
        source.warnings.push_back(
            fmt::format("skipped {} after the last facet", counted(bytes.size() - size, "byte")));
        bytes.resize(size);
    }
    // Assimp takes a header that starts like a byte order mark for one.
    bytes.replace(0, 4, "    ");
    source.content = std::move(bytes);
    return source;
}

/// Assimp knows the keywords only in lower case, and refuses a file in which one solid is empty.
ModelSource prepareTextStl(std::string_view text) {
    ModelSource source;
    std::string solid;
    bool isOpen = false;
    const auto close = [&] { source.content += std::exchange(isOpen, false) ? "endsolid\n" : ""; };
    forEachStatement(text, [&](const Statement& statement) {
        if (statement.keyword == "solid" || statement.keyword == "endsolid") {
            close();
            solid = statement.arguments.substr(0, 200);
            std::ranges::replace(solid, ' ', '_');
        } else if (statement.keyword == "facet" || isOpen) {
            source.content += std::exchange(isOpen, true) ? "" : "solid _" + solid + "\n";
            source.content.append(statement.keyword).append(" ").append(lowerCase(statement.arguments)) +=
                '\n';
        }
    });
    if (source.content.empty()) {
        fail("the model has no faces");
    }
    if (isOpen) {
        source.warnings.emplace_back("the file does not end in \"endsolid\", so it may be truncated");
    }
    close();
    return source;
}

} // namespace

ModelSource prepareStl(std::string bytes) {
    if (binaryStlSize(bytes) != bytes.size()) {
        // A binary file's header may start with "solid" too, but its count has a zero byte.
        const std::string text = decodeModelText(bytes);
        if (text.substr(0, stlHeaderSize).find('\0') == std::string::npos) {
            return prepareTextStl(text);
        }
    }
    return prepareBinaryStl(std::move(bytes));
}

} // namespace trestle::exchange
