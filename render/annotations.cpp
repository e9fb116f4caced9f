#include "render/annotations.h"

#include "core/base/text.h"
#include "core/tools/gizmo.h"

#include <QLineF>

namespace trestle::render {
namespace {

constexpr Color plateColor{22, 25, 30, 215};
constexpr Color inkColor{236, 239, 244};
constexpr Color headingColor{170, 180, 194};
constexpr float screenMargin = 8;

QString screenText(const std::string& text) {
    // No more fits on a screen.
    return QString::fromStdString(printable(text)).left(400);
}

/// Breaks at spaces, and shortens a word that is too long by itself.
QStringList wrappedRows(ScreenPainter& painter, const QString& text, float width) {
    QStringList rows;
    for (const QString& word : text.split(' ')) {
        if (!rows.isEmpty() && painter.widthOf(rows.back() + ' ' + word) <= width) {
            rows.back() += ' ' + word;
        } else {
            rows << painter.elided(word, width);
        }
    }
    return rows;
}

} // namespace

void drawLabels(ScreenPainter& painter, const Camera& camera, std::span<const Overlay::Label> labels) {
    constexpr std::size_t labelLimit = 40;
    const QRectF view(0, 0, camera.viewSize.x(), camera.viewSize.y());
    std::vector<std::pair<const Overlay::Label*, QPointF>> shown;
    QPointF sum;
    for (const Overlay::Label& label : labels) {
        const std::optional<Vector2> pixel = camera.pixelOf(label.position);
        if (pixel && pixel->allFinite() && view.contains(pixel->x(), pixel->y()) &&
            shown.size() < labelLimit) {
            sum += shown.emplace_back(&label, QPointF(pixel->x(), pixel->y())).second;
        }
    }
    std::vector<QRectF> taken;
    for (const auto& [label, point] : shown) {
        // Away from the others' points, which lie on what they name.
        QLineF leader(point, 2 * point - sum / static_cast<double>(shown.size()) + QPointF(1, -1));
        leader.setLength(shown.size() == 1 ? 14 : 60);
        const QString text = screenText(label->text);
        QRectF plate(0, 0, painter.widthOf(text) + 14, painter.lineHeight() + 2);
        const bool isLeft = leader.dx() < 0;
        plate.moveCenter(leader.p2() + QPointF((isLeft ? -0.5 : 0.5) * plate.width(), 0));
        plate.moveLeft(std::max(std::min(plate.left(), view.right() - plate.width()), 0.0));
        plate.moveTop(std::max(std::min(plate.top(), view.bottom() - plate.height()), 0.0));
        while (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(plate); })) {
            plate.translate(0, 4);
        }
        taken.push_back(plate);
        const Color color{label->color.r, label->color.g, label->color.b};
        painter.drawLine(point, {isLeft ? plate.right() : plate.left(), plate.center().y()}, 1.2F, inkColor);
        painter.fillRect({point - QPointF(2, 2), QSizeF(4, 4)}, inkColor);
        painter.fillRect(plate, plateColor);
        painter.fillRect({plate.topLeft(), QSizeF(5, plate.height())}, color);
        painter.drawText(plate.topLeft() + QPointF(9, 1), text, inkColor);
    }
}

void drawLegend(ScreenPainter& painter, const Camera& camera, std::span<const LegendEntry> legend) {
    constexpr float swatchRoom = 22;
    const float step = painter.lineHeight() + 1;
    const auto rowLimit = static_cast<std::size_t>(std::max(0.85F * camera.viewSize.y() / step, 2.0F));
    // Only an entry's first row has its swatch.
    std::vector<std::tuple<const LegendEntry*, QString, bool>> rows;
    float width = 0;
    for (const LegendEntry& entry : legend) {
        const float indent = entry.swatch == LegendEntry::Swatch::None ? 0 : swatchRoom;
        for (bool first = true;
             const QString& row : wrappedRows(painter, screenText(entry.text), 290 - indent)) {
            rows.emplace_back(&entry, row, std::exchange(first, false));
            width = std::max(width, indent + painter.widthOf(row));
        }
    }
    if (rows.size() > rowLimit) {
        rows.resize(rowLimit);
        std::get<1>(rows.back()) = "…";
        std::get<2>(rows.back()) = false;
    }
    if (rows.empty()) {
        return;
    }
    painter.fillRect({screenMargin, screenMargin, width + 16, step * static_cast<float>(rows.size()) + 10},
                     plateColor);
    for (QPointF place(screenMargin + 8, screenMargin + 5); const auto& [entry, text, hasSwatch] : rows) {
        const bool isHeading = entry->swatch == LegendEntry::Swatch::None;
        if (hasSwatch && !isHeading) {
            const qreal height = entry->swatch == LegendEntry::Swatch::Line ? 3 : 11;
            painter.fillRect({place.x(), place.y() + (step - height) / 2, 15, height},
                             {entry->color.r, entry->color.g, entry->color.b});
        }
        painter.drawText(place + QPointF(isHeading ? 0 : swatchRoom, 0), text,
                         isHeading ? headingColor : inkColor);
        place.ry() += step;
    }
}

void drawAxes(ScreenPainter& painter, const Camera& camera) {
    constexpr float reach = 28;
    QString position = "Camera";
    for (const float coordinate : camera.position) {
        position += "  " + QString::number(std::round(coordinate * 10.0) / 10 + 0.0, 'f', 1);
    }
    QRectF plate(0, 0, painter.widthOf(position) + 12, painter.lineHeight() + 4);
    plate.moveBottomRight({camera.viewSize.x() - screenMargin, camera.viewSize.y() - screenMargin});
    painter.fillRect(plate, plateColor);
    painter.drawText(plate.topLeft() + QPointF(6, 2), position, inkColor);

    const QPointF centre = plate.topRight() - QPointF(reach + 10, reach + 14);
    std::array<int, 3> farFirst{0, 1, 2};
    std::ranges::sort(farFirst, std::greater(), [&](int axis) { return camera.forward()[axis]; });
    for (const int axis : farFirst) {
        const QPointF tip = centre + reach * QPointF(camera.right()[axis], -camera.up()[axis]);
        const QString letter(QChar('X' + axis));
        const qreal half = painter.lineHeight() / 2;
        painter.drawLine(centre, tip, 4.5F, plateColor);
        painter.drawLine(centre, tip, 2.5F, axisColors[axis]);
        painter.fillRect({tip - QPointF(half, half), tip + QPointF(half, half)}, axisColors[axis]);
        painter.drawText(tip - QPointF(painter.widthOf(letter) / 2, half), letter, {16, 18, 22});
    }
}

} // namespace trestle::render
