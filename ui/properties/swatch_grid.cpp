#include "ui/properties/swatch_grid.h"

#include "ui/widgets/labels.h"

#include <QColorDialog>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace trestle::ui {
namespace {

constexpr int swatchColumns = 16;
constexpr int swatchHeight = 13;

} // namespace

SwatchGrid::SwatchGrid(Chosen chosen) : chosen_(std::move(chosen)) {
    setFocusPolicy(chosen_ ? Qt::StrongFocus : Qt::NoFocus);
    setMinimumWidth(swatchColumns * 8);
}

void SwatchGrid::showColors(const std::vector<Value>& values) {
    colors_ = values.back().isNull() ? Colors() : values.back().as<Colors>();
    mixed_.assign(colors_.size(), false);
    for (const Value& value : values) {
        const auto* other = value.getIf<Colors>();
        for (std::size_t slot = 0; other != nullptr && slot < std::min(colors_.size(), other->size());
             ++slot) {
            mixed_[slot] = mixed_[slot] || (*other)[slot] != colors_[slot];
        }
    }
    setFixedHeight((static_cast<int>(colors_.size()) + swatchColumns - 1) / swatchColumns * swatchHeight);
    update();
}

void SwatchGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    for (int slot = 0; slot < std::ssize(colors_); ++slot) {
        const QRect cell = cellOf(slot).adjusted(0, 0, -1, -1);
        painter.fillRect(cell, qtColor(colors_[slot]));
        painter.setPen(QColor(255, 255, 255, 150));
        if (mixed_[slot]) {
            painter.drawLine(cell.bottomLeft(), cell.topRight());
        }
        if (hasFocus() && slot == current_) {
            painter.setPen(palette().color(QPalette::Link));
            painter.drawRect(cell.adjusted(0, 0, -1, -1));
        }
    }
}

void SwatchGrid::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && slotAt(event->pos()) >= 0) {
        current_ = slotAt(event->pos());
        edit();
    }
}

void SwatchGrid::keyPressEvent(QKeyEvent* event) {
    const QMap<int, int> steps{
        {Qt::Key_Left, -1}, {Qt::Key_Right, 1}, {Qt::Key_Up, -swatchColumns}, {Qt::Key_Down, swatchColumns}};
    if (steps.contains(event->key()) && !colors_.empty()) {
        current_ = std::clamp<int>(current_ + steps[event->key()], 0, colors_.size() - 1);
        update();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space) {
        edit();
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool SwatchGrid::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const int slot = slotAt(help->pos()); slot >= 0) {
            const Color color = colors_[slot];
            QToolTip::showText(
                help->globalPos(),
                tr("Slot %1: %2, %3, %4").arg(slot).arg(color.r).arg(color.g).arg(color.b).prepend("<p>") +
                    "</p>" + toolTip(),
                this);
            return true;
        }
    }
    return QWidget::event(event);
}

QRect SwatchGrid::cellOf(int slot) const {
    const int size = width() / swatchColumns;
    return {slot % swatchColumns * size, slot / swatchColumns * swatchHeight, size, swatchHeight};
}

int SwatchGrid::slotAt(const QPoint& place) const {
    for (int slot = 0; slot < std::ssize(colors_); ++slot) {
        if (cellOf(slot).contains(place)) {
            return slot;
        }
    }
    return -1;
}

void SwatchGrid::edit() {
    if (chosen_ && current_ < std::ssize(colors_)) {
        if (const QColor color =
                QColorDialog::getColor(qtColor(colors_[current_]), this, tr("Slot %1").arg(current_));
            color.isValid()) {
            chosen_(current_, colorOf(color));
        }
    }
}

} // namespace trestle::ui
