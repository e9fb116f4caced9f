#include "ui/look/icons.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

#ifdef QT_SVG_LIB
#include <QSvgRenderer>
#endif

namespace trestle::ui {
namespace {

class ThemedSvg : public QIconEngine {
public:
    ThemedSvg(QString name, QByteArray svg) : name_(std::move(name)), svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QPalette::ColorRole role =
            state == QIcon::On && mode != QIcon::Disabled ? QPalette::Link : QPalette::WindowText;
        const QColor color = QGuiApplication::palette().color(group, role);
#ifdef QT_SVG_LIB
        QSvgRenderer(QByteArray(svg_).replace("currentColor", color.name().toLatin1())).render(painter, rect);
#else
        QImage picture = QImage(":/icons/" + name_ + ".png")
                             .convertToFormat(QImage::Format_ARGB32_Premultiplied)
                             .scaled(rect.size() * painter->device()->devicePixelRatio(),
                                     Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        if (svg_.contains("currentColor") && !picture.isNull()) {
            QPainter tint(&picture);
            tint.setCompositionMode(QPainter::CompositionMode_SourceIn);
            tint.fillRect(picture.rect(), color.rgb());
        }
        painter->drawImage(rect, picture);
#endif
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap drawn(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        paint(&painter, drawn.rect(), mode, state);
        return drawn;
    }

    QIconEngine* clone() const override {
        return new ThemedSvg(name_, svg_);
    }

private:
    QString name_;
    QByteArray svg_;
};

} // namespace

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedSvg(name, file.readAll())) : QIcon();
}

} // namespace trestle::ui
