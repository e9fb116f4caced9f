#include "ui/start_page.h"

#include "ui/look/icons.h"
#include "ui/settings.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {
namespace {

QLabel* headingLabel(const QString& text, double scale) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QPushButton* fileButton(const QString& text, const QString& help, QObject* context,
                        std::function<void()> pressed) {
    QPushButton* button = makeButton(text, help, context, std::move(pressed));
    button->setIcon(icon("file"));
    button->setFlat(true);
    button->setCursor(Qt::PointingHandCursor);
    button->setStyleSheet("QPushButton { text-align: left; padding: 4px; }");
    return button;
}

} // namespace

StartPage::StartPage(FileCommands& files, const Services& services)
    : files_(files), recent_(new QVBoxLayout) {
    auto* logo = new QLabel;
    logo->setPixmap(icon("trestle").pixmap(QSize(48, 48), devicePixelRatioF()));
    auto* title = new QHBoxLayout;
    title->addWidget(logo);
    title->addWidget(headingLabel("Trestle", 2.4), 1);
    QPushButton* open =
        makeButton(tr("Open a disc, a level or a map…"), tr("Files are recognised by their content"), this,
                   [&files] { files.chooseAndOpen(); });
    open->setIcon(icon("open"));
    open->setMinimumHeight(36);

    auto* demos = new QVBoxLayout;
    for (const Services::Demo& demo : services.demos) {
        demos->addWidget(fileButton(demo.description, tr("Made for this project; no game would load it"),
                                    this, [this, &demo] {
                                        reportingFailure(this, tr("The demo cannot be written."),
                                                         [&] { files_.open(demo.path(), {}); });
                                    }));
    }
    auto* lists = new QGridLayout;
    lists->addWidget(headingLabel(tr("Recent"), 1.1), 0, 0);
    lists->addWidget(headingLabel(tr("Demos (synthetic)"), 1.1), 0, 1);
    for (int place = 0; QVBoxLayout * list : {recent_, demos}) {
        list->setSpacing(0);
        lists->setColumnStretch(place, 1);
        lists->addLayout(list, 1, place++, Qt::AlignTop);
    }

    auto* content = new QWidget;
    content->setMaximumWidth(760);
    auto* column = new QVBoxLayout(content);
    column->setSpacing(10);
    column->addStretch(2);
    column->addLayout(title);
    column->addWidget(open);
    column->addWidget(
        hintLabel(tr("Or drop a file on this window. It is read in place, and nothing is unpacked.")));
    column->addSpacing(12);
    column->addLayout(lists);
    column->addSpacing(12);
    column->addWidget(headingLabel(tr("Where the files come from"), 1.1));
    for (const QString& source : services.fileSources) {
        column->addWidget(hintLabel(source));
    }
    column->addStretch(3);
    auto* row = new QHBoxLayout(this);
    row->addStretch();
    row->addWidget(content, 100);
    row->addStretch();
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    constexpr int shownLimit = 7;
    while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const LevelFile& file : recentFiles()) {
        if (recent_->count() < shownLimit) {
            recent_->addWidget(fileButton(describeFile(file), displayPath(file.path), this,
                                          [this, file] { files_.open(file.path, file.level); }));
        }
    }
    if (recent_->count() == 0) {
        recent_->addWidget(hintLabel(tr("Nothing yet")));
    }
}

} // namespace trestle::ui
