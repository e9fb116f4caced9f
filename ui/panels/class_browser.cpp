#include "core/document/object_id.h"
#include "core/view/preview.h"
#include "ui/panels/class_view.h"
#include "ui/panels/panels.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/lod_preview.h"

#include <QCoreApplication>
#include <QListWidget>
#include <QMimeData>
#include <QVBoxLayout>

namespace trestle::ui {
namespace {

constexpr int thumbnailSize = 72;

class ClassList : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(ClassList)

public:
    explicit ClassList(Session& session) : session_(session) {
        described(this, tr("Classes"),
                  tr("Drag a class into the level to place it; double-click shows its LODs"));
        setViewMode(IconMode);
        setResizeMode(Adjust);
        setMovement(Static);
        setDragDropMode(DragOnly);
        setFrameShape(NoFrame);
        setIconSize({thumbnailSize, thumbnailSize});
        setGridSize({thumbnailSize + 14, thumbnailSize + fontMetrics().height() + 12});
        thumbnails_.onFailure = [this](const QString& line) { emit session_.announced(line, true); };
        connect(&session, &Session::opened, this, &ClassList::adoptLevel);
        connect(&session, &Session::edited, this, &ClassList::followEdit);
        connect(this, &QListWidget::itemSelectionChanged, this, &ClassList::selectChosen);
        connect(this, &QListWidget::itemClicked, this, &ClassList::selectChosen);
        connect(this, &QListWidget::itemActivated, this, [this] { showClassView(window(), session_); });
    }

    Handle chosen() const {
        return selectedItems().isEmpty() ? Handle() : classes_[row(selectedItems().front())];
    }

    void selectChosen() {
        if (chosen()) {
            session_.editor().select({chosen()});
        }
    }

protected:
    QStringList mimeTypes() const override { return {classMimeType}; }

    QMimeData* mimeData(const QList<QListWidgetItem*>& /*items*/) const override {
        auto* dragged = new QMimeData;
        dragged->setData(classMimeType, QByteArray::fromStdString(idOf(session_.document(), chosen())));
        return dragged;
    }

private:
    void followEdit() {
        const Snapshot before = std::exchange(shown_, session_.editor().history().current());
        const auto modelIn = [](const Snapshot& level, Handle object) {
            return level->contains(object) ? level->classNode(object).value_or(Node()).model : nullptr;
        };
        const bool reshaped = std::ranges::any_of(shown_->changedSince(*before), [&](Handle object) {
            return object && isClassKind(*shown_, object.kind) &&
                   modelIn(before, object) != modelIn(shown_, object);
        });
        if (reshaped) {
            adoptLevel();
        } else {
            recount();
        }
    }

    void adoptLevel() {
        thumbnails_.cancel();
        shown_ = session_.isOpen() ? session_.editor().history().current() : nullptr;
        {
            const QSignalBlocker unheard(this);
            clear();
        }
        classes_.clear();
        for (std::uint32_t kind = 0; session_.isOpen() && kind < session_.document().kinds().size(); ++kind) {
            if (isClassKind(session_.document(), kind)) {
                std::ranges::copy(session_.document().objects(kind), std::back_inserter(classes_));
            }
        }
        if (classes_.empty()) {
            return;
        }
        addItems(QStringList(std::ssize(classes_), QString()));
        recount();
        thumbnails_.start([this, snapshot = shown_, classes = classes_,
                           side = qRound(thumbnailSize * devicePixelRatioF())](Progress& progress) {
            QList<QImage> pictures;
            for (const Handle placedClass : classes) {
                progress.report(0);
                // Twice the size, for smooth edges and dense screens.
                const Node node = snapshot->classNode(placedClass).value_or(Node());
                pictures << qtImage(drawPreview(node, {},
                                                cameraOnClass(node, {2 * thumbnailSize, 2 * thumbnailSize})))
                                .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            }
            return [this, pictures] {
                for (int index = 0; index < count(); ++index) {
                    item(index)->setIcon(QPixmap::fromImage(pictures[index]));
                }
                doItemsLayout();
            };
        });
    }

    void recount() {
        const Document& document = session_.document();
        std::map<Handle, std::size_t> counts;
        for (const Outline::Group& group : session_.editor().outline().groups()) {
            counts[group.placedClass] = group.members.size();
        }
        for (int index = 0; index < count(); ++index) {
            item(index)->setText(qtText(document.keyText(classes_[index])) +
                                 QString(" ×%1").arg(counts[classes_[index]]));
            item(index)->setToolTip(plainToolTip(qtText(idOf(document, classes_[index]))));
        }
    }

    Session& session_;
    Snapshot shown_;
    std::vector<Handle> classes_;
    LatestJob thumbnails_;
};

} // namespace

QWidget* makeClassBrowser(Session& session, ViewportWidget& viewport) {
    auto* panel = new QWidget;
    auto* list = new ClassList(session);
    panel->setFocusProxy(list);
    QPushButton* place =
        makeButton(ClassList::tr("Place"), ClassList::tr("Place this class in the middle of the view"), list,
                   [list, &session, &viewport] {
                       viewport.placeClass(list->chosen(), session.editor().camera.viewSize / 2);
                   });
    QPushButton* view =
        makeButton(ClassList::tr("Class View…"), ClassList::tr("Its LODs, morph gap, textures and packets"),
                   list, [list, &session] {
                       list->selectChosen();
                       showClassView(list->window(), session);
                   });
    const auto enable = [=] {
        place->setEnabled(bool(list->chosen()));
        view->setEnabled(bool(list->chosen()));
    };
    QObject::connect(list, &QListWidget::itemSelectionChanged, panel, enable);
    QObject::connect(&session, &Session::opened, panel, enable);
    auto* row = new QHBoxLayout;
    row->addWidget(place);
    row->addWidget(view);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(2, 2, 2, 2);
    column->addWidget(list);
    column->addLayout(row);
    return panel;
}

} // namespace trestle::ui
