#include "ui/files/copy_dialog.h"

#include "core/document/object_id.h"
#include "core/editing/edit_json.h"
#include "ui/files/file_commands.h"
#include "ui/panels/class_thumbnails.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace trestle::ui {
namespace {

class CopyDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(CopyDialog)

public:
    CopyDialog(QWidget* parent, Session& session, const FormatList& formats)
        : FormDialog(parent, tr("Copy from Another Level")), session_(session), formats_(formats) {
        auto* row = new QHBoxLayout;
        row->addWidget(levels_, 1);
        QPushButton* other = makeButton(tr("Other File…"), tr("Choose a level file or another disc"), this,
                                        [this] { chooseFile(); });
        other->setAutoDefault(false);
        row->addWidget(other);
        form->addRow(tr("From"), row);
        list_->setViewMode(QListView::IconMode);
        list_->setResizeMode(QListView::Adjust);
        list_->setMovement(QListView::Static);
        list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        list_->setIconSize({ClassThumbnails::largestSide, ClassThumbnails::largestSide});
        list_->setGridSize(
            {ClassThumbnails::largestSide + 48, ClassThumbnails::largestSide + fontMetrics().height() + 14});
        form->addRow(list_);
        form->addRow(note_);
        resize(780, 540);
        QPushButton* copy = findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
        copy->setText(tr("&Copy"));
        copy->setEnabled(false);
        connect(list_, &QListWidget::itemSelectionChanged, copy,
                [this, copy] { copy->setEnabled(!list_->selectedItems().isEmpty()); });
        connect(list_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
        connect(levels_, &QComboBox::activated, this, &CopyDialog::readLevel);
        job_.onFailure = [this](const QString& text) { note_->setText(text); };
        note_->setText(tr("Choose the file to copy from."));
        if (session.file().level) {
            listLevels(session.file().path);
        }
    }

    void chooseFileIfNone() {
        if (levels_->count() == 0) {
            chooseFile();
        }
    }

    void accept() override {
        std::vector<Handle> chosen;
        for (const QListWidgetItem* item : list_->selectedItems()) {
            chosen.push_back(classes_[list_->row(item)]);
        }
        note_->setText(session_.attempt([&] {
            const Command command{
                tr("Copy %1").arg(qtText(describeObjects(*source_, chosen))).toStdString(),
                editsFromJson(session_.document(), editsToJson(*source_, source_->copyEdits(chosen)))};
            if (!session_.editor().perform(command)) {
                fail("{}", tr("This level has that already; it is in the Classes panel").toStdString());
            }
        }));
        if (note_->text().isEmpty()) {
            QDialog::accept();
        }
    }

private:
    void chooseFile() {
        const QString chosen = QFileDialog::getOpenFileName(this, tr("Copy From"),
                                                            displayPath(session_.file().path.parent_path()));
        if (!chosen.isEmpty()) {
            listLevels(pathOf(chosen));
        }
    }

    void listLevels(const Path& path) {
        reportingFailure(this, tr("The file cannot be opened."), [&] {
            const std::optional<Container> container = formats_.container(path);
            path_ = path;
            levels_->clear();
            if (!container) {
                levels_->addItem(displayPath(path.filename()));
            }
            for (const Container::Level& level : container.value_or(Container()).levels) {
                if (path != session_.file().path || level.number != session_.file().level) {
                    levels_->addItem(describeFile({path, level.number}) + ": " + qtText(level.name),
                                     level.number);
                }
            }
            if (levels_->count() > 0) {
                readLevel();
            }
        });
    }

    void readLevel() {
        list_->clear();
        note_->setText(tr("Reading the level…"));
        const QVariant number = levels_->currentData();
        job_.start(
            [this, path = path_,
             level = number.isValid() ? std::optional(number.toInt()) : std::nullopt](Progress& progress) {
                const Snapshot source = formats_.open(path, level, progress);
                std::vector<Handle> classes;
                for (std::uint32_t kind = 0; kind < source->kinds().size(); ++kind) {
                    if (source->kinds()[kind].copiesToOtherLevels) {
                        std::ranges::copy(source->objects(kind), std::back_inserter(classes));
                    }
                }
                QList<QImage> pictures;
                for (const Handle each : classes) {
                    progress.report(0);
                    pictures << drawThumbnail(*source, each, ClassThumbnails::largestSide);
                }
                return [=, this] { showClasses(source, classes, pictures); };
            });
    }

    void showClasses(const Snapshot& source, const std::vector<Handle>& classes,
                     const QList<QImage>& pictures) {
        source_ = source;
        classes_ = classes;
        for (int place = 0; place < pictures.size(); ++place) {
            list_->addItem(new QListWidgetItem(QPixmap::fromImage(pictures[place]),
                                               qtText(idOf(*source, classes[place]))));
        }
        list_->setFocus();
        note_->setText(classes.empty() ? tr("This level has no classes that can be copied.")
                                       : tr("A class comes with its textures, LODs, colours and collision. "
                                            "Click in the level to place it."));
    }

    Session& session_;
    const FormatList& formats_;
    Path path_;
    Snapshot source_;
    std::vector<Handle> classes_;
    QComboBox* levels_ = described(new QComboBox, tr("Level"), tr("The level to copy from"));
    QListWidget* list_ = described(new QListWidget, tr("Classes to copy"), tr("Choose one or several"));
    QLabel* note_ = hintLabel({});
    LatestJob job_;
};

} // namespace

Handle copyFromAnotherLevel(QWidget* parent, Session& session, const Services& services) {
    CopyDialog dialog(parent, session, services.formats);
    dialog.chooseFileIfNone();
    return dialog.exec() == QDialog::Accepted && session.hasSelection() ? session.editor().selection().back()
                                                                        : Handle();
}

} // namespace trestle::ui
