#include "ui/manual_window.h"

#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QDialog>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolButton>
#include <QVBoxLayout>

namespace trestle::ui {
namespace {

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setOpenExternalLinks(true);
        document()->setDocumentMargin(16);
        setSource(QUrl("qrc:/docs/manual.md"));
    }

    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int pictureWidth = 860;
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) {
            return resource;
        }
        const QImage picture = QImage::fromData(resource.toByteArray());
        return picture.width() > pictureWidth ? picture.scaledToWidth(pictureWidth, Qt::SmoothTransformation)
                                              : picture;
    }

    /// From the top again once there is no further match.
    void findNext(const QString& text) {
        if (!find(text)) {
            moveCursor(QTextCursor::Start);
            find(text);
        }
    }

protected:
    /// Qt gives Markdown's headings no anchors.
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 && name.hasFragment() &&
                block.text().toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-') ==
                    name.fragment()) {
                moveCursor(QTextCursor::End);
                setTextCursor(QTextCursor(block));
            }
        }
    }
};

QDialog* makeManualWindow(QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("manual");
    dialog->setWindowTitle(QObject::tr("Trestle Manual"));
    auto* browser =
        described(new ManualBrowser, QObject::tr("Manual"), QObject::tr("The pages of the manual"));
    auto* back = described(new QToolButton, QObject::tr("Back"), QObject::tr("Return to the previous page"));
    back->setIcon(icon("back"));
    back->setEnabled(false);
    QObject::connect(back, &QToolButton::clicked, browser, &QTextBrowser::backward);
    QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    auto* search =
        described(new QLineEdit, QObject::tr("Find in page"), QObject::tr("Enter finds the next match"));
    search->setPlaceholderText(search->accessibleName());
    QObject::connect(search, &QLineEdit::returnPressed, browser, [=] { browser->findNext(search->text()); });
    auto* row = new QHBoxLayout;
    row->addWidget(back);
    row->addWidget(search);
    auto* column = new QVBoxLayout(dialog);
    column->addLayout(row);
    column->addWidget(browser);
    browser->setToolTip({});
    browser->setFocus();
    dialog->resize(960, 760);
    return dialog;
}

} // namespace

void showManual(QWidget* parent) {
    auto* dialog = parent->findChild<QDialog*>("manual");
    dialog = dialog != nullptr ? dialog : makeManualWindow(parent);
    dialog->show();
    dialog->activateWindow();
}

} // namespace trestle::ui
