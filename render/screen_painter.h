#pragma once

#include "render/geometry.h"
#include "render/pipeline.h"
#include "render/textures.h"

#include <QFontMetricsF>
#include <QImage>

namespace trestle::render {

/// Draws text and flat shapes over the picture, in one call. Places are in device-independent pixels.
class ScreenPainter {
public:
    ScreenPainter(Qt3DCore::QNode* parent, Pipeline& pipeline);

    void begin(qreal pixelRatio);
    /// True if there are new letters, which take Qt3D further passes.
    bool end();

    float lineHeight() const { return static_cast<float>(metrics_.height()); }
    float widthOf(const QString& text);
    QString elided(const QString& text, float width) const;
    void drawText(QPointF topLeft, const QString& text, Color color);
    void fillRect(const QRectF& rect, Color color);
    void drawLine(const QPointF& from, const QPointF& to, float width, Color color);

private:
    struct Vertex {
        std::array<float, 2> position;
        std::array<float, 2> uv;
        Color color;
    };

    struct Glyph {
        /// In the atlas.
        QRect cell;
        qreal advance = 0;
    };

    const Glyph& glyphOf(char32_t letter);
    void clearAtlas();
    void addQuad(const std::array<QPointF, 4>& corners, const QRectF& cell, Color color);

    QFontMetricsF metrics_;
    qreal pixelRatio_ = 0;
    QImage atlas_;
    bool atlasChanged_ = false;
    std::map<char32_t, Glyph> glyphs_;
    std::vector<Vertex> vertices_;
    TexturePixels* pixels_ = nullptr;
    std::optional<QuadDraw> quads_;
};

} // namespace trestle::render
