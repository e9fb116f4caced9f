#include "formats/exchange/file_sorts.h"

#include "core/base/text.h"

#include <algorithm>

namespace trestle::exchange {

const std::vector<std::string>& modelExtensions() {
    static const std::vector<std::string> all{".glb", ".gltf", ".obj", ".dae", ".fbx", ".ply", ".stl"};
    return all;
}

const std::vector<std::string>& tableExtensions() {
    // A spreadsheet gives the last two to text with tabs.
    static const std::vector<std::string> all{".csv", ".tsv", ".txt"};
    return all;
}

const std::vector<std::string>& exportExtensions() {
    static const std::vector<std::string> all{".glb", ".gltf", ".obj", ".dae"};
    return all;
}

const std::vector<std::string>& pictureExtensions() {
    static const std::vector<std::string> all{".png", ".jpg", ".jpeg", ".bmp", ".tga"};
    return all;
}

bool isPictureFile(const Path& path) {
    return std::ranges::count(pictureExtensions(), extensionOf(path)) > 0;
}

bool isModelFile(const Path& path) {
    return std::ranges::count(modelExtensions(), extensionOf(path)) > 0;
}

bool isTableFile(const Path& path) {
    return std::ranges::count(tableExtensions(), extensionOf(path)) > 0;
}

} // namespace trestle::exchange
