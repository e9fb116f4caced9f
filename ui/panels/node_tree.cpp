#include "core/document/object_id.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"

#include <QCoreApplication>
#include <QScopedValueRollback>
#include <QSlider>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace trestle::ui {
namespace {

struct PartItem : QTreeWidgetItem {
    Handle part;
};

/// The tree inside the selected object, filled as it is opened, and a slider for the depth that is drawn.
class NodeTree : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(NodeTree)

public:
    explicit NodeTree(Session& session) : session_(session) {
        tree_->setHeaderHidden(true);
        tree_->setUniformRowHeights(true);
        tree_->setIndentation(12);
        tree_->setFrameShape(QFrame::NoFrame);
        depth_->setPageStep(1);

        depthValue_->setFixedWidth(fontMetrics().horizontalAdvance(tr("all")) + 8);
        setFocusProxy(tree_);
        auto* row = new QHBoxLayout;
        row->setContentsMargins(4, 0, 0, 0);
        row->addWidget(plainLabel(tr("Depth")));
        row->addWidget(depth_, 1);
        row->addWidget(depthValue_);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2, 2, 2, 0);
        column->addLayout(row);
        column->addWidget(tree_);

        connect(&session, &Session::opened, this, &NodeTree::follow);
        connect(&session, &Session::selected, this, &NodeTree::follow);
        connect(&session, &Session::checked, this, &NodeTree::follow);
        connect(tree_, &QTreeWidget::itemExpanded, this, &NodeTree::fill);
        connect(tree_, &QTreeWidget::itemActivated, this, [this] { session_.frameSelection(); });
        connect(tree_, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
            if (!quiet_ && item != nullptr) {
                const QScopedValueRollback quiet(quiet_, true);
                session_.editor().reveal(static_cast<PartItem*>(item)->part);
            }
        });
        connect(depth_, &QSlider::valueChanged, this, [this](int depth) {
            depthValue_->setText(depth < 0 ? tr("all") : QString::number(depth));
            session_.changeOverlays([&](OverlayOptions& options) {
                options.depth = depth < 0 ? std::nullopt : std::optional(depth);
            });
        });
    }

private:
    void follow() {
        if (quiet_) {
            return;
        }
        const QScopedValueRollback quiet(quiet_, true);
        const Handle owner = session_.hasSelection()
                                 ? ownerOf(session_.document(), session_.editor().selection().back())
                                 : Handle();
        const Snapshot snapshot = session_.derived();
        if (owner != owner_ || snapshot != snapshot_) {
            owner_ = owner;
            snapshot_ = snapshot;
            rebuild();
        }
        if (tree_->topLevelItemCount() > 0) {
            QTreeWidgetItem* item = itemOf(session_.editor().inspected());
            tree_->setCurrentItem(item != nullptr ? item : tree_->topLevelItem(0));
        }
    }

    void rebuild() {
        tree_->clear();
        const bool shows = owner_ && snapshot_ && !snapshot_->innerParts(owner_).empty();
        // The last level is what the boxes hold, and the first branch is the deepest.
        int levels = -1;
        for (auto parts = shows ? snapshot_->innerParts(owner_) : std::vector<Handle>(); !parts.empty();
             ++levels) {
            parts = snapshot_->innerParts(parts.front());
        }
        depth_->setEnabled(levels > 0);
        if (levels > 0 || !session_.isOpen() || !session_.overlayOptions().depth) {
            const QSignalBlocker unheard(depth_);
            depth_->setRange(-1, std::max(levels - 1, 0));
            depth_->setValue(session_.overlayOptions().depth.value_or(-1));
            depthValue_->setText(depth_->value() < 0 ? tr("all") : QString::number(depth_->value()));
        }
        if (levels > 0 && session_.overlayOptions().depth >= levels) {
            session_.changeOverlays([&](OverlayOptions& options) { options.depth = levels - 1; });
        }
        if (shows) {
            addItem(tree_->invisibleRootItem(), owner_)->setExpanded(true);
        }
    }

    QTreeWidgetItem* addItem(QTreeWidgetItem* parent, Handle part) {
        auto* item = new PartItem;
        item->part = part;
        const std::string name = part == owner_
                                     ? idOf(*snapshot_, part)
                                     : fmt::format("{} {}", kindOf(*snapshot_, part).name, part.part);
        const std::string caption = part == owner_ ? "" : snapshot_->caption(part);
        item->setText(0, qtText(caption.empty() ? name : name + " · " + caption));
        if (!snapshot_->innerParts(part).empty()) {
            item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        }
        parent->addChild(item);
        return item;
    }

    void fill(QTreeWidgetItem* item) {
        if (item->childCount() == 0) {
            for (const Handle part : snapshot_->innerParts(static_cast<PartItem*>(item)->part)) {
                addItem(item, part);
            }
        }
    }

    /// Null for a part that is not in the tree.
    QTreeWidgetItem* itemOf(Handle part) {
        if (!part || part == owner_) {
            return part ? tree_->topLevelItem(0) : nullptr;
        }
        QTreeWidgetItem* above = itemOf(snapshot_->parent(part));
        if (above != nullptr) {
            fill(above);
        }
        for (int child = 0; above != nullptr && child < above->childCount(); ++child) {
            if (static_cast<PartItem*>(above->child(child))->part == part) {
                return above->child(child);
            }
        }
        return nullptr;
    }

    Session& session_;
    Handle owner_;
    Snapshot snapshot_;
    QTreeWidget* tree_ = described(new QTreeWidget, tr("Nodes"),
                                   tr("The tree of boxes in the selected object. Select a node to colour its "
                                      "children and their triangles."));
    QSlider* depth_ = described(new QSlider(Qt::Horizontal), tr("Depth"),
                                tr("Draw only the boxes at this depth of the tree"));
    QLabel* depthValue_ = plainLabel(tr("all"));
    bool quiet_ = false;
};

} // namespace

QWidget* makeNodeTree(Session& session) {
    return new NodeTree(session);
}

} // namespace trestle::ui
