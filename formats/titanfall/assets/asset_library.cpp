#include "formats/titanfall/assets/asset_library.h"

#include "core/base/color_set.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "formats/titanfall/assets/mdl.h"
#include "formats/titanfall/assets/vmt.h"
#include "formats/titanfall/assets/vtf.h"
#include "formats/titanfall/codec/textures.h"

#include <set>

namespace trestle::titanfall {
namespace {

constexpr std::uint64_t largestVmt = 1 << 20;
constexpr std::uint64_t largestModelFile = 128 << 20;
constexpr std::size_t longestIncludeChain = 16;
constexpr std::size_t mostMissingListed = 50;

struct AssetNotFound : std::exception {
    explicit AssetNotFound(std::string name) : file(std::move(name)) {}

    std::string file;
};

FoundAsset requireAsset(AssetFinder& finder, const std::string& name) {
    if (std::optional<FoundAsset> found = finder.find(name)) {
        return std::move(*found);
    }
    throw AssetNotFound(name);
}

std::string materialFile(std::string_view name, std::string_view extension) {
    const std::string inner = assetName(name);
    return fmt::format("materials/{}{}", inner, inner.ends_with(extension) ? "" : extension);
}

struct BaseTexture {
    /// Empty if the material has none.
    std::string file;
    bool hasHoles = false;
};

BaseTexture baseTextureOf(AssetFinder& finder, const std::string& material) {
    BaseTexture base;
    std::map<std::string, std::string> values;
    std::vector<std::string> chain{materialFile(material, ".vmt")};
    for (bool isPatch = true; isPatch;) {
        const FoundAsset found = requireAsset(finder, chain.back());
        namingFile(found.path(), [&] {
            MaterialText text = readVmt(asText(readAll(found.open(), largestVmt)));
            values.merge(text.values);
            if (const auto own = values.find("$basetexture");
                base.file.empty() && own != values.end() && !own->second.empty()) {
                base.file = materialFile(own->second, ".vtf");
            }
            isPatch = !text.include.empty();
            const std::string next = assetName(text.include);
            if (std::ranges::count(chain, next) > 0) {
                fail("its include of {} makes a loop", printable(next));
            }
            if (isPatch && chain.size() == longestIncludeChain) {
                fail("more than {} files include one another", longestIncludeChain);
            }
            chain.push_back(next);
        });
    }
    base.hasHoles = parseNumber(values["$alphatest"]).value_or(0) != 0 ||
                    parseNumber(values["$translucent"]).value_or(0) != 0;
    // The game makes these while it runs.
    return base.file.starts_with("materials/_rt_") ? BaseTexture() : base;
}

Material textureLook(const FoundAsset& found, bool hasHoles, int largestSide) {
    VtfTexture texture = readVtf(found.open(), largestSide);
    texture.image.name = toText(found.name.stem());
    // Alpha often holds a mask for something else. Clear glass would vanish, and still take clicks.
    if (!hasHoles || std::ranges::all_of(texture.image.pixels, [](Color pixel) { return pixel.a < 128; })) {
        for (Color& pixel : texture.image.pixels) {
            pixel.a = 255;
        }
    }
    return {.texture = std::make_shared<const Image>(std::move(texture.image)),
            .clampU = texture.clampU,
            .clampV = texture.clampV};
}

/// Their materials are named as under materials/.
std::vector<Mesh> meshesOfModelFile(AssetFinder& finder, const std::string& name) {
    const std::string file = assetName(name);
    const FoundAsset found = requireAsset(finder, file);
    return namingFile(found.path(), [&] {
        StudioModel model = readMdl(readAll(found.open(), largestModelFile), [&](std::string_view ending) {
            const std::string part = file.substr(0, file.rfind('.')).append(ending);
            return readAll(requireAsset(finder, part).open(), largestModelFile);
        });
        for (Mesh& mesh : model.meshes) {
            const auto folder = std::ranges::find_if(model.materialFolders, [&](const std::string& one) {
                return finder.find(materialFile(one + "/" + mesh.material.name, ".vmt")).has_value();
            });
            mesh.material.name =
                assetName((folder != model.materialFolders.end() ? *folder + "/" : "") + mesh.material.name);
        }
        return std::move(model.meshes);
    });
}

std::size_t bytesOfMeshes(const std::vector<Mesh>& meshes) {
    std::size_t bytes = 0;
    for (const Mesh& mesh : meshes) {
        bytes += 32 * mesh.positions.size() + 4 * mesh.indices.size();
    }
    return bytes;
}

/// Reads a few at a time on every core and keeps them in order, so that cancelling loses little.
template <typename Read, typename Keep>
void readInBatches(std::size_t count, Progress& progress, const Read& read, const Keep& keep) {
    constexpr std::size_t batchSize = 8;
    for (std::size_t first = 0; first < count; first += batchSize) {
        progress.report(static_cast<double>(first) / static_cast<double>(count));
        std::vector<decltype(read(first))> batch(std::min(batchSize, count - first));
        parallelFor(batch.size(), [&](std::size_t step) { batch[step] = read(first + step); });
        for (std::size_t step = 0; step < batch.size(); ++step) {
            keep(first + step, std::move(batch[step]));
        }
    }
}

Problem summaryOfMissing(const std::vector<std::string>& files) {
    constexpr std::size_t named = 12;
    return {
        Problem::Severity::Warning,
        {},
        "assets-missing",
        fmt::format("{} not found, so flat colours and boxes stand in: {}{}. Add a folder or VPK of assets "
                    "(--assets); retail Titanfall 2's materials are in RPak files, which are not read",
                    counted(files.size(), "file") + (files.size() == 1 ? " was" : " were"),
                    fmt::join(std::span(files).first(std::min(named, files.size())), ", "),
                    files.size() > named ? fmt::format(" and {} more", files.size() - named) : "")};
}

} // namespace

Color flatColorOf(std::string_view material) {
    return mix(calmColor(checksum(asBytes(plainName(material)))), {190, 190, 190}, 0.3F);
}

void AssetLibrary::load(const AssetNeeds& needs, std::span<const Path> places, Progress& progress) {
    if (!finder_ || !std::ranges::equal(places, places_)) {
        finder_ = std::make_unique<AssetFinder>(map_, places);
        places_.assign(places.begin(), places.end());
        // Any name may now lead to another file. Textures are known by their files, and stay.
        revision_ += textureBytes_ + modelBytes_ > 0 ? 1 : 0;
        materials_.clear();
        models_.clear();
        modelBytes_ = 0;
    }
    loadModels(needs.models, progress);
    std::set<std::string> names;
    for (const AssetUse& use : needs.materials) {
        names.insert(use.name);
    }
    for (const auto& [name, entry] : models_) {
        names.insert(entry.materials.begin(), entry.materials.end());
    }
    std::erase_if(names, [this](const std::string& name) { return materials_.contains(name); });
    loadMaterials({names.begin(), names.end()}, progress);
    loadTextures(progress);
    finishModels();
}

AssetLibrary::Fault AssetLibrary::faultOf(std::string_view sort, const std::function<void()>& read) {
    const std::string_view outcome = sort == "model" ? "a box stands in" : "a flat colour stands in";
    try {
        read();
        return {};
    } catch (const AssetNotFound& absent) {
        const std::string file = printable(absent.file);
        return {fmt::format("{}-missing", sort), fmt::format("{} was not found, so {}", file, outcome), file};
    } catch (const Error& error) {
        return {fmt::format("{}-damaged", sort), fmt::format("{}; {}", error.what(), outcome)};
    }
}

void AssetLibrary::loadModels(const std::vector<AssetUse>& uses, Progress& progress) {
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const AssetUse& use : uses) {
        if (!models_.contains(use.name) && seen.insert(use.name).second) {
            names.push_back(use.name);
        }
    }
    const auto read = [&](std::size_t index) {
        ModelEntry entry;
        if (modelBytes_ <= limits_.modelBytes) {
            entry.fault = faultOf("model", [&] { entry.meshes = meshesOfModelFile(*finder_, names[index]); });
        }
        return entry;
    };
    readInBatches(names.size(), progress, read, [&](std::size_t index, ModelEntry entry) {
        modelBytes_ += bytesOfMeshes(entry.meshes);
        if (modelBytes_ > limits_.modelBytes && entry.fault.rule.empty()) {
            entry = {
                .fault = {"model-limit", fmt::format("the models take more than {} MiB, so boxes stand in "
                                                     "for the rest",
                                                     limits_.modelBytes >> 20)}};
        }
        for (const Mesh& mesh : entry.meshes) {
            entry.materials.push_back(mesh.material.name);
        }
        models_.emplace(names[index], std::move(entry));
    });
}

void AssetLibrary::loadMaterials(const std::vector<std::string>& names, Progress& progress) {
    const auto read = [&](std::size_t index) {
        MaterialEntry entry;
        entry.fault = faultOf("material", [&] {
            if (const BaseTexture base = baseTextureOf(*finder_, names[index]); !base.file.empty()) {
                entry.key = {entry.texture.emplace(requireAsset(*finder_, base.file)).path(), base.hasHoles};
            }
        });
        // The game does not draw these either.
        if (!entry.fault.missing.empty() && isToolTexture(names[index])) {
            entry.fault = {};
        }
        return entry;
    };
    readInBatches(names.size(), progress, read, [&](std::size_t index, MaterialEntry entry) {
        revision_ += entry.texture ? 1 : 0;
        materials_.emplace(names[index], std::move(entry));
    });
}

void AssetLibrary::loadTextures(Progress& progress) {
    std::vector<std::pair<TextureKey, FoundAsset>> wanted;
    std::set<TextureKey> seen;
    for (const auto& [name, entry] : materials_) {
        if (entry.texture && !textures_.contains(entry.key) && seen.insert(entry.key).second) {
            wanted.emplace_back(entry.key, *entry.texture);
        }
    }
    // Half of the room is kept for what edits and further folders bring.
    const std::size_t room = (limits_.textureBytes - std::min(textureBytes_, limits_.textureBytes)) / 2;
    int side = 1024;
    while (side > 1 && wanted.size() * sizeof(Color) * side * side > room) {
        side /= 2;
    }
    const auto read = [&](std::size_t index) {
        TextureEntry entry;
        entry.fault = faultOf("material", [&] {
            entry.look = textureLook(wanted[index].second, wanted[index].first.second, side);
        });
        return entry;
    };
    readInBatches(wanted.size(), progress, read, [&](std::size_t index, TextureEntry entry) {
        textureBytes_ += entry.look.texture ? sizeof(Color) * entry.look.texture->pixels.size() : 0;
        textures_.emplace(wanted[index].first, std::move(entry));
    });
}

void AssetLibrary::finishModels() {
    for (auto& [name, entry] : models_) {
        if (!entry.meshes.empty()) {
            for (Mesh& mesh : entry.meshes) {
                mesh.material = material(mesh.material.name);
            }
            Model model{printable(name), {Lod()}};
            model.lods.front().meshes.swap(entry.meshes);
            entry.model = finishModel(std::move(model));
            ++revision_;
        }
    }
}

Material AssetLibrary::material(const std::string& name) const {
    const auto known = materials_.find(name);
    const auto texture = known != materials_.end() ? textures_.find(known->second.key) : textures_.end();
    Material found = texture != textures_.end() && texture->second.look.texture
                         ? texture->second.look
                         : Material{.color = flatColorOf(name)};
    found.name = printable(name);
    return found;
}

std::map<std::string, std::shared_ptr<const Model>> AssetLibrary::models() const {
    std::map<std::string, std::shared_ptr<const Model>> all;
    for (const auto& [name, entry] : models_) {
        if (entry.model) {
            all.emplace_hint(all.end(), name, entry.model);
        }
    }
    return all;
}

const AssetLibrary::Fault& AssetLibrary::faultOfMaterial(const std::string& name) const {
    const MaterialEntry& entry = materials_.at(name);
    return entry.texture ? textures_.at(entry.key).fault : entry.fault;
}

std::vector<Problem> AssetLibrary::problems(const AssetNeeds& needs) const {
    constexpr Problem::Severity warning = Problem::Severity::Warning;
    std::vector<Problem> found;
    for (const std::string& line : finder_->faults()) {
        found.push_back({warning, {}, "archive-damaged", line});
    }
    std::vector<Problem> absent;
    std::vector<std::string> absentFiles;
    std::set<std::string_view> listed;
    const auto add = [&](const Fault& fault, Handle user) {
        if (!fault.rule.empty() && listed.insert(fault.message).second) {
            (fault.missing.empty() ? found : absent).push_back({warning, user, fault.rule, fault.message});
            absentFiles.insert(absentFiles.end(), fault.missing.empty() ? 0 : 1, fault.missing);
        }
    };
    for (const AssetUse& use : needs.materials) {
        add(faultOfMaterial(use.name), use.user);
    }
    for (const AssetUse& use : needs.models) {
        const ModelEntry& entry = models_.at(use.name);
        add(entry.fault, use.user);
        for (const std::string& name : entry.materials) {
            add(faultOfMaterial(name), use.user);
        }
    }
    if (absent.empty() || !finder_->expectsAssets()) {
        return found;
    }
    // Who has not asked for assets should still see the map's own problems.
    if (places_.empty() && (revision_ == 0 || absent.size() > mostMissingListed)) {
        absent = {summaryOfMissing(absentFiles)};
    }
    found.insert(found.end(), absent.begin(), absent.end());
    return found;
}

} // namespace trestle::titanfall
