#include "formats/totem/level/asset.h"

#include "formats/totem/codec/limits.h"

namespace trestle::totem {
namespace {

void readRecord(Asset& asset, Id type, std::endian order) {
    const ByteView payload = asset.payload;
    switch (type) {
    case surfaceType:
        asset.endsExactly =
            asset.record.emplace<SurfaceAsset>(readSurface(payload, order)).record.tail.has_value();
        break;
    case nodeType:
        asset.endsExactly = asset.record.emplace<NodeRecord>(readNode(payload, order)).dataFits();
        break;
    case meshType:
        asset.endsExactly = asset.record.emplace<MeshRecord>(readMesh(payload, order)).endsExactly;
        break;
    case lodType:
        asset.record = readLod(payload, order);
        break;
    case skinType:
        asset.record = readSkin(payload, order);
        break;
    case materialType:
        asset.record = readMaterial(payload, order);
        asset.endsExactly = payload.size() == materialBytes;
        break;
    case materialAnimType:
        asset.endsExactly = asset.record.emplace<MaterialAnim>(readMaterialAnim(payload, order)).endsExactly;
        break;
    case bitmapType:
        asset.endsExactly = asset.record.emplace<Bitmap>(readBitmap(payload, order)).endsExactly;
        break;
    default:
        break;
    }
}

} // namespace

SurfaceAsset::SurfaceAsset(Surface read) : record(std::move(read)), topology(record) {
    for (const Vector3& vertex : record.vertices) {
        tables.points.append(vertex);
    }
    for (const Vector3& normal : record.normals) {
        tables.normals.append(usableNormal(normal));
    }
    for (const Patch& patch : record.patches) {
        PatchLook look{patch.texcoords, patch.materialAnim};
        std::ranges::transform(look.texcoords, look.texcoords.begin(), usableTexcoord);
        tables.looks.append(look);
        materials.insert(patch.materialAnim);
    }
}

const ObjectHeader* Asset::header() const {
    if (const auto* surface = as<SurfaceAsset>()) {
        return &surface->record.header;
    }
    if (const auto* mesh = as<MeshRecord>()) {
        return &mesh->header;
    }
    const auto* group = as<Group>();
    return group != nullptr ? &group->header : nullptr;
}

AssetPointer readAsset(Id type, std::shared_ptr<const Bytes> owner, ByteView payload, std::endian order) {
    auto asset = std::make_shared<Asset>();
    asset->owner = std::move(owner);
    asset->payload = payload;
    try {
        readRecord(*asset, type, order);
    } catch (const Error& error) {
        asset->damage = error.what();
    }
    return asset;
}

AssetPointer readEditedAsset(Id type, Bytes payload, std::endian order) {
    auto asset = std::make_shared<Asset>();
    asset->owner = std::make_shared<const Bytes>(std::move(payload));
    asset->payload = *asset->owner;
    asset->isEdited = true;
    readRecord(*asset, type, order);
    return asset;
}

std::shared_ptr<const Image> imageOf(const Asset& asset, const std::string& name) {
    const auto* bitmap = asset.as<Bitmap>();
    if (bitmap == nullptr || !whyUndecodable(*bitmap).empty()) {
        return nullptr;
    }
    return asset.image.get([&] {
        auto image = std::make_shared<Image>(decodeBitmap(*bitmap));
        image->name = name;
        if (bitmap->opacity == 0) {
            for (Color& pixel : image->pixels) {
                pixel.a = 255;
            }
        }
        return image;
    });
}

Vector2 usableTexcoord(const Vector2& stored) {
    return withinLimits(stored) ? stored : Vector2::Zero();
}

Vector3 usableNormal(const Vector3& stored) {
    return withinLimits(stored) ? stored : Vector3::UnitY();
}

} // namespace trestle::totem
