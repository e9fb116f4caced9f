#include "formats/titanfall/convert/prop_collision.h"

#include "core/base/text.h"
#include "formats/titanfall/codec/contents.h"
#include "formats/titanfall/codec/model_file.h"
#include "formats/titanfall/derive/refile.h"

namespace trestle::titanfall {
namespace {

Path findModelFile(std::string name, std::span<const Path> folders) {
    std::ranges::replace(name, '\\', '/');
    if (name.empty() || name != printable(name) || name.starts_with('/') ||
        name.find(':') != std::string::npos || name.find("..") != std::string::npos) {
        fail("its name is not a relative path");
    }
    // A folder may be the one that holds "models", or that folder itself.
    const std::string inner = name.substr(name.find('/') + 1);
    for (const Path& folder : folders) {
        for (const std::string& candidate : {name, lowerCase(name), inner, lowerCase(inner)}) {
            if (Path path = folder / toPath(candidate); fileExists(path)) {
                return path;
            }
        }
    }
    fail("{}", folders.empty() ? "no model folder was given" : "it was not found in any model folder");
}

NewShape shapeOfProp(const Prop& prop, std::size_t number, const ModelCollision& model) {
    const std::optional<Affine> placement = prop.placement();
    if (!placement || !(std::abs(prop.scale()) < 1e6F)) {
        fail("prop {} has an invalid position, rotation or scale", number);
    }
    if (number > UINT16_MAX) {
        fail("prop {} exceeds the limit of 65,536", number);
    }
    const Box bounds = transformed(model.bounds, *placement * Eigen::Scaling(prop.scale()));
    gridBoxOf(bounds);
    const std::uint32_t contents = toTitanfall2Contents(model.contents == 0 ? solidBit : model.contents);
    return {Primitive::Kind::Prop, static_cast<std::uint16_t>(number), contents & ~prop.contentsToRemove(),
            bounds};
}

} // namespace

PropFiling fileProps(Lumps& lumps, const StaticProps& props, std::span<const Path> folders) {
    std::map<std::size_t, std::vector<std::size_t>> solidByModel;
    for (std::size_t number = 0; number < props.props.size(); ++number) {
        if (props.props[number].solid() != 0) {
            solidByModel[props.props[number].model()].push_back(number);
        }
    }
    const Grid grid = readGrid(lumps);
    PropFiling filing;
    std::vector<NewShape> shapes;
    for (const auto& [model, numbers] : solidByModel) {
        const std::size_t before = shapes.size();
        try {
            if (!grid.fault.empty()) {
                fail("{}", grid.fault);
            }
            const ModelCollision collision =
                readModelCollision(File(findModelFile(props.modelName(model), folders)));
            for (const std::size_t number : numbers) {
                shapes.push_back(shapeOfProp(props.props[number], number, collision));
            }
        } catch (const Error& error) {
            shapes.resize(before);
            filing.failed += numbers.size();
            filing.failures.push_back(fmt::format("{} ({}): {}", printable(props.modelName(model)),
                                                  counted(numbers.size(), "prop"), error.what()));
        }
    }
    filing.filed = shapes.size();
    if (!shapes.empty()) {
        writeGrid(lumps, refiled(
                             grid, lumps.count(lump::models),
                             [](const Primitive& shape) { return shape.index; }, shapes));
    }
    return filing;
}

} // namespace trestle::titanfall
