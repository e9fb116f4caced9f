#include "formats/exchange/mtl_reader.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "formats/exchange/model_text.h"
#include "formats/exchange/named_files.h"

#include <set>

namespace trestle::exchange {
namespace {

constexpr std::uint64_t libraryFileLimit = 64 << 20;

/// Removes up to three numbers from `text`. An exporter that follows its locale writes a decimal comma.
std::vector<float> takeNumbers(std::string_view& text) {
    std::vector<float> numbers;
    for (std::string_view rest = text; numbers.size() < 3; text = rest) {
        std::string word(takeWord(rest));
        std::ranges::replace(word, ',', '.');
        const std::optional<double> number = parseNumber(word);
        if (!number) {
            break;
        }
        numbers.push_back(static_cast<float>(*number));
    }
    return numbers;
}

/// The arguments of a statement such as map_Kd.
struct TextureMap {
    std::string file;
    Vector2 scale = Vector2::Ones();
    Vector2 offset = Vector2::Zero();
    bool clamps = false;

    explicit TextureMap(std::string_view text) {
        static const std::set<std::string> withOneWord{"-blendu",  "-blendv", "-bm",   "-boost",     "-cc",
                                                       "-imfchan", "-texres", "-type", "-colorspace"};
        for (std::string_view rest = text;; text = rest) {
            const std::string option = lowerCase(takeWord(rest));
            if (option == "-s" || option == "-o") {
                const std::vector<float> numbers = takeNumbers(rest);
                std::copy_n(numbers.begin(), std::min<std::size_t>(numbers.size(), 2),
                            (option == "-s" ? scale : offset).data());
            } else if (option == "-t" || option == "-mm") {
                takeNumbers(rest);
            } else if (option == "-clamp") {
                clamps = lowerCase(takeWord(rest)) == "on";
            } else if (withOneWord.contains(option)) {
                takeWord(rest);
            } else {
                break;
            }
        }
        const std::size_t quotedEnd = text.starts_with('"') ? text.find('"', 1) : 0;
        file = unquotedName(trimmed(text.substr(0, text.find(" # ", quotedEnd))));
    }
};

/// False for a value that is not understood.
bool readMaterialValue(const Statement& statement, MaterialSource& material) {
    std::string_view arguments = statement.arguments;
    const std::vector<float> numbers = takeNumbers(arguments);
    if (statement.keyword == "kd" && (numbers.size() == 1 || numbers.size() == 3)) {
        material.color =
            colorOfChannels({numbers.front(), numbers[numbers.size() / 2], numbers.back()}, false);
        return true;
    }
    if (statement.keyword == "kd" || numbers.empty()) {
        return false;
    }
    // Exporters disagree on which of 0 and 1 is opaque, and nobody means a model to be invisible.
    if (numbers[0] > 0 && numbers[0] < 1 && (statement.keyword == "d" || material.opacity == 1)) {
        material.opacity = statement.keyword == "d" ? numbers[0] : 1 - numbers[0];
    }
    return true;
}

void readMaterialMap(const Statement& statement, MaterialSource& material) {
    const TextureMap map(statement.arguments);
    if (statement.keyword == "map_kd") {
        material.texture = map.file;
        material.uvTransform = withTopOrigin(Eigen::Translation2f(map.offset) * Eigen::Scaling(map.scale));
        material.clampU = material.clampV = map.clamps;
    } else if (statement.keyword == "map_d") {
        material.alphaMap = map.file;
    } else {
        material.otherMaps.push_back(map.file);
    }
}

} // namespace

std::vector<MaterialSource> readMaterialLibrary(const Path& path, std::vector<std::string>& warnings) {
    static const std::set<std::string> bareMaps{"bump", "decal", "disp", "norm", "refl"};
    std::vector<MaterialSource> materials;
    const auto read = [&](const Statement& statement) {
        const std::string& keyword = statement.keyword;
        if (keyword == "newmtl") {
            materials.emplace_back().name = unquotedName(statement.arguments);
        } else if (materials.empty()) {
            return;
        } else if (keyword.starts_with("map_") || bareMaps.contains(keyword)) {
            readMaterialMap(statement, materials.back());
        } else if ((keyword == "kd" || keyword == "d" || keyword == "tr") &&
                   !readMaterialValue(statement, materials.back())) {
            warnings.push_back(printable(fmt::format(R"(skipped "{} {}" of the material "{}")", keyword,
                                                     statement.arguments, materials.back().name)));
        }
    };
    namingFile(path, [&] {
        forEachStatement(decodeModelText(std::string(asText(readFile(path, libraryFileLimit)))), read);
    });
    return materials;
}

} // namespace trestle::exchange
