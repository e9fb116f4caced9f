#include "core/document/object_id.h"
#include "ui/panels/class_thumbnails.h"
#include "ui/panels/class_view.h"
#include "ui/panels/panels.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/labels.h"

#include <QCoreApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QVBoxLayout>

#include <map>

namespace trestle::ui {
namespace {

class ClassList : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(ClassList)

public:
    explicit ClassList(Session& session) : session_(session) {
        described(this, tr("Classes"),
                  tr("Drag a class into the level to place it; double-click shows its LODs; F2 names it"));
        setViewMode(IconMode);
        setResizeMode(Adjust);
        setMovement(Static);
        setDragDropMode(DragOnly);
        setFrameShape(NoFrame);
        setContextMenuPolicy(Qt::CustomContextMenu);
        ClassThumbnails::of(session).decorate(
            this, ClassThumbnails::largestSide,
            [this](const QModelIndex& index) { return classes_[index.row()]; });
        connect(&session, &Session::opened, this, [this] {
            listClasses({});
            refresh();
        });
        connect(&session, &Session::edited, this, &ClassList::refresh);
        connect(&session, &Session::renamed, this, &ClassList::refresh);
        connect(&session, &Session::selected, this, &ClassList::followSelection);
        connect(this, &QListWidget::itemSelectionChanged, this, &ClassList::selectChosen);
        connect(this, &QListWidget::itemClicked, this, &ClassList::selectChosen);
        connect(this, &QListWidget::itemActivated, this, [this] {
            selectChosen();
            showClassView(window(), session_);
        });
        connect(this, &QWidget::customContextMenuRequested, this, [this](const QPoint& place) {
            if (QListWidgetItem* clicked = itemAt(place)) {
                setCurrentItem(clicked);
            }
            if (chosen()) {
                selectChosen();
                emit session_.contextMenuRequested(viewport()->mapToGlobal(place));
            }
        });
    }

    Handle chosen() const {
        return selectedItems().isEmpty() ? Handle() : classes_[row(selectedItems().front())];
    }

    void selectChosen() {
        const Handle placedClass = isFollowing_ ? Handle() : chosen();
        if (!placedClass) {
            return;
        }
        session_.editor().select({placedClass});
        if (session_.tools().placedClass) {
            session_.changeTools([&](ToolSettings& tools) { tools.placedClass = placedClass; });
        }
    }

    /// Shows only the classes that have every word in their name or ID.
    void setFilter(const QString& text) {
        filter_ = text.split(' ', Qt::SkipEmptyParts);
        refresh();
    }

protected:
    QStringList mimeTypes() const override { return {classMimeType}; }

    QMimeData* mimeData(const QList<QListWidgetItem*>& /*items*/) const override {
        auto* dragged = new QMimeData;
        dragged->setData(classMimeType, QByteArray::fromStdString(idOf(session_.document(), chosen())));
        return dragged;
    }

private:
    void listClasses(std::vector<Handle> classes) {
        const QScopedValueRollback following(isFollowing_, true);
        const Handle before = chosen();
        clearSelection();
        clear();
        classes_ = std::move(classes);
        addItems(QStringList(std::ssize(classes_), QString()));
        showChosen(before);
    }

    void showChosen(Handle placedClass) {
        const QScopedValueRollback following(isFollowing_, true);
        if (const auto found = std::ranges::find(classes_, placedClass); found != classes_.end()) {
            setCurrentRow(static_cast<int>(found - classes_.begin()), QItemSelectionModel::ClearAndSelect);
        }
    }

    void followSelection() {
        const Handle placedClass = selectedClass(session_);
        showChosen(placedClass);
        const Editor& editor = session_.editor();
        const Handle highlighted =
            placedClass && placedClass == editor.selection().back() ? placedClass : Handle();
        if (editor.stage().settings.highlightedClass != highlighted) {
            session_.changeView([&](ViewSettings& view) { view.highlightedClass = highlighted; });
        }
    }

    void refresh() {
        if (!session_.isOpen()) {
            return;
        }
        const Document& document = *session_.editor().history().current();
        std::vector<Handle> classes;
        for (std::uint32_t kind = 0; kind < document.kinds().size(); ++kind) {
            if (isClassKind(document, kind)) {
                std::ranges::copy(document.objects(kind), std::back_inserter(classes));
            }
        }
        if (classes != classes_) {
            listClasses(std::move(classes));
        }
        std::map<Handle, std::size_t> counts;
        for (const Outline::Group& group : session_.editor().outline().groups()) {
            counts[group.placedClass] = group.members.size();
        }
        int lines = 1;
        for (int index = 0; index < count(); ++index) {
            const QString name = session_.nameOf(classes_[index]);
            const QString title = session_.titleOf(classes_[index]);
            lines = name.isEmpty() ? lines : 2;
            item(index)->setText((name.isEmpty() ? name : name + "\n") +
                                 qtText(document.keyText(classes_[index])) +
                                 QString(" ×%1").arg(counts[classes_[index]]));
            item(index)->setToolTip(plainToolTip(title));
            const bool isFilteredOut = std::ranges::any_of(
                filter_, [&](const QString& word) { return !title.contains(word, Qt::CaseInsensitive); });
            if (isRowHidden(index) != isFilteredOut) {
                setRowHidden(index, isFilteredOut);
            }
        }
        const QSize cell(ClassThumbnails::largestSide + 14,
                         ClassThumbnails::largestSide + lines * fontMetrics().height() + 12);
        if (gridSize() != cell) {
            setGridSize(cell);
        }
    }

    Session& session_;
    std::vector<Handle> classes_;
    QStringList filter_;
    /// While the list is changed from here, and not by the user.
    bool isFollowing_ = false;
};

QPushButton* makePlacingSwitch(Session& session, ClassList* list, ViewportWidget& viewport) {
    QPushButton* button = makeButton(ClassList::tr("Place by Clicking"),
                                     ClassList::tr("Each click in the viewport places this class, until Esc"),
                                     list, [list, &session, &viewport] {
                                         session.changeTools([&](ToolSettings& tools) {
                                             tools.placedClass =
                                                 tools.placedClass ? Handle() : list->chosen();
                                             tools.probing = false;
                                         });
                                         viewport.setFocus();
                                     });
    button->setCheckable(true);
    const auto follow = [button, list, &session] {
        button->setChecked(bool(session.tools().placedClass));
        button->setEnabled(session.tools().placedClass || list->chosen());
    };
    QObject::connect(&session, &Session::toolsChanged, button, follow);
    QObject::connect(list, &QListWidget::itemSelectionChanged, button, follow);
    return button;
}

} // namespace

QWidget* makeClassBrowser(Session& session, ViewportWidget& viewport) {
    auto* panel = new QWidget;
    auto* list = new ClassList(session);
    panel->setFocusProxy(list);
    auto* filter = described(new QLineEdit, ClassList::tr("Filter classes"),
                             ClassList::tr("Words of a class's name, kind or number"));
    filter->setPlaceholderText(ClassList::tr("Filter"));
    filter->setClearButtonEnabled(true);
    QObject::connect(filter, &QLineEdit::textChanged, list, &ClassList::setFilter);
    QObject::connect(&session, &Session::opened, filter, &QLineEdit::clear);
    QPushButton* place =
        makeButton(ClassList::tr("Place"), ClassList::tr("Place this class in the middle of the view"), list,
                   [list, &session, &viewport] {
                       viewport.placeClass(list->chosen(), session.editor().camera.viewSize / 2);
                   });
    QPushButton* view =
        makeButton(ClassList::tr("Class View…"), ClassList::tr("Its LODs, morph gap, textures and packets"),
                   list, [list, &session] {
                       if (!selectedClass(session)) {
                           list->selectChosen();
                       }
                       showClassView(list->window(), session);
                   });
    const auto enable = [=] {
        place->setEnabled(bool(list->chosen()));
        view->setEnabled(bool(list->chosen()));
    };
    QObject::connect(list, &QListWidget::itemSelectionChanged, panel, enable);
    QObject::connect(&session, &Session::opened, panel, enable);
    auto* above = new QHBoxLayout;
    above->addWidget(filter, 1);
    above->addWidget(view);
    auto* below = new QHBoxLayout;
    below->addWidget(place);
    below->addWidget(makePlacingSwitch(session, list, viewport));
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(2, 2, 2, 2);
    column->setSpacing(3);
    column->addLayout(above);
    column->addWidget(list);
    column->addLayout(below);
    return panel;
}

} // namespace trestle::ui
