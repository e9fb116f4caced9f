#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/document/short_id.h"
#include "core/editing/resources.h"
#include "core/io/safe_names.h"
#include "core/io/safe_save.h"
#include "ui/files/file_commands.h"
#include "ui/panels/panels.h"
#include "ui/services.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QFontDatabase>
#include <QHBoxLayout>

namespace trestle::ui {
namespace {

constexpr int recordPictureSize = 96;

TextTable::Content hexadecimalRows(Bytes content) {
    constexpr std::size_t width = 16;
    const auto bytes = std::make_shared<const Bytes>(std::move(content));
    const auto cell = [bytes](std::size_t row, int column) {
        const std::span line =
            std::span(*bytes).subspan(row * width, std::min(std::size_t{width}, bytes->size() - row * width));
        std::string letters;
        for (const std::uint8_t byte : line) {
            letters += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
        }
        return qtText(column == 0   ? fmt::format("{:08X}", row * width)
                      : column == 1 ? fmt::format("{:02X}", fmt::join(line, " "))
                                    : letters);
    };
    return {{TextTable::tr("Offset"), TextTable::tr("Bytes"), TextTable::tr("Text")},
            (bytes->size() + width - 1) / width,
            cell};
}

/// The records of the file, such as lumps. Those that are files themselves can be seen, extracted and
/// replaced.
class RecordTable : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RecordTable)

public:
    RecordTable(Session& session, const Services& services) : session_(session), services_(services) {
        table_->setTextElideMode(Qt::ElideLeft);
        setFocusProxy(table_);
        picture_->setFixedWidth(recordPictureSize);
        picture_->setMinimumHeight(1);
        auto* buttons = new QVBoxLayout;
        buttons->addWidget(view_);
        buttons->addWidget(extract_);
        buttons->addWidget(replace_);
        buttons->addStretch();
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(2, 2, 4, 0);
        row->addWidget(table_, 1);
        row->addWidget(picture_, 0, Qt::AlignTop);
        row->addLayout(buttons);
        connect(&session, &Session::opened, this, &RecordTable::refresh);
        connect(&session, &Session::checked, this, &RecordTable::refresh);
        connect(table_, &TextTable::selectionEdited, this, &RecordTable::showChosen);
    }

private:
    void refresh() {
        const Snapshot snapshot = session_.derived();
        const Handle before = snapshot ? chosen() : Handle();
        records_.clear();
        List rows;
        for (std::uint32_t kind = 0; snapshot && kind < snapshot->kinds().size(); ++kind) {
            const bool isListed = snapshot->kinds()[kind].tabular && !snapshot->kinds()[kind].isTexture;
            for (const Handle record : isListed ? snapshot->objects(kind) : std::vector<Handle>()) {
                records_.push_back(record);
                Record fields = describeObject(*snapshot, record, false);
                // The ID only repeats the name or the number beside it.
                fields.erase(fields.begin());
                rows.emplace_back(std::move(fields));
            }
        }
        table_->setContent(tableOfValue(snapshot, rows));
        table_->setColumnWidth(0, std::min(table_->columnWidth(0), 210));
        if (const auto place = std::ranges::find(records_, before); place != records_.end()) {
            table_->showCurrentRow(place - records_.begin());
        }
        showChosen();
    }

    Handle chosen() const {
        const std::vector<std::size_t> rows = table_->selectedRows();
        return rows.empty() || rows.front() >= records_.size() ? Handle() : records_[rows.front()];
    }

    void showChosen() {
        const bool areFiles = !records_.empty() && kindOf(session_.document(), records_.front()).rawPayload;
        for (QPushButton* button : {view_, extract_, replace_}) {
            button->setVisible(areFiles);
            button->setEnabled(bool(chosen()));
        }
        std::shared_ptr<const Image> image;
        session_.attempt([&] { image = chosen() ? session_.document().picture(chosen()) : nullptr; });
        picture_->setVisible(image != nullptr);
        if (image) {
            picture_->setPixmap(QPixmap::fromImage(
                qtImage(*image).scaled(recordPictureSize, recordPictureSize, Qt::KeepAspectRatio)));
        }
    }

    void viewAsHexadecimal() {
        session_.attempt([this] {
            const Document& document = session_.document();
            FormDialog dialog(this, qtText(shortIdOf(document, chosen()) + " " + document.caption(chosen())),
                              QDialogButtonBox::Close);
            auto* table = new TextTable(tr("Bytes"), tr("Sixteen bytes in each row"));
            table->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
            table->setContent(hexadecimalRows(document.pack(chosen())));
            dialog.form->addRow(table);
            dialog.resize(760, 520);
            dialog.exec();
        });
    }

    void extract() {
        const Handle record = chosen();
        // A name from the file must not choose the folder.
        const Document& document = session_.document();
        const QString name =
            qtText(safeFileName(lastStep(document.keyText(record), kindOf(document, record).pathSeparator)));
        const QString target = QFileDialog::getSaveFileName(
            this, tr("Extract"), displayPath(looseNameOf(session_.file().path).parent_path() / pathOf(name)));
        if (!target.isEmpty()) {
            reportingFailure(this, tr("Nothing was written."), [&] {
                services_.formats.requireApart(pathOf(target), session_.file().path);
                writeFile(pathOf(target), session_.document().pack(record));
            });
        }
    }

    void replace() {
        const Handle record = chosen();
        const QString source = QFileDialog::getOpenFileName(
            this, tr("Replace With"), displayPath(looseNameOf(session_.file().path).parent_path()));
        if (!source.isEmpty()) {
            reportingFailure(this, tr("Nothing was replaced."), [&] {
                const QString name = tr("Replace %1").arg(qtText(shortIdOf(session_.document(), record)));
                const Path path = pathOf(source);

                const bool repaints = session_.document().picture(record) &&
                                      isPictureNotPayload(path, services_.pictureExtensions);
                session_.editor().perform(
                    {name.toStdString(),
                     {repaints ? editToRepaint(session_.document(), record, services_.readPicture(path))
                               : replacementFrom(path, record)}});
            });
        }
    }

    Session& session_;
    const Services& services_;
    std::vector<Handle> records_;
    TextTable* table_ = new TextTable(tr("File records"), tr("The parts of the file"));
    QLabel* picture_ = described(new QLabel, tr("Picture"), tr("The selected bitmap"));
    QPushButton* view_ = makeButton(tr("View…"), tr("Show the selected one as hexadecimal"), this,
                                    [this] { viewAsHexadecimal(); });
    QPushButton* extract_ =
        makeButton(tr("Extract…"), tr("Extract the selected file unchanged"), this, [this] { extract(); });
    QPushButton* replace_ =
        makeButton(tr("Replace…"), tr("Replace its contents with another file"), this, [this] { replace(); });
};

} // namespace

QWidget* makeRecordTable(Session& session, const Services& services) {
    return new RecordTable(session, services);
}

} // namespace trestle::ui
