#include "core/editing/command.h"

#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "core/io/file.h"

namespace trestle {

Outcome applyEdits(const Snapshot& snapshot, std::span<const Edit> edits) {
    std::unique_ptr<Document> copy = snapshot->clone();
    std::vector<Handle> created;
    BakedCollision collision = BakedCollision::Follows;
    for (const Edit& edit : edits) {
        if (std::holds_alternative<KeepCollision>(edit)) {
            collision = BakedCollision::Stays;
        }
        std::ranges::copy(copy->apply(edit, collision), std::back_inserter(created));
    }
    if (copy->changedSince(*snapshot).empty()) {
        return {snapshot, {}};
    }
    return {std::move(copy), std::move(created)};
}

std::vector<Handle> EditDraft::add(Edit edit) {
    return trial_->apply(edits_.emplace_back(std::move(edit)), BakedCollision::Stays);
}

std::vector<Edit> editsAboutPivot(const Document& document, std::span<const Handle> objects,
                                  const Eigen::Matrix3d& linear,
                                  const std::optional<Eigen::Vector3d>& pivot) {
    if (pivot) {
        return {Transform{{objects.begin(), objects.end()}, aboutPivot(linear, *pivot)}};
    }
    std::vector<Handle> distinct(objects.begin(), objects.end());
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    std::vector<Edit> edits;
    edits.reserve(distinct.size());
    for (const Handle object : distinct) {
        const Vector3 origin = document.frame(object).value_or(Affine::Identity()).translation();
        edits.emplace_back(Transform{{object}, aboutPivot(linear, origin.cast<double>())});
    }
    return edits;
}

Edit replacementFrom(const Path& source, Handle payload) {
    constexpr std::uint64_t payloadLimit = 256 << 20;
    return Insert{payload.kind, readFile(source, payloadLimit), payload};
}

std::string describeObjects(const Document& document, std::span<const Handle> objects) {
    if (objects.size() == 1) {
        return shortIdOf(document, objects.front());
    }
    const bool alike = !objects.empty() && std::ranges::all_of(objects, [&](Handle object) {
        return object.kind == objects.front().kind;
    });
    return counted(objects.size(), alike ? kindOf(document, objects.front()).name : "object");
}

} // namespace trestle
