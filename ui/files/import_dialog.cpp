#include "ui/files/import_dialog.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/document/short_id.h"
#include "core/scene/model_scale.h"
#include "core/scene/winding.h"
#include "ui/files/import_options.h"
#include "ui/panels/class_view.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/lod_preview.h"
#include "ui/widgets/notice_bar.h"

#include <QComboBox>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QPushButton>

#include <set>

namespace trestle::ui {
namespace {

/// What the model could take the place of: what is selected first, and then every class.
std::vector<Handle> replaceableObjects(const Editor& editor, const ImportOffer& offer) {
    const Document& document = editor.document();
    std::vector<Handle> objects;
    if (offer.onlyReplaces) {
        // Those that the selection draws first.
        std::set<std::string> drawn;
        for (std::size_t node = 0; node < editor.stage().scene().nodes.size(); ++node) {
            if (const auto& model = editor.stage().scene().nodes[node].model;
                model && editor.stage().state(node).selected) {
                drawn.insert(model->name);
            }
        }
        objects = *offer.onlyReplaces;
        std::stable_partition(objects.begin(), objects.end(), [&](Handle object) {
            return drawn.contains(std::string(
                shortNameOfPath(document.keyText(object), kindOf(document, object).pathSeparator)));
        });
        return objects;
    }
    for (const Handle selected : editor.selectedOwners()) {
        for (const Handle object : {selected, document.parent(selected)}) {
            if (objects.empty() && object.kind == offer.replacesKind) {
                objects.push_back(object);
            }
        }
    }
    if (offer.makesClass && offer.replacesKind) {
        const Handle first = objects.empty() ? Handle() : objects.front();
        std::ranges::remove_copy(document.objects(*offer.replacesKind), std::back_inserter(objects), first);
    }
    return objects;
}

class ImportDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ImportDialog)

public:
    ImportDialog(QWidget* parent, const Session& session, const Services& services, Path path,
                 const ImportOffer& offer, const Vector3& spot)
        : FormDialog(parent, tr("Import %1").arg(displayPath(path.filename()))), services_(services),
          level_(session.editor().history().current()), path_(std::move(path)),
          upAxis_(session.editor().stage().scene().upAxis),
          spot_(offer.makesClass ? std::optional(spot) : std::nullopt),
          replaceable_(replaceableObjects(session.editor(), offer)),
          options_(new ImportOptions(offer, [this] { prepare(); })) {
        if (!offer.onlyReplaces) {
            target_->addItem(tr("New %1").arg(qtText(offer.title)));
        }
        const Handle likely = offer.makesClass ? likelyClass(session) : Handle();
        for (const Handle object : replaceable_) {
            target_->addItem(tr("Replace %1").arg(session.titleOf(object)));
            if (object == likely) {
                target_->setCurrentIndex(target_->count() - 1);
            }
        }
        for (const std::string& material : offer.materials) {
            material_->addItem(qtText(material));
        }
        material_->setEditable(true);
        newCollision_->setChecked(session.editor().collision == BakedCollision::Follows);
        remarks_->setReadOnly(true);
        remarks_->setTabChangesFocus(true);
        remarks_->setFixedHeight(5 * fontMetrics().lineSpacing());
        form->addRow(tr("Import &as"), target_);
        form->addRow(tr("Mate&rial"), material_);
        form->addRow(tr("&Scale"), options_);
        auto* switches = new QGridLayout;
        switches->addWidget(nativeAxes_, 0, 0);
        switches->addWidget(flip_, 1, 0);
        switches->addWidget(offer.canKeepParts ? keepParts_ : remakeLods_, 0, 1);
        switches->addWidget(offer.canKeepParts ? remakeLods_ : keepParts_, 2, 1);
        switches->addWidget(newCollision_, 1, 1);
        switches->setColumnStretch(1, 1);
        switches->setHorizontalSpacing(24);
        form->addRow(switches);
        form->addRow(flipOffer_);
        form->addRow(preview_);
        form->addRow(remarks_);
        form->addRow(hintLabel(qtText(offer.caution)));
        form->setRowVisible(material_, !offer.makesClass && !offer.onlyReplaces);
        nativeAxes_->setVisible(upAxis_ != 1);
        remakeLods_->setVisible(offer.makesClass);
        keepParts_->setVisible(offer.canKeepParts);

        job_.onFailure = [this](const QString& line) {
            preview_->setSubject({});
            remarks_->setPlainText(line);
        };
        connect(target_, &QComboBox::currentIndexChanged, this, &ImportDialog::prepare);
        connect(material_, &QComboBox::currentTextChanged, this, &ImportDialog::prepare);
        connect(newCollision_, &QCheckBox::toggled, this, &ImportDialog::prepare);
        connect(remakeLods_, &QCheckBox::toggled, this, &ImportDialog::prepare);
        connect(flip_, &QCheckBox::toggled, this, &ImportDialog::prepare);
        connect(nativeAxes_, &QCheckBox::toggled, this, &ImportDialog::readAgain);
        connect(keepParts_, &QCheckBox::toggled, this, &ImportDialog::readAgain);
        resize(820, 0);
        prepare();
    }

    const Import& prepared() const { return prepared_; }

protected:
    bool event(QEvent* event) override {
        // Qt leaves wrapped text out of a window's least height, and takes its room from the pictures.
        if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize) {
            setMinimumHeight(layout()->totalHeightForWidth(width()));
        }
        return FormDialog::event(event);
    }

private:
    QPushButton* importButton() const { return findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok); }

    /// One that is selected itself, or else the one that the file was exported from, or else the selection's.
    Handle likelyClass(const Session& session) const {
        const Handle selected = selectedClass(session);
        // An exported class has its number in its name.
        const auto exported = std::ranges::find_if(replaceable_, [this](Handle object) {
            return toText(path_.stem()).ends_with("_" + level_->keyText(object));
        });
        const bool isExplicit = selected && selected == session.editor().selection().back();
        return isExplicit || exported == replaceable_.end() ? selected : *exported;
    }

    void readAgain() {
        model_.reset();
        prepare();
    }

    void prepare() {
        // A material would take the place of the model's own.
        const bool keepsParts = keepParts_->isChecked();
        material_->setEnabled(!keepsParts);
        const qsizetype place = target_->currentIndex() - (target_->count() - std::ssize(replaceable_));
        const Handle into = place >= 0 ? replaceable_[place] : Handle();
        const bool hasCollision = into && level_->hasBakedCollision();
        const ImportRequest choices{.into = into,
                                    .at = into ? std::nullopt : spot_,
                                    .material = keepsParts ? "" : material_->currentText().toStdString(),
                                    .newCollision = hasCollision && newCollision_->isChecked(),
                                    .lodRatios = options_->lodRatios(),
                                    .textureSize = options_->textureSize(),
                                    .keepsParts = keepsParts};
        newCollision_->setVisible(hasCollision);
        importButton()->setText(into ? tr("R&eplace") : tr("&Import"));
        flipOffer_->hide();
        importButton()->setEnabled(false);
        remarks_->setPlainText(tr("Working…"));
        job_.start([this, choices, model = model_, nativeAxes = nativeAxes_->isChecked(),
                    remakeLods = remakeLods_->isChecked(), flip = flip_->isChecked(),
                    scale = options_->scale()](Progress& progress) {
            const Services::ReadModel& read = model.get(
                [&] { return services_.readModel(path_, upAxis_, nativeAxes, choices.keepsParts); });
            ImportRequest request = choices;
            request.model = remakeLods ? withFinestLodOnly(*read.model) : read.model;
            if (scale != 1) {
                request.model = namingFile(path_, [&] { return withScaledSize(*request.model, scale); });
            }
            if (flip) {
                request.model = withFacesFlipped(*request.model);
            }
            Import import = namingFile(path_, [&] { return level_->prepareImport(request, progress); });
            import.warnings.insert(import.warnings.begin(), read.warnings.begin(), read.warnings.end());
            return [this, subject = LodPreview::Subject(import.preview), import,
                    facesDown = floorsFaceDown(*request.model, upAxis_)] {
                present(import, subject);
                if (facesDown) {
                    flipOffer_->showNotice(
                        tr("The model's floors mostly face down, so the player would fall through them."),
                        tr("Flip Faces"), [this] { flip_->toggle(); });
                }
            };
        });
    }

    void present(const Import& import, const LodPreview::Subject& subject) {
        prepared_ = import;
        preview_->setSubject(subject);
        QStringList figures;
        if (import.preview.model) {
            const Vector3 sides = import.preview.model->bounds.sizes();
            figures << qtText(fmt::format("size: {:.2f} × {:.2f} × {:.2f}", sides.x(), sides.y(), sides.z()));
        }
        for (const Field& figure : import.figures) {
            figures << qtText(figure.name).replace('_', ' ') + ": " +
                           qtText(valueText(*level_, figure.value));
        }
        QStringList lines{figures.join(" · ")};
        for (const std::string& warning : import.warnings) {
            lines << tr("Warning: %1").arg(qtText(warning));
        }
        remarks_->setPlainText(lines.join('\n'));
        importButton()->setEnabled(true);
        importButton()->setDefault(true);
    }

    const Services& services_;
    const Snapshot level_;
    const Path path_;
    const int upAxis_;
    const std::optional<Vector3> spot_;
    const std::vector<Handle> replaceable_;
    ImportOptions* const options_;
    Lazy<Services::ReadModel> model_;
    Import prepared_;
    QComboBox* target_ =
        described(new QComboBox, tr("Import as"), tr("Add it to the level, or replace something there"));
    QComboBox* material_ =
        described(new QComboBox, tr("Material"), tr("One of the level's materials, or a new name"));
    QCheckBox* newCollision_ =
        described(new QCheckBox(tr("Generate new &collision for its placements")), tr("New collision"),
                  tr("From the new model's coarsest LOD. Otherwise they keep the faces that they have"));
    QCheckBox* remakeLods_ = described(new QCheckBox(tr("Regenerate &LODs, even if the file has its own")),
                                       tr("Remake LODs"), tr("Use this if you edited only LOD 0"));
    QCheckBox* nativeAxes_ = described(new QCheckBox(tr("%1 is &up in the file").arg(QChar('X' + upAxis_))),
                                       tr("Native axes"), tr("Otherwise Y is up in the file"));
    QCheckBox* flip_ = described(new QCheckBox(tr("&Flip the faces")), tr("Flip faces"),
                                 tr("For a model whose faces are wound clockwise"));
    QCheckBox* keepParts_ =
        described(new QCheckBox(tr("&Keep objects and materials apart")), tr("Keep parts"),
                  tr("Each object of the model stays separate, with its own material"));
    NoticeBar* flipOffer_ = new NoticeBar;
    LodPreview* preview_ = new LodPreview(upAxis_);
    QPlainTextEdit* remarks_ =
        described(new QPlainTextEdit, tr("Statistics and warnings"), tr("What the import adds to the level"));
    /// Last, so that it has stopped before anything that its work reads goes.
    LatestJob job_;
};

} // namespace

std::optional<Import> askHowToImport(QWidget* parent, const Session& session, const Services& services,
                                     const Path& path, const ImportOffer& offer, const Vector3& spot) {
    ImportDialog dialog(parent, session, services, path, offer, spot);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.prepared()) : std::nullopt;
}

} // namespace trestle::ui
