#include "ui/comparison.h"

#include "core/editing/ghosts.h"

namespace trestle::ui {

Comparison::Comparison(std::function<const Scene&()> newerScene) : newerScene_(std::move(newerScene)) {
    job_.onFailure = [this](const QString& line) {
        start(nullptr, {}, nullptr);
        emit failed(line);
    };
}

void Comparison::start(Snapshot older, QString name, const Snapshot& newer) {
    job_.cancel();
    older_ = std::move(older);
    olderScene_.reset();
    name_ = std::move(name);
    result_ = std::make_shared<const Result>();
    follow(newer);
    emit changed();
}

Box Comparison::boundsOfGhost(Handle object) const {
    Box bounds;
    for (const Node& node : olderScene_.get([this] { return sceneOf(*older_); }).nodes) {
        if (object && node.object == object) {
            bounds.extend(node.bounds());
        }
    }
    return bounds;
}

void Comparison::follow(const Snapshot& newer) {
    if (!older_) {
        return;
    }
    job_.start([this, newer, older = older_, scene = olderScene_](Progress& progress) {
        const auto result =
            std::make_shared<Result>(Result{newer, differencesBetween(*older, *newer, progress)});
        result->ghosts =
            ghostsOf(*older, scene.get([&] { return sceneOf(*older); }), *newer, result->differences);
        return [this, result] {
            result->ghosts.add(marksOfAdditions(newerScene_(), result->differences));
            result_ = result;
            emit changed();
        };
    });
}

} // namespace trestle::ui
