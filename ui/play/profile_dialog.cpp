#include "ui/play/play_profiles.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace trestle::ui {
namespace {

class ProfileDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ProfileDialog)

public:
    ProfileDialog(QWidget* parent, PlayProfiles profiles, const std::vector<Conversion>& conversions)
        : FormDialog(parent, tr("Play Profiles")), edited_(std::move(profiles)) {
        conversion_->addItem(tr("Nothing"), "");
        for (const Conversion& conversion : conversions) {
            conversion_->addItem(qtText(conversion.title), qtText(conversion.name));
        }
        arguments_->setTabChangesFocus(true);
        auto* choosing = new QHBoxLayout;
        choosing->addWidget(chooser_, 1);
        choosing->addWidget(makeButton(tr("Add"), tr("Add a profile"), this, [this] { add(); }));
        choosing->addWidget(makeButton(tr("Remove"), tr("Remove this profile"), this, [this] { remove(); }));
        auto* browsing = new QHBoxLayout;
        browsing->addWidget(program_, 1);
        browsing->addWidget(makeButton(tr("Browse…"), tr("Find the program"), this, [this] {
            if (const QString chosen = QFileDialog::getOpenFileName(this, tr("Program")); !chosen.isEmpty()) {
                program_->setText(chosen);
            }
        }));
        form->addRow(tr("Play uses"), choosing);
        form->addRow(tr("&Name"), name_);
        form->addRow(tr("Program"), browsing);
        form->addRow(tr("&Arguments"), arguments_);
        form->addRow(tr("&First write"), conversion_);
        form->addRow(tr("&To"), output_);
        form->addRow(
            hintLabel(tr("{file} is the saved level, {folder} its folder, {name} its name, {lower_name} its "
                         "name in lower case, {tree} the extracted disc that contains it, {disc} its image "
                         "or main.dol, {program_folder} "
                         "the program's folder, and {output} what is written first. An emulator's save state "
                         "contains the old level: boot the game again.")));
        connect(chooser_, &QComboBox::activated, this, [this](int index) {
            take();
            present(index);
        });
        present(edited_.chosen);
        resize(560, 400);
    }

    const PlayProfiles& take() {
        edited_.profiles[edited_.chosen] = {name_->text(),
                                            program_->text(),
                                            arguments_->toPlainText().split('\n', Qt::SkipEmptyParts),
                                            conversion_->currentData().toString(),
                                            output_->text(),
                                            edited_.profiles[edited_.chosen].game};
        return edited_;
    }

private:
    void add() {
        take();
        edited_.profiles.push_back({tr("New profile"), {}, {"{file}"}});
        present(static_cast<int>(edited_.profiles.size()) - 1);
    }

    void remove() {
        if (edited_.profiles.size() > 1) {
            edited_.profiles.erase(edited_.profiles.begin() + edited_.chosen);
            present(0);
        }
    }

    void present(int index) {
        edited_.chosen = index;
        chooser_->clear();
        for (const PlayProfile& profile : edited_.profiles) {
            chooser_->addItem(profile.name);
        }
        chooser_->setCurrentIndex(index);
        const PlayProfile& profile = edited_.profiles[index];
        name_->setText(profile.name);
        program_->setText(profile.program);
        arguments_->setPlainText(profile.arguments.join('\n'));
        // It may belong to another game than the open one.
        if (conversion_->findData(profile.conversion) < 0 && !profile.conversion.isEmpty()) {
            conversion_->addItem(profile.conversion, profile.conversion);
        }
        conversion_->setCurrentIndex(std::max(conversion_->findData(profile.conversion), 0));
        output_->setText(profile.output);
    }

    PlayProfiles edited_;
    QComboBox* chooser_ = described(new QComboBox, tr("Profile"), tr("The profile that Play starts"));
    QLineEdit* name_ = described(new QLineEdit, tr("Name"), tr("The profile's name"));
    QLineEdit* program_ =
        described(new QLineEdit, tr("Program"), tr("A full path, or a name on the search path"));
    QPlainTextEdit* arguments_ =
        described(new QPlainTextEdit, tr("Arguments"),
                  tr("One per line; they are not passed through a shell, so they need no quotes"));
    QComboBox* conversion_ =
        described(new QComboBox, tr("First write"), tr("A conversion to run before the program starts"));
    QLineEdit* output_ = described(new QLineEdit, tr("Output"), tr("Where the converted level is written"));
};

} // namespace

bool editPlayProfiles(QWidget* parent, PlayProfiles& edited, const std::vector<Conversion>& conversions) {
    ProfileDialog dialog(parent, edited, conversions);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    if (accepted) {
        edited = dialog.take();
    }
    return accepted;
}

} // namespace trestle::ui
