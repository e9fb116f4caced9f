#include "tests/fuzz/exercise.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/command.h"
#include "formats/all_formats.h"
#include "tests/robustness/random_edits.h"

#include <stdexcept>

namespace trestle::test {
namespace {

void inspectNode(const Document& level, const Scene& scene, const Node& node, Dice& dice) {
    if (!node.model) {
        return;
    }
    requirePromise(node.layer < scene.layers.size(), "a node's layer exists");
    for (const Lod& lod : node.model->lods) {
        std::ranges::for_each(lod.meshes, requireDrawable);
    }
    const std::size_t faces = node.model->lods.empty() ? 0 : node.model->lods.front().triangleCount();
    for (const FaceAttribute& attribute : level.faceAttributes()) {
        if (attribute.layer == scene.layers[node.layer].name && dice.oneIn(3)) {
            level.faceValues(attribute.name, node);
        }
    }
    if (faces > 0 && node.patchSize == 0 && level.contains(node.object)) {
        level.facePart(node.object, static_cast<std::uint32_t>(dice.below(faces)));
    }
    if (level.canTrace() && faces > 0 && dice.oneIn(3)) {
        const Vector3 direction =
            dice.oneIn(2) ? Vector3(0, -0.6F, -0.8F) : Vector3(-Vector3::Unit(scene.upAxis));
        if (const Vector3 origin = node.bounds().center() - 50 * direction; origin.allFinite()) {
            succeeds([&] { level.trace({origin, direction}); });
        }
    }
}

void inspectObject(const Document& level, Handle object, Dice& dice) {
    const std::string id = idOf(level, object);
    requirePromise(findObject(level, id) == object, "the ID " + id + " leads to its object");
    describeObject(level, object, dice.oneIn(3));
    level.caption(object);
    level.parent(object);
    level.frame(object);
    level.innerParts(object);
    if (dice.oneIn(3)) {
        level.overlay(object, {});
        level.grips(object);
        level.picture(object);
        level.classNode(object);
        level.curvedNode(object, 2);
    }
}

void convertSomehow(const Document& level, const Scratch& scratch, Dice& dice) {
    if (const std::vector<Conversion> all = level.conversions(); !all.empty()) {
        const Conversion conversion = dice.pick(all);
        succeeds([&] {
            level.convert({conversion.name, scratch.path("converted" + conversion.extension)},
                          Progress::unwatched());
        });
    }
}

void saveAndOpenAgain(const Document& level, const Path& target, Dice& dice) {
    if (succeeds([&] { level.save(target, {.rebuild = dice.oneIn(8)}, Progress::unwatched()); })) {
        allFormats().open(target);
    }
}

} // namespace

void requirePromise(bool holds, std::string_view promise) {
    if (!holds) {
        throw std::logic_error(fmt::format("broken promise: {}", promise));
    }
}

void requireDrawable(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    for (const std::size_t size : {mesh.normals.size(), mesh.uvs.size(), mesh.morphDeltas.size(),
                                   mesh.paletteSlots.size(), mesh.colors.size()}) {
        requirePromise(size == 0 || size == count, "a mesh's arrays have one length");
    }
    requirePromise(mesh.indices.size() % 3 == 0 &&
                       (mesh.indices.empty() || std::ranges::max(mesh.indices) < count),
                   "a mesh's indices are in range");
    requirePromise(std::ranges::all_of(mesh.positions,
                                       [](const Vector3& point) {
                                           return std::isfinite(point[0]) && std::isfinite(point[1]) &&
                                                  std::isfinite(point[2]);
                                       }),
                   "a mesh's positions are finite");
    if (const auto& image = mesh.material.texture) {
        requirePromise(std::ssize(image->pixels) == std::int64_t{image->width} * image->height,
                       "a texture has all its pixels");
    }
}

bool succeeds(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Error&) {
        return false;
    }
}

Snapshot openOrRefuse(const Path& path, std::optional<int> level) {
    try {
        return allFormats().open(path, level);
    } catch (const Error& error) {
        requirePromise(std::string_view(error.what()).starts_with(toText(path.parent_path())),
                       "a refusal names the file");
        return nullptr;
    }
}

std::vector<Problem> inspect(const Document& level, Scene& scene, const Document* shown, Dice& dice) {
    level.summary();
    level.updateScene(scene, shown);
    for (std::size_t left = std::min<std::size_t>(scene.nodes.size(), 4); left > 0; --left) {
        inspectNode(level, scene, dice.pick(scene.nodes), dice);
    }
    if (scene.visibilityAt && !scene.nodes.empty()) {
        scene.visibilityAt(dice.pick(scene.nodes).sphere.centre);
    }
    std::vector<Problem> problems = level.problems(Progress::unwatched());
    // What a problem names is the likeliest to be damaged.
    if (const Handle object = problems.empty() ? Handle() : dice.pick(problems).object;
        level.contains(object)) {
        inspectObject(level, object, dice);
    }
    for (std::uint32_t kind = 0; kind < level.kinds().size(); ++kind) {
        if (const Handle object = randomObject(level, kind, dice)) {
            inspectObject(level, object, dice);
        }
    }
    return problems;
}

Snapshot inspectAndEdit(const Snapshot& opened, Dice& dice) {
    Scene scene{.steps = 2};
    const std::vector<Problem> problems = inspect(*opened, scene, nullptr, dice);
    Snapshot edited = opened;
    for (std::size_t left = dice.below(4); left > 0; --left) {
        succeeds([&] {
            edited = applyEdits(edited, randomCommand(*edited, problems, Values::Hostile, dice)).snapshot;
        });
    }
    if (edited != opened) {
        inspect(*edited, scene, opened.get(), dice);
    }
    return edited;
}

void exerciseEdited(const Document& level, Dice& dice) {
    Scene scene{.steps = 2};
    inspect(level, scene, nullptr, dice);
    if (dice.oneIn(4)) {
        const Scratch scratch;
        saveAndOpenAgain(level, scratch.path("saved"), dice);
    }
}

bool exerciseFile(const Scratch& scratch, const Path& path, ByteView input) {
    Dice dice(checksum(input));
    const Snapshot opened = openOrRefuse(path);
    if (!opened) {
        return false;
    }
    const Snapshot edited = inspectAndEdit(opened, dice);
    const Path target = scratch.path("saved" + toText(path.extension()));
    const std::size_t ending = dice.below(12);
    if (ending == 0) {
        opened->save(target, {}, Progress::unwatched());
        requirePromise(contentOf(target) == contentOf(path), "an unedited save gives the same bytes");
    } else if (ending == 1) {
        succeeds([&] { opened->verify(Progress::unwatched()); });
    } else if (ending == 2) {
        convertSomehow(*edited, scratch, dice);
    } else if (edited != opened && ending < 9) {
        saveAndOpenAgain(*edited, target, dice);
    }
    return true;
}

} // namespace trestle::test
