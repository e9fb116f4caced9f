#pragma once

#include "core/document/value.h"

#include <QWidget>

#include <functional>

namespace trestle::ui {

/// Colours in rows of sixteen. A click, or the arrow keys and Enter, changes one.
class SwatchGrid : public QWidget {
    Q_OBJECT

public:
    using Chosen = std::function<void(int slot, Color color)>;

    /// Read-only without `chosen`.
    explicit SwatchGrid(Chosen chosen);

    /// Shows the last object's colours, with a stroke through each that differs in another.
    void showColors(const std::vector<Value>& values);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    QRect cellOf(int slot) const;
    int slotAt(const QPoint& place) const;
    void edit();

    Chosen chosen_;
    Colors colors_;
    std::vector<bool> mixed_;
    int current_ = 0;
};

} // namespace trestle::ui
