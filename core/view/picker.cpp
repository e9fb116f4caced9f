#include "core/view/picker.h"

#include "core/view/detail.h"

namespace trestle {

std::optional<Pick> Picker::pick(const Ray& ray, const Camera& camera,
                                 const std::function<bool(std::size_t)>& skip) {
    return search(ray, camera, skip, Target::Seen);
}

std::optional<Pick> Picker::pickSolid(const Ray& ray, const Camera& camera,
                                      const std::function<bool(std::size_t)>& skip) {
    return search(ray, camera, skip, Target::Solid);
}

void Picker::hold(bool held) {
    if (held) {
        refresh();
    }
    held_ = held;
}

bool Picker::isTarget(std::size_t node, Target target) const {
    const Node& placed = stage_.scene().nodes[node];
    return stage_.isShown(node) || (target == Target::Solid && placed.solid && placed.model &&
                                    placed.shell != Shell::Sky && !stage_.state(node).hidden);
}

std::optional<Pick> Picker::search(const Ray& ray, const Camera& camera,
                                   const std::function<bool(std::size_t)>& skip, Target target) {
    refresh();
    const Scene& scene = stage_.scene();
    const DetailChooser chooser(stage_, camera);
    // Hits this close together are the same surface, and the layers' precedence decides.
    constexpr float coincident = 1.0001F;
    std::optional<Pick> best;
    int bestPrecedence = 0;
    float reach = std::numeric_limits<float>::infinity();
    const auto tryNode = [&](std::uint32_t index) {
        if (index >= scene.nodes.size() || !isTarget(index, target) || (skip && skip(index))) {
            return;
        }
        const Node& node = scene.nodes[index];
        const auto detail = chooser.detailOf(node, stage_.state(index).bounds);
        const auto hit =
            detail ? pickFaces(index, detail->lod, detail->morph, ray, reach, target) : std::nullopt;
        const int precedence = scene.layers[node.layer].precedence;
        if (hit && (!best || hit->distance * coincident < best->distance || precedence > bestPrecedence ||
                    (precedence == bestPrecedence && hit->distance < best->distance))) {
            best = hit;
            bestPrecedence = precedence;
            reach = hit->distance * coincident;
        }
    };
    nodes_.along(ray, reach, tryNode);
    for (const std::uint32_t index : strays_) {
        const Box box = index < scene.nodes.size() ? stage_.state(index).bounds : Box();
        if ((box.center() - ray.origin).cross(ray.direction).squaredNorm() <= box.sizes().squaredNorm() / 4) {
            tryNode(index);
        }
    }
    return best;
}

void Picker::refresh() {
    if (held_ || revision_ == stage_.revision()) {
        return;
    }
    revision_ = stage_.revision();
    std::erase_if(models_, [](const auto& entry) { return entry.second.model.use_count() == 1; });
    const std::size_t count = stage_.scene().nodes.size();
    strays_.clear();
    for (std::uint32_t index = 0; index < count; ++index) {
        const Box& box = stage_.state(index).bounds;
        if (!box.isEmpty() && (index >= treeBounds_.size() || !treeBounds_[index].contains(box))) {
            strays_.push_back(index);
        }
    }
    if (strays_.size() > count / 8) {
        treeBounds_.resize(count);
        for (std::size_t index = 0; index < count; ++index) {
            treeBounds_[index] = stage_.state(index).bounds;
        }
        nodes_ = BoxTree(treeBounds_);
        strays_.clear();
    }
}

const FaceTree& Picker::facesOf(const std::shared_ptr<const Model>& model, int lod) {
    ModelTrees& trees = models_[model.get()];
    trees.model = model;
    return trees.byLod.try_emplace(lod, model->lods[lod]).first->second;
}

std::optional<Pick> Picker::pickFaces(std::size_t node, int lod, float morph, const Ray& ray, float reach,
                                      Target target) {
    const Node& placed = stage_.scene().nodes[node];
    const Affine toModel = placed.transform.inverse();
    // Its direction is not made unit again, so that distances stay those of the world.
    const Ray local{toModel * ray.origin, toModel.linear() * ray.direction};
    const FaceTree& faces = facesOf(placed.model, lod);
    const FaceColors& colors = stage_.state(node).faceColors;
    const auto& section = stage_.settings.section;
    const bool frontsOnly = stage_.scene().layers[placed.layer].oneSided &&
                            (stage_.settings.backfaceCulling || target == Target::Solid);
    std::optional<Pick> best;
    faces.boxes().along(local, reach, [&](std::uint32_t face) {
        const Triangle corners = faces.triangle(face, morph);
        if (frontsOnly && areaNormalOf(corners).dot(local.direction) >= 0) {
            return;
        }
        const auto distance = intersect(local, corners);
        const bool filteredOut = colors && lod == 0 && (*colors)[face].a == 0;
        if (distance && *distance < reach && !filteredOut &&
            (!section || section->keeps(ray.at(*distance)))) {
            reach = *distance;
            best = Pick{
                placed.object,
                node,
                face,
                reach,
                ray.at(reach),
                {placed.transform * corners[0], placed.transform * corners[1], placed.transform * corners[2]}};
        }
    });
    return best;
}

} // namespace trestle
