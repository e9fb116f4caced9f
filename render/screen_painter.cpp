#include "render/screen_painter.h"

#include <QGuiApplication>
#include <QPainter>
#include <QVector2D>
#include <QtMath>

namespace trestle::render {
namespace {

/// The atlas has this many cells each way. The first is white, for shapes.
constexpr int atlasCells = 16;
constexpr int glyphMargin = 2;

} // namespace

ScreenPainter::ScreenPainter(Qt3DCore::QNode* parent, Pipeline& pipeline)
    : metrics_(QGuiApplication::font()) {
    auto* texture = new Qt3DRender::QTexture2D;
    pixels_ = new TexturePixels(texture);
    pixels_->set(std::make_shared<const Image>(Image{{}, 1, 1, {{255, 255, 255}}}));
    texture->addTextureImage(pixels_);
    constexpr std::array<AttributeLayout, 3> layouts{
        {{"position", offsetof(Vertex, position), 2},
         {"uv", offsetof(Vertex, uv), 2},
         {"color", offsetof(Vertex, color), 4, Qt3DCore::QAttribute::UnsignedByte}}};
    quads_.emplace(parent, pipeline.screenMaterial(attached(texture, parent)), pipeline.onTop, sizeof(Vertex),
                   layouts);
    quads_->setTurn(screenTurn);
}

void ScreenPainter::begin(qreal pixelRatio) {
    vertices_.clear();
    if (std::exchange(pixelRatio_, pixelRatio) != pixelRatio ||
        glyphs_.size() >= atlasCells * atlasCells - 1) {
        clearAtlas();
    }
}

bool ScreenPainter::end() {
    quads_->set(vertices_);
    if (atlasChanged_) {
        Image image{{}, atlas_.width(), atlas_.height()};
        image.pixels.resize(atlas_.sizeInBytes() / sizeof(Color));
        std::ranges::transform(
            std::span(reinterpret_cast<const QRgb*>(atlas_.constBits()), image.pixels.size()),
            image.pixels.begin(), [](QRgb pixel) {
                return Color{255, 255, 255, std::uint8_t(qAlpha(pixel))};
            });
        pixels_->set(std::make_shared<const Image>(std::move(image)));
    }
    return std::exchange(atlasChanged_, false);
}

float ScreenPainter::widthOf(const QString& text) {
    qreal width = 0;
    for (const char32_t letter : text.toUcs4()) {
        width += glyphOf(letter).advance;
    }
    return static_cast<float>(width);
}

QString ScreenPainter::elided(const QString& text, float width) const {
    return metrics_.elidedText(text, Qt::ElideMiddle, width);
}

void ScreenPainter::drawText(QPointF topLeft, const QString& text, Color color) {
    // On whole pixels, or the letters would lose rows.
    topLeft = (QPointF((topLeft * pixelRatio_).toPoint()) - QPointF(glyphMargin, 0)) / pixelRatio_;
    for (const char32_t letter : text.toUcs4()) {
        const Glyph& glyph = glyphOf(letter);
        const QRectF rect(topLeft, QSizeF(glyph.cell.size()) / pixelRatio_);
        if (letter != ' ') {
            addQuad({rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()}, glyph.cell,
                    color);
        }
        topLeft.rx() += glyph.advance;
    }
}

void ScreenPainter::fillRect(const QRectF& rect, Color color) {
    addQuad({rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()}, {2, 2, 0, 0}, color);
}

void ScreenPainter::drawLine(const QPointF& from, const QPointF& to, float width, Color color) {
    const QPointF side = (QVector2D(to - from).normalized() * width / 2).toPointF();
    const QPointF across(-side.y(), side.x());
    addQuad({from + across, to + across, to - across, from - across}, {2, 2, 0, 0}, color);
}

const ScreenPainter::Glyph& ScreenPainter::glyphOf(char32_t letter) {
    if (const auto found = glyphs_.find(letter); found != glyphs_.end()) {
        return found->second;
    }
    const int number = static_cast<int>(glyphs_.size()) + 1;
    if (number >= atlasCells * atlasCells) {
        return glyphs_.at('?');
    }
    const QString text = QString::fromUcs4(&letter, 1);
    const QSize cell = atlas_.size() / atlasCells;
    const QPoint corner(number % atlasCells * cell.width(), number / atlasCells * cell.height());
    QPainter painter(&atlas_);
    painter.setClipRect(QRect(corner, cell));
    painter.translate(corner + QPoint(glyphMargin, 0));
    painter.scale(pixelRatio_, pixelRatio_);
    painter.setPen(Qt::white);
    painter.setFont(QGuiApplication::font());
    painter.drawText(QPointF(0, qRound(metrics_.ascent())), text);
    atlasChanged_ = true;
    const int advance = qRound(metrics_.horizontalAdvance(text) * pixelRatio_);
    return glyphs_[letter] = {
               {corner, QSize(std::min(advance + 2 * glyphMargin, cell.width()), cell.height())},
               advance / pixelRatio_};
}

void ScreenPainter::clearAtlas() {
    const int height = qCeil(metrics_.height() * pixelRatio_) + 1;
    atlas_ = QImage(atlasCells * (height + 2 * glyphMargin), atlasCells * height,
                    QImage::Format_ARGB32_Premultiplied);
    atlas_.fill(Qt::transparent);
    QPainter(&atlas_).fillRect(0, 0, 4, 4, Qt::white);
    glyphs_.clear();
    // Ahead of need, so that a new legend seldom changes the texture.
    for (char32_t letter = ' '; letter <= '~'; ++letter) {
        glyphOf(letter);
    }
}

void ScreenPainter::addQuad(const std::array<QPointF, 4>& corners, const QRectF& cell, Color color) {
    const std::array<QPointF, 4> texels{cell.topLeft(), cell.topRight(), cell.bottomRight(),
                                        cell.bottomLeft()};
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        vertices_.push_back(
            {{float(corners[corner].x()), float(corners[corner].y())},
             {float(texels[corner].x() / atlas_.width()), float(texels[corner].y() / atlas_.height())},
             color});
    }
}

} // namespace trestle::render
