#include "ui/panels/class_view.h"

#include "core/document/object_id.h"
#include "ui/properties/property_editors.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/lod_preview.h"
#include "ui/widgets/text_table.h"

#include <QCoreApplication>
#include <QListWidget>
#include <QTabWidget>

#include <set>

namespace trestle::ui {
namespace {

class ClassView : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ClassView)

public:
    ClassView(QWidget* parent, const Snapshot& snapshot, Handle placedClass, Node node, const QString& title)
        : FormDialog(parent, title, QDialogButtonBox::Close), node_(std::move(node)) {
        auto* preview = new LodPreview;
        preview->setSubject(LodPreview::Subject(node_));
        form->addRow(preview);
        form->addRow(makeTabs(snapshot, placedClass));
        resize(width(), 640);
    }

private:
    QWidget* makeTabs(const Snapshot& snapshot, Handle placedClass) {
        auto* tabs = described(new QTabWidget, tr("Details"), tr("Details of the class"));
        auto* textures = described(new QListWidget, tr("Textures"), tr("The textures that the class uses"));
        textures->setViewMode(QListView::IconMode);
        textures->setMovement(QListView::Static);
        textures->setResizeMode(QListView::Adjust);
        textures->setIconSize({80, 80});
        textures->setSpacing(4);
        std::set<const Image*> seen;
        for (const Lod& lod : node_.model->lods) {
            for (const Mesh& mesh : lod.meshes) {
                if (const Image* image = mesh.material.texture.get();
                    image != nullptr && seen.insert(image).second) {
                    textures->addItem(new QListWidgetItem(
                        QPixmap::fromImage(qtImage(*image).scaled(160, 160, Qt::KeepAspectRatio)),
                        qtText(fmt::format("{}, {} × {}", image->name, image->width, image->height))));
                }
            }
        }
        tabs->addTab(textures, tr("Textures"));
        for (const Property& property : kindOf(*snapshot, placedClass).properties) {
            if (property.type == PropertyType::Table && property.detail) {
                auto* table = new TextTable(propertyTitle(property), qtText(property.help));
                table->setContent(tableOfValue(snapshot, property.get(*snapshot, placedClass)));
                tabs->addTab(table, propertyTitle(property));
            }
        }
        return tabs;
    }

    Node node_;
};

} // namespace

Handle selectedClass(const Session& session) {
    if (!session.hasSelection()) {
        return {};
    }
    const Handle last = session.editor().selection().back();
    if (kindOf(session.document(), last).classKind) {
        return session.document().parent(last);
    }
    return isClassKind(session.document(), last.kind) ? last : Handle();
}

void showClassView(QWidget* parent, Session& session) {
    const Handle placedClass = selectedClass(session);
    const std::optional<Node> node = placedClass ? session.document().classNode(placedClass) : std::nullopt;
    if (!node || !node->model) {
        emit session.announced(ClassView::tr("This class has no model that can be read"), true);
        return;
    }
    auto* view = new ClassView(parent, session.editor().history().current(), placedClass, *node,
                               session.titleOf(placedClass));
    view->setAttribute(Qt::WA_DeleteOnClose);
    view->show();
}

} // namespace trestle::ui
