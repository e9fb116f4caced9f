#include "render/geometry.h"

#include <Qt3DCore/QGeometry>

#include <numeric>

namespace trestle::render {

using Qt3DCore::QAttribute;

namespace {

struct StrokeVertex {
    std::array<float, 3> position;
    std::array<float, 3> otherEnd;
    Color color;
    float side;
};

constexpr std::array<AttributeLayout, 4> strokeLayouts{
    {{"position", offsetof(StrokeVertex, position), 3},
     {"otherEnd", offsetof(StrokeVertex, otherEnd), 3},
     {"color", offsetof(StrokeVertex, color), 4, QAttribute::UnsignedByte},
     {"side", offsetof(StrokeVertex, side), 1}}};

} // namespace

std::size_t uploadDifferences(Qt3DCore::QBuffer& buffer, std::string_view bytes, std::size_t elementSize) {
    const QByteArray old = buffer.data();
    const auto differs = [&](std::size_t offset) {
        return offset < bytes.size() &&
               bytes.substr(offset, elementSize) != std::string_view(old.data() + offset, elementSize);
    };
    std::size_t sent = 0;
    for (std::size_t offset = 0; offset < bytes.size(); offset += elementSize) {
        const std::size_t first = offset;
        while (differs(offset)) {
            offset += elementSize;
        }
        if (offset > first) {
            buffer.updateData(static_cast<int>(first),
                              QByteArray(bytes.data() + first, static_cast<qsizetype>(offset - first)));
            sent += offset - first;
        }
    }
    return sent;
}

DrawCall::DrawCall(Qt3DCore::QNode* parent, Primitive primitive,
                   std::initializer_list<Qt3DCore::QComponent*> components)
    : entity_(new Qt3DCore::QEntity), view_(new Qt3DCore::QGeometryView),
      renderer_(new Qt3DRender::QGeometryRenderer) {
    view_->setPrimitiveType(primitive);
    view_->setGeometry(new Qt3DCore::QGeometry);
    renderer_->setView(view_);
    // Culling is the core's work. Any stated bounds keep Qt3D from reading the buffers to find them.
    renderer_->setMinPoint({-1, -1, -1});
    renderer_->setMaxPoint({1, 1, 1});
    entity_->addComponent(renderer_);
    for (Qt3DCore::QComponent* component : components) {
        entity_->addComponent(component);
    }
    entity_->setEnabled(false);
    attached(entity_, parent);
}

void DrawCall::addAttributes(Qt3DCore::QBuffer* buffer, std::size_t stride,
                             std::span<const AttributeLayout> layouts, unsigned divisor) {
    for (const AttributeLayout& layout : layouts) {
        auto* attribute =
            new QAttribute(buffer, layout.name, layout.type, layout.components, 0, layout.offset, stride);
        attribute->setDivisor(divisor);
        view_->geometry()->addAttribute(attribute);
    }
}

void DrawCall::setIndices(Qt3DCore::QBuffer* buffer, std::size_t first) {
    indices_ = new QAttribute(buffer, QAttribute::UnsignedInt, 1, 0, first * sizeof(std::uint32_t), 0);
    indices_->setAttributeType(QAttribute::IndexAttribute);
    view_->geometry()->addAttribute(indices_);
}

void DrawCall::setCounts(std::size_t vertices, std::size_t instances) {
    entity_->setEnabled(vertices > 0 && instances > 0);
    if (entity_->isEnabled()) {
        view_->setVertexCount(static_cast<int>(vertices));
        view_->setInstanceCount(static_cast<int>(instances));
        // The view's count is what is drawn, and a change of this one is expensive.
        indices_->setCount(std::max<std::size_t>(indices_->count(), vertices));
    }
}

ColoredDraw::ColoredDraw(Qt3DCore::QNode* parent, Primitive primitive,
                         std::initializer_list<Qt3DCore::QComponent*> components)
    : vertices_(attached(new Qt3DCore::QBuffer, parent)), indices_(attached(new Qt3DCore::QBuffer, parent)),
      call_(parent, primitive, components) {
    constexpr std::array<AttributeLayout, 2> layouts{
        {{"position", offsetof(ColoredVertex, position), 3},
         {"color", offsetof(ColoredVertex, color), 4, QAttribute::UnsignedByte}}};
    call_.addAttributes(vertices_, sizeof(ColoredVertex), layouts);
    call_.setIndices(indices_, 0);
}

std::size_t ColoredDraw::set(const std::vector<ColoredVertex>& vertices, std::vector<std::uint32_t> indices) {
    if (indices.empty()) {
        indices.resize(vertices.size());
        std::iota(indices.begin(), indices.end(), 0);
    }
    count_ = indices.size();
    setVisible(true);
    return count_ == 0 ? 0 : upload(*vertices_, vertices) + upload(*indices_, indices);
}

QuadDraw::QuadDraw(Qt3DCore::QNode* parent, Qt3DCore::QComponent* material, Qt3DCore::QComponent* layer,
                   std::size_t stride, std::span<const AttributeLayout> layouts)
    : vertices_(attached(new Qt3DCore::QBuffer, parent)), indices_(attached(new Qt3DCore::QBuffer, parent)),
      call_(parent, Primitive::Triangles, {material, layer}) {
    call_.addAttributes(vertices_, stride, layouts);
    call_.setIndices(indices_, 0);
}

void QuadDraw::setQuadCount(std::size_t count) {
    if (count > capacity_) {
        capacity_ = 2 * count;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t first = 0; first < 4 * capacity_; first += 4) {
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
        upload(*indices_, indices);
    }
    call_.setCounts(6 * count);
}

StrokeDraw::StrokeDraw(Qt3DCore::QNode* parent, Qt3DCore::QComponent* material, Qt3DCore::QComponent* layer)
    : quads_(parent, material, layer, sizeof(StrokeVertex), strokeLayouts) {
    quads_.setTurn(lineTurn);
}

void StrokeDraw::set(std::span<const Line> lines) {
    std::vector<StrokeVertex> corners;
    corners.reserve(4 * lines.size());
    for (const Line& line : lines) {
        const std::array from{line.from.x(), line.from.y(), line.from.z()};
        const std::array to{line.to.x(), line.to.y(), line.to.z()};
        corners.insert(corners.end(), {{from, to, line.color, 1},
                                       {from, to, line.color, -1},
                                       {to, from, line.color, 1},
                                       {to, from, line.color, -1}});
    }
    quads_.set(corners);
}

} // namespace trestle::render
