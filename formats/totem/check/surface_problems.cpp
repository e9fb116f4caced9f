#include "formats/totem/check/surface_problems.h"

#include "formats/totem/shape/wall_tree.h"

namespace trestle::totem {
namespace {

using Messages = std::vector<std::string>;

std::vector<std::uint32_t> numbersWhere(std::size_t count, const std::function<bool(std::uint32_t)>& holds) {
    std::vector<std::uint32_t> numbers;
    for (std::uint32_t number = 0; number < count; ++number) {
        if (holds(number)) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

void addListed(Messages& messages, std::string_view start, std::string_view one, std::string_view many,
               const std::vector<std::uint32_t>& numbers) {
    if (!numbers.empty()) {
        messages.push_back(fmt::format("{} {}", start, listed(one, many, numbers)));
    }
}

void addBadTailIndices(Messages& messages, const Surface& surface) {
    const SurfaceTail& tail = *surface.tail;
    const std::size_t patches = surface.patches.size();
    if (tail.bounds.size() > patches) {
        messages.push_back(fmt::format("It has {} patch bounds for {} patches", tail.bounds.size(), patches));
    }
    addListed(messages, "The zone is out of range in", "patch", "patches",
              numbersWhere(patches, [&](auto patch) {
                  return !tail.zones.empty() && surface.patches[patch].zone >= tail.zones.size();
              }));
    if (!wallPathsOf(tail.wallTree, surface.walls.size()).sound) {
        messages.emplace_back(
            "The wall tree has a child that is out of range, is reached twice or is nested too deeply");
    }
    std::vector<std::uint32_t> order = tail.drawOrder;
    sortDistinct(order);
    if (tail.drawOrder.size() != patches || order.size() != patches ||
        (patches > 0 && order.back() >= patches)) {
        messages.emplace_back("The draw order does not list every patch once");
    }
}

Messages badIndices(const Surface& surface) {
    Messages messages;
    addListed(messages, "A vertex is out of range in", "curve", "curves",
              numbersWhere(surface.curves.size(), [&](auto curve) { return !isSoundCurve(surface, curve); }));
    addListed(messages, "A curve is out of range in", "patch", "patches",
              numbersWhere(surface.patches.size(), [&](auto patch) {
                  return std::ranges::max(surface.patches[patch].curves) >= surface.curves.size();
              }));
    addListed(messages, "A normal is out of range in", "patch", "patches",
              numbersWhere(surface.patches.size(), [&](auto patch) {
                  return std::ranges::max(surface.patches[patch].normals) >= surface.normals.size();
              }));
    const auto strays = [&](const std::vector<Barrier>& list) {
        return numbersWhere(list.size(),
                            [&](auto index) { return list[index].curve >= surface.curves.size(); });
    };
    addListed(messages, "The curve is out of range in", "wall", "walls", strays(surface.walls));
    addListed(messages, "The curve is out of range in", "ledge", "ledges", strays(surface.ledges));
    if (surface.tail) {
        addBadTailIndices(messages, surface);
    }
    return messages;
}

bool hasOpenSeam(const Surface& surface, const Patch& patch) {
    for (std::size_t side = 0; side < 4; ++side) {
        if (surface.vertices[sideOf(surface, patch, side).back()] !=
            surface.vertices[sideOf(surface, patch, (side + 1) % 4).front()]) {
            return true;
        }
    }
    return false;
}

Messages staleBounds(const Staleness& stale) {
    Messages messages;
    addListed(messages, "The sphere or the box does not enclose", "patch", "patches", stale.patches);
    addListed(messages, "A cell of the collision grid omits", "patch", "patches", stale.unfiled);
    addListed(messages, "A sphere does not enclose", "wall", "walls", stale.walls);
    addListed(messages, "The sphere does not enclose", "ledge", "ledges", stale.ledges);
    if (stale.headerSphere || stale.headerBox) {
        messages.emplace_back("The bounds in its header do not enclose it");
    }
    return messages;
}

} // namespace

void checkSurface(const LevelState& state, FileIndex file, std::vector<Problem>& found) {
    const SurfaceState& surface = state.surface(file);
    const Surface& record = surface.record(state.order());
    const auto report = [&](const char* rule, const Messages& messages, const char* fix) {
        for (const std::string& message : messages) {
            found.push_back({Problem::Severity::Error, {surfaceKind, file}, rule, message, fix});
        }
    };
    report("bad-index", badIndices(record), "");
    Messages seams;
    addListed(seams, "A side does not end where the next starts in", "patch", "patches",
              numbersWhere(record.patches.size(), [&](auto patch) {
                  return surface.topology().rims[patch] && hasOpenSeam(record, record.patches[patch]);
              }));
    report("open-seam", seams, "");
    Messages numbers;
    addListed(numbers, "There is an invalid number in", "normal", "normals",
              numbersWhere(record.normals.size(),
                           [&](auto normal) { return !record.normals[normal].allFinite(); }));
    addListed(numbers, "A texture coordinate is invalid in", "patch", "patches",
              numbersWhere(record.patches.size(), [&](auto patch) {
                  return record.patches[patch].texcoords != surface.tables().looks[patch].texcoords;
              }));
    report("bad-number", numbers, "");
    const Staleness& stale = surface.staleness(state.order());
    report(staleBoundsRule, staleBounds(stale), "Refit the bounds");
    if (stale.brokenGrid) {
        report(staleBoundsRule, {"The collision grid has a size or an index that is invalid"},
               "Rebuild the grid");
    }
}

bool hasBadIndex(const Surface& surface) {
    return !badIndices(surface).empty();
}

std::string listed(std::string_view one, std::string_view many, const std::vector<std::uint32_t>& numbers) {
    if (numbers.size() == 1) {
        return fmt::format("{} {}", one, numbers.front());
    }
    const auto shown = std::span(numbers).first(std::min<std::size_t>(numbers.size(), 8));
    return fmt::format("{} {} ({}{})", numbers.size(), many, fmt::join(shown, ", "),
                       shown.size() < numbers.size() ? ", ..." : "");
}

} // namespace trestle::totem
