#pragma once

#include "core/scene/model.h"
#include "render/nodes.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometryView>
#include <Qt3DRender/QGeometryRenderer>

#include <span>

// Qt3D's buffers and draw calls, with less ceremony.
namespace trestle::render {

using Primitive = Qt3DCore::QGeometryView::PrimitiveType;

template <typename Element>
std::size_t upload(Qt3DCore::QBuffer& buffer, const std::vector<Element>& elements) {
    const std::size_t size = elements.size() * sizeof(Element);
    buffer.setData(QByteArray(reinterpret_cast<const char*>(elements.data()), static_cast<qsizetype>(size)));
    return size;
}

/// Sends only the runs of elements that differ from what the buffer holds, which is as many.
std::size_t uploadDifferences(Qt3DCore::QBuffer& buffer, std::string_view bytes, std::size_t elementSize);

template <typename Element>
std::size_t uploadDifferences(Qt3DCore::QBuffer& buffer, const std::vector<Element>& elements) {
    return uploadDifferences(
        buffer, {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)},
        sizeof(Element));
}

struct AttributeLayout {
    const char* name;
    std::size_t offset;
    unsigned components;
    /// Bytes reach the shader as 0 to 1.
    Qt3DCore::QAttribute::VertexBaseType type = Qt3DCore::QAttribute::Float;
};

/// Solids are drawn in the order of these, so that what covers most and costs least comes first. An opaque
/// instanced model's turn is its LOD.
constexpr std::size_t groundTurn = 4;
constexpr std::size_t cutOutTurn = 5;
constexpr std::size_t skyTurn = 6;
/// After all the meshes of a sky.
constexpr std::size_t translucentTurn = 1 << 20;
/// Overlays have turns too: faces, then lines, then dots, then text.
constexpr std::size_t lineTurn = 1;
constexpr std::size_t dotTurn = 2;
constexpr std::size_t screenTurn = 3;

/// One draw call. Qt3D owns its nodes, through `parent`.
class DrawCall {
public:
    DrawCall(Qt3DCore::QNode* parent, Primitive primitive,
             std::initializer_list<Qt3DCore::QComponent*> components);

    /// A divisor of 1 steps through the buffer by instance.
    void addAttributes(Qt3DCore::QBuffer* buffer, std::size_t stride,
                       std::span<const AttributeLayout> layouts, unsigned divisor = 0);
    void setIndices(Qt3DCore::QBuffer* buffer, std::size_t first);
    /// `rank` orders the calls of one turn, whose faces would otherwise flicker where they tie in depth.
    void setTurn(std::size_t turn, std::uint16_t rank = 0) {
        renderer_->setSortIndex(static_cast<float>(turn) + static_cast<float>(rank) / 65536);
    }
    /// Nothing is drawn while either is 0.
    void setCounts(std::size_t vertices, std::size_t instances = 1);

private:
    Qt3DCore::QEntity* entity_;
    Qt3DCore::QGeometryView* view_;
    Qt3DRender::QGeometryRenderer* renderer_;
    Qt3DCore::QAttribute* indices_ = nullptr;
};

/// As colored.vert takes it.
struct ColoredVertex {
    std::array<float, 3> position;
    Color color;

    ColoredVertex(const Vector3& place, Color tint)
        : position{place.x(), place.y(), place.z()}, color(tint) {}
};

/// A draw call of coloured vertices with buffers of its own.
class ColoredDraw {
public:
    ColoredDraw(Qt3DCore::QNode* parent, Primitive primitive,
                std::initializer_list<Qt3DCore::QComponent*> components);

    /// Without indices the vertices are drawn in order. Returns the bytes uploaded.
    std::size_t set(const std::vector<ColoredVertex>& vertices, std::vector<std::uint32_t> indices = {});
    void setVisible(bool visible) { call_.setCounts(visible ? count_ : 0); }
    void setTurn(std::size_t turn) { call_.setTurn(turn); }
    std::size_t vertexCount() const { return count_; }

private:
    Qt3DCore::QBuffer* vertices_;
    Qt3DCore::QBuffer* indices_;
    DrawCall call_;
    std::size_t count_ = 0;
};

/// A draw call of four vertices a quad, with buffers of its own.
class QuadDraw {
public:
    QuadDraw(Qt3DCore::QNode* parent, Qt3DCore::QComponent* material, Qt3DCore::QComponent* layer,
             std::size_t stride, std::span<const AttributeLayout> layouts);

    template <typename Vertex>
    void set(const std::vector<Vertex>& corners) {
        if (!corners.empty()) {
            upload(*vertices_, corners);
        }
        setQuadCount(corners.size() / 4);
    }
    void setTurn(std::size_t turn) { call_.setTurn(turn); }

private:
    void setQuadCount(std::size_t count);

    Qt3DCore::QBuffer* vertices_;
    Qt3DCore::QBuffer* indices_;
    DrawCall call_;
    std::size_t capacity_ = 0;
};

/// Lines that stroke.vert widens.
class StrokeDraw {
public:
    StrokeDraw(Qt3DCore::QNode* parent, Qt3DCore::QComponent* material, Qt3DCore::QComponent* layer);

    void set(std::span<const Line> lines);

private:
    QuadDraw quads_;
};

} // namespace trestle::render
