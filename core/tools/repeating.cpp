#include "core/tools/repeating.h"

#include "core/base/orientation.h"

namespace trestle {
namespace {

/// Each part is done to what the last one created.
Repeat repeatInTurn(const std::vector<Repeat>& parts) {
    const std::string verb =
        parts.front().verb + " and " + (parts.size() == 2 ? parts.back().verb : "Transform");
    return {verb, Repeat::Effect::OtherCopies,
            [parts, verb](const Document& document, const std::vector<Handle>& objects) {
                EditDraft draft(document);
                std::vector<Handle> current = objects;
                for (const Repeat& part : parts) {
                    for (const Edit& edit : part.make(draft.document(), current).edits) {
                        if (std::vector<Handle> created = draft.add(edit); !created.empty()) {
                            current = std::move(created);
                        }
                    }
                }
                return Command{verb + " " + describeObjects(document, objects), draft.edits(),
                               repeatInTurn(parts)};
            }};
}

} // namespace

std::vector<Edit> transformEdits(const Document& document, const std::vector<Handle>& objects,
                                 const TransformRequest& request, const Pivot& pivot) {
    const Eigen::Matrix3d axes = pivot.axes.cast<double>();
    if (request.mode == TransformMode::Move) {
        return {Transform{objects, translationBy(axes * request.amounts)}};
    }
    const Eigen::Matrix3d own = request.mode == TransformMode::Rotate
                                    ? rotationFromDegrees(request.amounts)
                                    : Eigen::Matrix3d(request.amounts.asDiagonal());
    if (own == Eigen::Matrix3d::Identity()) {
        return {};
    }
    const std::optional<Eigen::Vector3d> common = pivot.origin.cast<double>();
    return editsAboutPivot(document, objects, axes * own * axes.inverse(),
                           request.settings.ownPivots ? std::nullopt : common);
}

Repeat repeatOfTransform(const TransformRequest& request) {
    return {request.verb, Repeat::Effect::Transform,
            [request](const Document& document, const std::vector<Handle>& objects) {
                return transformCommand(document, objects, request);
            }};
}

Command transformCommand(const Document& document, const std::vector<Handle>& objects,
                         const TransformRequest& request) {
    const auto pivot = pivotAmong(document, objects, request.settings, request.mode, request.placedPivot);
    return {request.verb + " " + describeObjects(document, objects),
            transformEdits(document, objects, request, pivot.value_or(Pivot())), repeatOfTransform(request)};
}

Command duplicateCommand(const Document& document, const std::vector<Handle>& objects,
                         const Eigen::Vector3d& offset) {
    return {"Duplicate " + describeObjects(document, objects),
            {Duplicate{objects, offset}},
            {"Duplicate", Repeat::Effect::Duplicate,
             [offset](const Document& later, const std::vector<Handle>& others) {
                 return duplicateCommand(later, others, offset);
             }}};
}

Repeat lastRepeat(const History& history) {
    const std::vector<History::Step>& steps = history.steps();
    const std::size_t last = history.position();
    if (last == 0 || !steps[last].command->repeat.make) {
        fail("{}. Repeat Last repeats a move, rotation, scale, duplicate or array",
             last == 0 ? "Nothing has been done yet"
                       : fmt::format("\"{}\" cannot be repeated", steps[last].command->name));
    }
    const auto does = [&](std::size_t step, Repeat::Effect effect) {
        return step > 0 && steps[step].command->repeat.make && steps[step].command->repeat.effect == effect;
    };
    std::size_t first = last;
    while (does(first, Repeat::Effect::Transform) &&
           steps[first - 1].selectionAfter == steps[first].selectionBefore) {
        --first;
    }
    if (first == last || !does(first, Repeat::Effect::Duplicate)) {
        return steps[last].command->repeat;
    }
    std::vector<Repeat> parts;
    for (std::size_t step = first; step <= last; ++step) {
        parts.push_back(steps[step].command->repeat);
    }
    return repeatInTurn(parts);
}

} // namespace trestle
