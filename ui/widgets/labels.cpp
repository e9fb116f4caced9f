#include "ui/widgets/labels.h"

#include "core/base/text.h"

#include <QDir>
#include <QScrollArea>

namespace trestle::ui {

QString qtText(std::string_view text) {
    return QString::fromStdString(printable(text));
}

QString displayPath(const Path& path) {
    return QDir::toNativeSeparators(QString::fromStdString(toText(path)));
}

Path pathOf(const QString& text) {
    return toPath(text.toStdString());
}

QColor qtColor(Color color) {
    return {color.r, color.g, color.b};
}

Color colorOf(const QColor& color) {
    return {std::uint8_t(color.red()), std::uint8_t(color.green()), std::uint8_t(color.blue())};
}

QImage qtImage(const Image& image) {
    return image.pixels.empty()
               ? QImage()
               : QImage(&image.pixels.front().r, image.width, image.height, QImage::Format_RGBA8888).copy();
}

QLabel* plainLabel(const QString& text, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* hintLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QString plainToolTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped() + "</qt>";
}

QString withoutMnemonics(QString text) {
    return text.replace("&", "&&");
}

QPushButton* makeButton(const QString& text, const QString& help, QObject* context,
                        std::function<void()> pressed) {
    auto* button = described(new QPushButton(withoutMnemonics(text)), text, help);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, context, std::move(pressed));
    return button;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

int showMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton preferred) {
    QMessageBox box(icon, icon == QMessageBox::Question ? text : "Trestle",
                    detail.isEmpty() ? text : text + "\n\n" + detail, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(preferred);
    return box.exec();
}

} // namespace trestle::ui
