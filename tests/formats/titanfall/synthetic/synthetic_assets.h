#pragma once

#include "core/base/color.h"
#include "core/base/text.h"
#include "core/io/file.h"

#include <map>

// Small materials, models and VPKs, laid out by hand.
namespace trestle::test {

using AssetFiles = std::map<std::string, Bytes>;

/// Version 7.5, with the mips given smallest first.
inline Bytes vtfFile(int format, int width, int height, const std::vector<Bytes>& mips) {
    Bytes file(88);
    std::ranges::copy(asBytes("VTF"), file.begin());
    for (const auto& [offset, value] : {std::pair(4, 7),
                                        {8, 5},
                                        {12, 88},
                                        {24, 1},
                                        {52, format},
                                        {57, -1},
                                        {68, 1},
                                        {80, 0x30},
                                        {84, 88}}) {
        store<std::int32_t>(file, offset, value);
    }
    store<std::uint16_t>(file, 16, width);
    store<std::uint16_t>(file, 18, height);
    file[56] = mips.size();
    for (const Bytes& mip : mips) {
        append(file, mip);
    }
    return file;
}

inline Bytes plainVtf(Color color, int side = 4) {
    Bytes pixels;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        append<std::uint32_t>(pixels, std::bit_cast<std::uint32_t>(color));
    }
    return vtfFile(0, side, side, {pixels});
}

inline Bytes textFile(std::string_view text) {
    return {text.begin(), text.end()};
}

/// Each with a texture of its own name.
inline AssetFiles materialFiles(const std::vector<std::string>& names, const Bytes& texture) {
    AssetFiles files;
    for (const std::string& name : names) {
        files["materials/" + name + ".vmt"] =
            textFile("LightmappedGeneric { $basetexture \"" + name + "\" }");
        files["materials/" + name + ".vtf"] = texture;
    }
    return files;
}

/// Those of the valley's meshes.
inline AssetFiles valleyMaterials(Color color) {
    return materialFiles({"world/sample/glass", "world/sample/grating", "world/sample/canvas",
                          "world/sample/concrete", "world/sample/plaster", "world/sample/grass"},
                         plainVtf(color));
}

inline Bytes wordsFile(std::size_t size, std::initializer_list<std::pair<int, int>> words) {
    Bytes file(size);
    for (const auto& [offset, value] : words) {
        store<std::int32_t>(file, offset, value);
    }
    return file;
}

/// A static triangle that faces up, from the origin to 100 along X and Y. Its material is "wood" in the
/// folder "models\sample". Its vertices are reached through a fix-up, and its material through the skin.
inline AssetFiles modelFiles(const std::string& stem, int version) {
    Bytes vvd =
        wordsFile(76 + 4 * 48, {{0, 0x56534449}, {16, 3}, {48, 1}, {52, 64}, {56, 76}, {68, 1}, {72, 3}});
    for (int corner = 0; corner < 3; ++corner) {
        const int vertex = 76 + 48 * (corner + 1);
        store<float>(vvd, vertex + 16, corner == 2 ? 100 : 0);
        store<float>(vvd, vertex + 20, corner == 1 ? 100 : 0);
        store<float>(vvd, vertex + 36, 1);
        store<float>(vvd, vertex + 40, corner == 2 ? 1 : 0);
    }
    const Bytes vtx = wordsFile(141, {{0, 7},
                                      {32, 36},
                                      {36, 1},
                                      {40, 8},
                                      {44, 1},
                                      {48, 8},
                                      {52, 1},
                                      {56, 12},
                                      {64, 1},
                                      {68, 9},
                                      {73, 3},
                                      {77, 33},
                                      {81, 3},
                                      {85, 60},
                                      {119, 1},
                                      {128, 2},
                                      {135, 1},
                                      {137, 2}});
    const int shift = version == 53 ? 0 : -4;
    const int secondTexture = version == 53 ? 844 : 864;
    Bytes mdl = wordsFile(1000, {{0, 0x54534449},
                                 {4, version},
                                 {208 + shift, 2},
                                 {212 + shift, 800},
                                 {216 + shift, 1},
                                 {220 + shift, 940},
                                 {224 + shift, 1},
                                 {232 + shift, 944},
                                 {236 + shift, 1},
                                 {240 + shift, 500},
                                 {504, 1},
                                 {512, 16},
                                 {588, 1},
                                 {592, 148},
                                 {secondTexture, 950 - secondTexture},
                                 {940, 960},
                                 {944, 1}});
    mdl[156 + shift] = 0x10;
    std::ranges::copy(asBytes("Wood"), &mdl[950]);
    std::ranges::copy(asBytes("models\\sample\\"), &mdl[960]);
    if (version != 53) {
        return {{stem + ".mdl", mdl}, {stem + ".vvd", vvd}, {stem + ".dx11.vtx", vtx}};
    }
    for (const auto& [field, part] : {std::pair(428, vtx), {432, vvd}}) {
        store<std::uint32_t>(mdl, field, mdl.size());
        store<std::uint32_t>(mdl, field + 16, part.size());
        append(mdl, part);
    }
    return {{stem + ".mdl", mdl}};
}

/// A _dir.vpk that holds its files itself, uncompressed. Each name has a folder and an extension.
inline Bytes storedVpk(const AssetFiles& files) {
    Bytes vpk = wordsFile(16, {{0, 0x55AA1234}, {4, 0x30002}});
    Bytes data;
    for (const auto& [name, content] : files) {
        const Path path = toPath(name);
        for (const std::string& word :
             {toText(path.extension()).substr(1), name.substr(0, name.rfind('/')), toText(path.stem())}) {
            append(vpk, asBytes(word));
            vpk.push_back(0);
        }
        append<std::uint32_t>(vpk, checksum(content));
        append(vpk, Bytes{0, 0, 0xFF, 0x7F, 0, 0, 0, 0, 0, 0});
        for (const std::size_t number : {data.size(), content.size(), content.size()}) {
            append<std::uint64_t>(vpk, number);
        }
        append(vpk, Bytes{0xFF, 0xFF, 0, 0});
        append(data, content);
    }
    vpk.push_back(0);
    store<std::uint32_t>(vpk, 8, vpk.size() - 16);
    append(vpk, data);
    return vpk;
}

inline Path writeAssets(const Path& folder, const AssetFiles& files) {
    for (const auto& [name, content] : files) {
        const Path path = folder / toPath(name);
        std::filesystem::create_directories(path.parent_path());
        File(path, File::Mode::Create).write(0, content);
    }
    return folder;
}

} // namespace trestle::test
