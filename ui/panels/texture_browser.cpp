#include "ui/panels/texture_browser.h"

#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "core/editing/resources.h"
#include "ui/files/file_commands.h"
#include "ui/files/output_commands.h"
#include "ui/panels/class_view.h"
#include "ui/properties/property_form.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>

namespace trestle::ui {
namespace {

constexpr const char* textureBrowserName = "textureBrowser";

class TextureBrowser : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(TextureBrowser)

public:
    TextureBrowser(QWidget* parent, Session& session, const Services& services)
        : QDialog(parent), session_(session), services_(services) {
        setObjectName(textureBrowserName);
        setWindowTitle(tr("Textures"));
        setAttribute(Qt::WA_DeleteOnClose);
        layOut();
        ofSelection_->setChecked(bool(textureUser()));
        connect(&session, &Session::opened, this, [this] {
            session_.disconnect(this);
            close();
        });
        connect(&session, &Session::edited, this, &TextureBrowser::listTextures);
        connect(&session, &Session::checked, this, [this] { form_->refresh(); });
        connect(&session, &Session::selected, this, &TextureBrowser::filter);
        connect(ofSelection_, &QCheckBox::toggled, this, &TextureBrowser::filter);
        connect(filter_, &QLineEdit::textChanged, this, &TextureBrowser::filter);
        connect(list_, &QListWidget::itemSelectionChanged, this, &TextureBrowser::showChosen);
        listTextures();
    }

private:
    static constexpr int iconSide = 64;
    static constexpr int pictureSide = 256;

    void layOut() {
        list_->setViewMode(QListView::IconMode);
        list_->setResizeMode(QListView::Adjust);
        list_->setMovement(QListView::Static);
        list_->setIconSize({iconSide, iconSide});
        list_->setGridSize({iconSide + 24, iconSide + fontMetrics().height() + 14});
        filter_->setPlaceholderText(tr("Filter"));
        filter_->setClearButtonEnabled(true);
        picture_->setFixedSize(pictureSide, pictureSide);
        picture_->setAlignment(Qt::AlignCenter);
        auto* above = new QHBoxLayout;
        above->addWidget(filter_, 1);
        above->addWidget(ofSelection_);
        auto* buttons = new QHBoxLayout;
        for (QPushButton* button : {export_, replace_}) {
            button->setAutoDefault(false);
            buttons->addWidget(button);
        }
        auto* details = new QVBoxLayout;
        details->addWidget(picture_, 0, Qt::AlignHCenter);
        details->addLayout(buttons);
        auto* holder = new QWidget;
        auto* column = new QVBoxLayout(holder);
        column->addWidget(form_);
        column->addStretch();
        details->addWidget(scrolling(holder), 1);
        auto* grid = new QGridLayout(this);
        grid->addLayout(above, 0, 0);
        grid->addWidget(list_, 1, 0);
        grid->addLayout(details, 0, 1, 2, 1);
        grid->setColumnStretch(0, 1);
        grid->setColumnMinimumWidth(1, pictureSide + 40);
        resize(800, 580);
    }

    Handle chosen() const {
        return list_->selectedItems().isEmpty() ? Handle()
                                                : textures_[list_->row(list_->selectedItems().front())];
    }

    /// The selected class or, in a level without classes, the selected object.
    Handle textureUser() const {
        const Handle owner = session_.hasSelection() ? session_.editor().selectedOwners().back() : Handle();
        return owner && kindOf(session_.document(), owner).nests ? owner : selectedClass(session_);
    }

    QString labelOf(Handle texture) const {
        const Document& document = session_.document();
        return qtText(shortNameOfPath(document.keyText(texture), kindOf(document, texture).pathSeparator));
    }

    QPixmap pictureOf(Handle texture, int side) const {
        const std::shared_ptr<const Image> image = session_.document().picture(texture);
        return image ? QPixmap::fromImage(qtImage(*image).scaled(side, side, Qt::KeepAspectRatio))
                     : QPixmap();
    }

    void listTextures() {
        const Document& document = session_.document();
        std::vector<Handle> textures;
        for (std::uint32_t kind = 0; kind < document.kinds().size(); ++kind) {
            if (document.kinds()[kind].isTexture) {
                std::ranges::copy(document.objects(kind), std::back_inserter(textures));
            }
        }
        if (textures != textures_) {
            list_->clearSelection();
            list_->clear();
            textures_ = std::move(textures);
            drawn_.assign(textures_.size(), nullptr);
            list_->addItems(QStringList(std::ssize(textures_), QString()));
        }
        for (int row = 0; row < list_->count(); ++row) {
            list_->item(row)->setText(labelOf(textures_[row]));
            if (auto image = document.picture(textures_[row]); image != drawn_[row]) {
                drawn_[row] = std::move(image);
                list_->item(row)->setIcon(pictureOf(textures_[row], iconSide));
            }
        }
        filter();
        showChosen();
    }

    void filter() {
        const Handle wanted = ofSelection_->isChecked() ? textureUser() : Handle();
        std::optional<int> first;
        for (int row = 0; row < list_->count(); ++row) {
            // After an undo the list follows a moment later.
            const bool isShown =
                session_.document().contains(textures_[row]) &&
                list_->item(row)->text().contains(filter_->text().trimmed(), Qt::CaseInsensitive) &&
                (!wanted ||
                 std::ranges::count(usersOfTexture(session_.document(), textures_[row]), wanted) > 0);
            list_->setRowHidden(row, !isShown);
            first = isShown && !first ? row : first;
        }
        if (!chosen() || list_->isRowHidden(list_->currentRow())) {
            list_->setCurrentRow(first.value_or(-1), QItemSelectionModel::ClearAndSelect);
        }
    }

    void showChosen() {
        const Handle texture = session_.document().contains(chosen()) ? chosen() : Handle();
        picture_->setPixmap(texture ? pictureOf(texture, pictureSide) : QPixmap());
        form_->setObjects(texture ? std::vector{texture} : std::vector<Handle>());
        export_->setEnabled(bool(texture));
        replace_->setEnabled(bool(texture));
    }

    void exportChosen() {
        const Handle texture = chosen();
        const Path target =
            askForTarget(this, session_.file().path, tr("Export Texture"),
                         "_" + labelOf(texture).replace(QRegularExpression(R"([^\w-])"), "_"), ".png");
        if (target.empty()) {
            return;
        }
        reportingFailure(this, tr("Nothing was exported."), [&] {
            services_.formats.requireApart(target, session_.file().path);
            services_.exportPicture(session_.document(), texture, target);
            lastPicture_ = displayPath(target);
            emit session_.announced(tr("Wrote %1").arg(lastPicture_), false);
        });
    }

    void replaceChosen() {
        const Handle texture = chosen();
        const QString source =
            QFileDialog::getOpenFileName(this, tr("Replace With"), lastPicture_,
                                         tr("Pictures (%1)").arg(filePatterns(services_.pictureExtensions)));
        if (source.isEmpty()) {
            return;
        }
        lastPicture_ = source;
        reportingFailure(this, tr("Nothing was replaced."), [&] {
            const QString id = qtText(shortIdOf(session_.document(), texture));
            const Edit edit =
                editToRepaint(session_.document(), texture, services_.readPicture(pathOf(source)));
            const bool changed = session_.editor().perform({tr("Replace %1").arg(id).toStdString(), {edit}});
            emit session_.announced(
                changed
                    ? tr("Replaced %1, which is now %2").arg(id, qtText(session_.document().caption(texture)))
                    : tr("%1 shows that picture already").arg(id),
                false);
        });
    }

    Session& session_;
    const Services& services_;
    std::vector<Handle> textures_;
    /// What each icon shows.
    std::vector<std::shared_ptr<const Image>> drawn_;
    QString lastPicture_ = displayPath(looseNameOf(session_.file().path).parent_path());
    QLineEdit* filter_ =
        described(new QLineEdit, tr("Filter textures"), tr("A part of its name, such as terrain"));
    QCheckBox* ofSelection_ =
        described(new QCheckBox(tr("Only the &selection's")), tr("Only the selection's"),
                  tr("Show the textures of the object that is selected in the level"));
    QListWidget* list_ = described(new QListWidget, tr("Textures"), tr("Every texture of the level"));
    QLabel* picture_ = described(new QLabel, tr("Picture"), tr("The chosen texture"));
    PropertyForm* form_ = new PropertyForm(session_);
    QPushButton* export_ = makeButton(tr("Export…"), tr("Write it as PNG"), this, [this] { exportChosen(); });
    QPushButton* replace_ = makeButton(tr("Replace…"), tr("Give it the pixels of a picture; no mesh changes"),
                                       this, [this] { replaceChosen(); });
};

} // namespace

void showTextureBrowser(QWidget* parent, Session& session, const Services& services) {
    auto* browser = parent->findChild<QDialog*>(textureBrowserName);
    browser =
        browser != nullptr && browser->isVisible() ? browser : new TextureBrowser(parent, session, services);
    browser->show();
    browser->raise();
    browser->activateWindow();
}

} // namespace trestle::ui
