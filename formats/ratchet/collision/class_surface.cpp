#include "formats/ratchet/collision/class_surface.h"

namespace trestle::ratchet {

const std::vector<TiePacket>& ClassSurface::packets(bool finest) const {
    const auto& lods = class_->lods;
    for (std::size_t step = 0; step < lods.size(); ++step) {
        if (const auto& lod = lods[finest ? step : lods.size() - 1 - step]; !lod.empty()) {
            return lod;
        }
    }
    return lods.front();
}

const Box& ClassSurface::bounds() const {
    return bounds_.get([&] {
        Box box;
        for (const bool finest : {false, true}) {
            for (const TiePacket& packet : packets(finest)) {
                for (const TieVertex& vertex : packet.vertices) {
                    box.extend(class_->toClassSpace(vertex.position));
                }
            }
        }
        return box;
    });
}

const ClassSurface::Detail& ClassSurface::detail(bool finest) const {
    return details_[finest ? 1 : 0].get([&] {
        Detail made;
        for (const TiePacket& packet : packets(finest)) {
            for (const TieStrip& strip : packet.strips) {
                for (std::size_t last = 2; last < strip.count; ++last) {
                    Triangle& triangle = made.triangles.emplace_back();
                    Box& box = made.boxes.emplace_back();
                    for (std::size_t corner = 0; const std::uint16_t vertex : packet.triangle(strip, last)) {
                        triangle[corner] = class_->toClassSpace(packet.vertices[vertex].position);
                        box.extend(triangle[corner++]);
                    }
                }
            }
        }
        made.triangles.shrink_to_fit();
        made.boxes.shrink_to_fit();
        made.tree = BoxTree(made.boxes);
        return made;
    });
}

std::optional<Vector3> ClassSurface::nearest(const Vector3& point, float reach, float enough) const {
    std::optional<Vector3> best;
    const auto search = [&](const Detail& lod, float radius) {
        Box region(point.array() - radius, point.array() + radius);
        lod.tree.touching(region, [&](std::uint32_t item) {
            if (region.isEmpty() || lod.boxes[item].squaredExteriorDistance(point) > radius * radius) {
                return;
            }
            const Vector3 candidate = closestPoint(lod.triangles[item], point);
            if (const float distance = (candidate - point).norm(); distance <= radius) {
                best = candidate;
                reach = radius = distance;
                region = distance <= enough ? Box() : Box(point.array() - radius, point.array() + radius);
            }
        });
    };
    search(detail(false), std::min(enough, reach));
    for (const bool finest : {false, true}) {
        if (!best || reach > enough) {
            search(detail(finest), reach);
        }
    }
    return best;
}

} // namespace trestle::ratchet
