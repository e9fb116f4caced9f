#include "core/base/orientation.h"
#include "core/base/text.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "formats/titanfall/edit/header_edits.h"
#include "formats/titanfall/edit/header_packing.h"
#include "formats/titanfall/import/materials.h"
#include "formats/titanfall/import/splitting.h"

#include <set>

namespace trestle::titanfall {
namespace {

void warnOfSize(const WeldedMesh& mesh, std::uint32_t version, std::vector<std::string>& warnings) {
    Box bounds;
    for (const Vector3& position : mesh.positions) {
        bounds.extend(position);
    }
    if (const float size = bounds.sizes().maxCoeff(); size < 16) {
        warnings.push_back(fmt::format("the model is only {:.3g} across, in units of about an inch", size));
    }
    if (version == titanfall1Version && bounds.max().cwiseMax(-bounds.min()).maxCoeff() > 16384) {
        warnings.emplace_back(
            "the model reaches past 16,384 units from the origin, which R1Delta does not support");
    }
}

/// `state` has the textures that the headers name. The first header takes the place of `replaced`.
std::vector<Edit> insertsOf(const MapState& state, std::span<const TriColl> shapes, Handle replaced) {
    std::map<std::uint16_t, Filing> filings;
    std::vector<Edit> edits;
    for (const TriColl& shape : shapes) {
        Header header{.exists = true, .data = shape};
        header.data.record.textureFlags = state.textures()[shape.record.texture].flags;
        header.filing =
            filings.try_emplace(shape.record.texture, replaced ? state.header(replaced.key).filing : Filing())
                .first->second;
        ensureContents(state, header);
        filings[shape.record.texture] = header.filing;
        edits.emplace_back(
            Insert{kind::tricoll, packHeader(state, header), edits.empty() ? replaced : Handle()});
    }
    return edits;
}

Node previewOf(std::span<const TriColl> shapes, const Affine& toOwnSpace) {
    Model model{"collision", {Lod()}};
    std::vector<Mesh>& meshes = model.lods.front().meshes;
    for (const TriColl& shape : shapes) {
        Mesh& mesh = meshes.emplace_back(meshOf(shape));
        mesh.material.color = distinctColor(meshes.size());
        for (Vector3& position : mesh.positions) {
            position = toOwnSpace * position;
        }
    }
    return {.layer = layer::tricoll, .model = finishModel(std::move(model))};
}

Record importFigures(const MapState& state, std::span<const TriColl> shapes, std::int64_t bytesAdded) {
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    std::size_t nodes = 0;
    std::vector<std::string> materials;
    std::set<std::uint16_t> seen;
    for (const TriColl& shape : shapes) {
        triangles += shape.triangleCount();
        vertices += shape.vertexCount();
        nodes += shape.nodeCount();
        if (seen.insert(shape.record.texture).second) {
            materials.push_back(textureName(state.textures(), shape.record.texture));
        }
    }
    return {{"headers", shapes.size()},
            {"triangles", triangles},
            {"vertices", vertices},
            {"nodes", nodes},
            {"material", fmt::format("{}", fmt::join(materials, ", "))},
            {"bytes_added", bytesAdded}};
}

} // namespace

std::optional<ImportOffer> MapDocument::importOffer() const {
    return ImportOffer{
        .title = "collision",
        .caution = "The model becomes TriColl, which is not drawn and is solid only from the front of "
                   "each face. No collision made by Trestle is known to have run in a game.",
        .replacesKind = kind::tricoll,
        .materials = materialChoices(state_),
        .canKeepParts = true};
}

Import MapDocument::prepareImport(const ImportRequest& request, Progress& progress) const {
    progress.report(0);
    opened().requireSoundGrid();
    if (request.into && (request.into.kind != kind::tricoll || !contains(request.into))) {
        fail("in a map, a model can replace only a tricoll");
    }
    if (request.model->lods.empty()) {
        fail("the model has no faces");
    }
    const Lod& faces = request.model->lods.front();
    const std::size_t freed = request.into ? 1 : 0;
    const auto requireRoom = [&](std::size_t headers) {
        try {
            requireRoomForHeaders(state_, headers - std::min(headers, freed));
        } catch (const Error& error) {
            fail("the model's {} need {}, and {}", counted(faces.triangleCount(), "triangle"),
                 counted(headers, "header"), error.cause());
        }
    };
    requireRoom(faces.triangleCount() / trianglesPerNewHeader);

    // A header that moves with a model is stored in that model's space.
    const Eigen::Affine3d placement =
        (request.into ? state_.placementOf(request.into.key) : Affine::Identity()).cast<double>().inverse() *
        translationBy(request.at.value_or(Vector3::Zero()).cast<double>());
    const WeldedMesh mesh = weld(faces, placement);
    Import result{.warnings = mesh.warnings};
    warnOfSize(mesh, opened().lumps().version, result.warnings);
    MapState textured = state_;
    const std::vector<std::uint16_t> textures = chooseTextures(textured, request, result.warnings);
    const std::vector<TriColl> shapes = (request.keepsParts ? splitEachMesh : splitIntoHeaders)(
        mesh, textures, opened().collision->grid.layout.cellSize, progress);
    requireRoom(shapes.size());
    result.edits = insertsOf(textured, shapes, request.into);
    result.preview = previewOf(shapes, placement.inverse().cast<float>());

    // Only the whole result shows whether the grid has room.
    MapDocument trial(*this);
    for (const Edit& edit : result.edits) {
        progress.report(0.6);
        trial.apply(edit);
    }
    const std::shared_ptr<const Collision> before = collision();
    const std::shared_ptr<const Collision> after = trial.collision();
    if (!after->refusal.empty()) {
        fail("the map has no room for the model: {}", after->refusal);
    }
    std::ranges::copy_if(after->notes, std::back_inserter(result.warnings), [&](const std::string& note) {
        return std::ranges::count(before->notes, note) == 0;
    });
    result.figures = importFigures(textured, shapes, after->lumps.totalSize() - before->lumps.totalSize());
    return result;
}

} // namespace trestle::titanfall
