#include "ui/files/archive_dialogs.h"

#include "core/sources/unpacking.h"
#include "ui/files/file_commands.h"
#include "ui/widgets/counted_text.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace trestle::ui {
namespace {

class ArchiveBrowser : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ArchiveBrowser)

public:
    ArchiveBrowser(QWidget* parent, const FormatList& formats, const Path& path)
        : FormDialog(parent, displayPath(path.filename()), QDialogButtonBox::Open | QDialogButtonBox::Close),
          path_(path), source_(formats.archive(path)), files_(allFilesOf(*source_)),
          levels_(formats.entries(path).value_or(std::vector<Path>())) {
        std::ranges::stable_sort(files_, {}, [this](const ListedFile& file) { return !isLevel(file); });
        auto* filter = described(new QLineEdit, tr("Filter files"), tr("Show only paths with this text"));
        filter->setPlaceholderText(tr("Filter"));
        table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        form->addRow(filter);
        form->addRow(table_);
        form->addRow(status_);
        buttons()->addButton(unpack_, QDialogButtonBox::ActionRole);
        unpack_->setAutoDefault(false);
        connect(filter, &QLineEdit::textChanged, this, &ArchiveBrowser::showMatching);
        connect(table_, &TextTable::selectionEdited, this, &ArchiveBrowser::offerButtons);
        connect(table_, &TextTable::activated, this, [this] {
            if (chosenLevel()) {
                accept();
            }
        });
        showMatching({});
        resize(720, 520);
    }

    std::optional<Path> chosenLevel() const {
        const std::vector<ListedFile> chosen = chosenFiles();
        return chosen.size() == 1 && isLevel(chosen.front())
                   ? std::optional(source_->pathOf(chosen.front().name))
                   : std::nullopt;
    }

private:
    QDialogButtonBox* buttons() const { return findChild<QDialogButtonBox*>(); }
    bool isLevel(const ListedFile& file) const {
        return std::ranges::any_of(levels_, [&](const Path& level) {
            return level.filename() == file.name.filename() && level == source_->pathOf(file.name);
        });
    }

    /// With no row selected, all that are shown.
    std::vector<ListedFile> chosenFiles() const {
        std::vector<ListedFile> chosen;
        for (const std::size_t row : table_->selectedRows()) {
            chosen.push_back(shown_->at(row));
        }
        return chosen.empty() ? *shown_ : chosen;
    }

    void showMatching(const QString& text) {
        table_->clearSelection();
        shown_ = std::make_shared<std::vector<ListedFile>>();
        std::ranges::copy_if(files_, std::back_inserter(*shown_), [&](const ListedFile& file) {
            return displayPath(file.name).contains(text, Qt::CaseInsensitive);
        });
        table_->setContent(
            {{tr("Bytes"), tr("Path")}, shown_->size(), [shown = shown_](std::size_t row, int column) {
                 const ListedFile& file = (*shown)[row];
                 return column == 0 ? QString("%L1").arg(file.size) : displayPath(file.name);
             }});
        status_->setText(countedText(files_.size(), "file") + ", " + countedText(levels_.size(), "level"));
        offerButtons();
    }

    void offerButtons() {
        const std::size_t count = chosenFiles().size();
        unpack_->setText(tr("Unpack %1…").arg(countedText(count, "file")));
        unpack_->setEnabled(count > 0);
        buttons()->button(QDialogButtonBox::Open)->setEnabled(chosenLevel().has_value());
    }

    void unpackChosen() {
        const QString folder =
            QFileDialog::getExistingDirectory(this, tr("Unpack To"), displayPath(path_.parent_path()));
        if (folder.isEmpty()) {
            return;
        }
        reportingFailure(this, tr("The files were not all unpacked."), [&] {
            const std::vector<ListedFile> chosen = chosenFiles();
            std::vector<std::string> faults;
            if (runWithProgress(this, tr("Unpacking"), [&](Progress& progress) {
                    faults = unpackFiles(*source_, chosen, pathOf(folder), progress);
                })) {
                status_->setText(
                    tr("Wrote %1 to %2").arg(countedText(chosen.size() - faults.size(), "file"), folder));
                std::ranges::move(renamedByUnpacking(*source_, chosen), std::back_inserter(faults));
                showReport(this, tr("Unpack"), reportOfWarnings(faults));
            }
        });
    }

    Path path_;
    std::shared_ptr<const Source> source_;
    std::vector<ListedFile> files_;
    std::vector<Path> levels_;
    std::shared_ptr<std::vector<ListedFile>> shown_ = std::make_shared<std::vector<ListedFile>>();
    TextTable* table_ = new TextTable(tr("Packed files"), tr("The files in the archive, its levels first"));
    QLabel* status_ = plainLabel();
    QPushButton* unpack_ =
        makeButton(tr("Unpack"), tr("Write the selected files, or all that are shown, to a folder"), this,
                   [this] { unpackChosen(); });
};

} // namespace

std::optional<Path> browseArchive(QWidget* parent, const FormatList& formats, const Path& path) {
    ArchiveBrowser dialog(parent, formats, path);
    return dialog.exec() == QDialog::Accepted ? dialog.chosenLevel() : std::nullopt;
}

std::optional<Path> askForEntry(QWidget* parent, const std::vector<Path>& levels) {
    const std::optional<std::size_t> row = askForRow(
        parent, FileCommands::tr("Choose a Level"), countedText(levels.size(), "level"),
        {{FileCommands::tr("Name"), FileCommands::tr("In")},
         levels.size(),
         [&](std::size_t place, int column) {
             const PackedPath packed = splitPackedPath(levels[place]).value_or(PackedPath());
             return displayPath(column == 0 ? levels[place].stem()
                                            : (packed.archive.filename() / packed.name).parent_path());
         }});
    return row ? std::optional(levels[*row]) : std::nullopt;
}

} // namespace trestle::ui
