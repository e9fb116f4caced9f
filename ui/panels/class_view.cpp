#include "ui/panels/class_view.h"

#include "core/document/object_id.h"
#include "core/view/morph_gap.h"
#include "core/view/preview.h"
#include "ui/look/theme.h"
#include "ui/properties/property_editors.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QListWidget>
#include <QSlider>
#include <QTabWidget>

#include <set>

namespace trestle::ui {
namespace {

constexpr int lodPictureSize = 260;

class ClassView : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ClassView)

public:
    ClassView(QWidget* parent, const Snapshot& snapshot, Handle placedClass, Node node)
        : FormDialog(parent, qtText(idOf(*snapshot, placedClass)), QDialogButtonBox::Close),
          node_(std::move(node)), fullHeat_(node_.model->bounds.sizes().norm() / 100) {
        auto* pictures = new QGridLayout;
        for (std::size_t lod = 0; lod < node_.model->lods.size(); ++lod) {
            gaps_.push_back(morphGaps(*node_.model, lod));
            pictures_.push_back(described(new QLabel, tr("LOD %1").arg(lod), tr("The class at this LOD")));
            pictures_.back()->setFixedSize(lodPictureSize, lodPictureSize);
            pictures_.back()->setStyleSheet("QLabel { background: " + viewportBackground().name() + "; }");
            QString caption =
                tr("LOD %1: %L2 triangles").arg(lod).arg(node_.model->lods[lod].triangleCount());
            if (!gaps_.back().empty()) {
                caption += "\n" + tr("Largest gap to LOD %1: %2")
                                      .arg(lod + 1)
                                      .arg(std::ranges::max(gaps_.back()), 0, 'f', 4);
            }
            pictures->addWidget(pictures_.back(), 0, static_cast<int>(lod));
            pictures->addWidget(plainLabel(caption), 1, static_cast<int>(lod), Qt::AlignTop);
        }
        morph_->setRange(0, 100);
        turn_->setRange(-180, 180);
        heat_->setText(tr("&Heat map of the gap at morph 1: blue is none, red is %1 units or more")
                           .arg(fullHeat_, 0, 'g', 2));
        form->addRow(pictures);
        form->addRow(tr("&Morph"), morph_);
        form->addRow(tr("&Turn"), turn_);
        form->addRow(heat_);
        form->addRow(makeTabs(snapshot, placedClass));
        connect(morph_, &QSlider::valueChanged, this, &ClassView::draw);
        connect(turn_, &QSlider::valueChanged, this, &ClassView::draw);
        connect(heat_, &QCheckBox::toggled, this, &ClassView::draw);
        resize(width(), 640);
        draw();
    }

private:
    QWidget* makeTabs(const Snapshot& snapshot, Handle placedClass) {
        auto* tabs = described(new QTabWidget, tr("Details"), tr("What the class is made of"));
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

    void draw() {
        const float size = 2 * lodPictureSize;
        const Camera camera = cameraOnClass(
            node_, {size, size}, Camera().yaw + static_cast<float>(turn_->value() * radiansPerDegree));
        morph_->setEnabled(!heat_->isChecked());
        for (std::size_t lod = 0; lod < pictures_.size(); ++lod) {
            Colors heat;
            for (const float gap : heat_->isChecked() ? gaps_[lod] : std::vector<float>()) {
                heat.push_back(heatColor(gap / fullHeat_));
            }
            const Detail detail{static_cast<int>(lod),
                                heat_->isChecked() ? 1 : static_cast<float>(morph_->value()) / 100};
            QImage picture = qtImage(drawPreview(node_, detail, camera, heat))
                                 .scaled(pictures_[lod]->size() * devicePixelRatioF(), Qt::IgnoreAspectRatio,
                                         Qt::SmoothTransformation);
            picture.setDevicePixelRatio(devicePixelRatioF());
            pictures_[lod]->setPixmap(QPixmap::fromImage(picture));
        }
    }

    Node node_;
    float fullHeat_;
    std::vector<std::vector<float>> gaps_;
    std::vector<QLabel*> pictures_;
    QSlider* morph_ = described(new QSlider(Qt::Horizontal), tr("Morph"),
                                tr("At the right end each LOD should look like the next"));
    QSlider* turn_ = described(new QSlider(Qt::Horizontal), tr("Turn"), tr("Walk round the class"));
    QCheckBox* heat_ = described(new QCheckBox, tr("Heat map"),
                                 tr("A gap is the pop that a player sees when the LOD switches"));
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

Camera cameraOnClass(const Node& node, const Vector2& size, float yaw) {
    Camera camera{.yaw = yaw, .pitch = -0.3F, .orthographic = true, .viewSize = size};
    if (node.model) {
        camera.frame(node.model->bounds);
    }
    return camera;
}

void showClassView(QWidget* parent, Session& session) {
    const Handle placedClass = selectedClass(session);
    const std::optional<Node> node = placedClass ? session.document().classNode(placedClass) : std::nullopt;
    if (!node || !node->model) {
        emit session.announced(ClassView::tr("This class has no model that can be read"), true);
        return;
    }
    auto* view = new ClassView(parent, session.editor().history().current(), placedClass, *node);
    view->setAttribute(Qt::WA_DeleteOnClose);
    view->show();
}

} // namespace trestle::ui
