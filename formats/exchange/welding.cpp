#include "formats/exchange/welding.h"

#include <meshoptimizer.h>

namespace trestle::exchange {

void weld(Mesh& mesh) {
    if (mesh.indices.empty()) {
        return;
    }
    const auto forEachArray = [&mesh](auto visit) {
        const auto ifUsed = [&](auto& array) {
            if (!array.empty()) {
                visit(array, sizeof(array[0]));
            }
        };
        ifUsed(mesh.positions);
        ifUsed(mesh.normals);
        ifUsed(mesh.uvs);
        ifUsed(mesh.morphDeltas);
        ifUsed(mesh.paletteSlots);
        ifUsed(mesh.colors);
        ifUsed(mesh.colorIndices);
    };
    std::vector<meshopt_Stream> streams;
    forEachArray([&](auto& array, std::size_t size) { streams.push_back({array.data(), size, size}); });
    std::vector<unsigned> remap(mesh.positions.size());
    const std::size_t count = meshopt_generateVertexRemapMulti(
        remap.data(), mesh.indices.data(), mesh.indices.size(), remap.size(), streams.data(), streams.size());
    meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), remap.data());
    forEachArray([&](auto& array, std::size_t size) {
        meshopt_remapVertexBuffer(array.data(), array.data(), array.size(), size, remap.data());
        array.resize(count);
    });
}

} // namespace trestle::exchange
