#include "core/scene/model.h"

#include "core/base/error.h"

namespace trestle {

std::size_t Lod::triangleCount() const {
    std::size_t count = 0;
    for (const Mesh& mesh : meshes) {
        count += mesh.triangleCount();
    }
    return count;
}

std::shared_ptr<const Model> finishModel(Model model) {
    model.bounds.setEmpty();
    for (const Lod& lod : model.lods) {
        for (const Mesh& mesh : lod.meshes) {
            std::vector<std::uint8_t> seen(mesh.positions.size());
            for (const std::uint32_t vertex : mesh.indices) {
                expect(vertex < seen.size(), "a mesh's indices are in range");
                if (seen[vertex] == 0) {
                    seen[vertex] = 1;
                    model.bounds.extend(mesh.positions[vertex]).extend(mesh.position(vertex, 1));
                }
            }
        }
    }
    for (const Line& line : model.lines) {
        model.bounds.extend(line.from).extend(line.to);
    }
    return std::make_shared<const Model>(std::move(model));
}

std::shared_ptr<const Model> withFinestLodOnly(const Model& model) {
    return finishModel({model.name, {model.lods.front()}});
}

} // namespace trestle
