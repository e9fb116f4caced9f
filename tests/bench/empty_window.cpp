// The baseline of the editor's start: an empty Qt3D window, which says when it has drawn a frame.

#include <QGuiApplication>
#include <Qt3DCore/QEntity>
#include <Qt3DExtras/Qt3DWindow>
#include <Qt3DRender/QRenderCapture>

int main(int argc, char** argv) {
    qputenv("QT3D_RENDERER", "opengl");
    const QGuiApplication application(argc, argv);
    Qt3DExtras::Qt3DWindow window;
    // Multisampling, which it asks for, would only slow the baseline.
    QSurfaceFormat format = window.format();
    format.setSamples(0);
    window.setFormat(format);
    QSurfaceFormat::setDefaultFormat(format);
    auto* capture = new Qt3DRender::QRenderCapture;
    window.activeFrameGraph()->setParent(capture);
    window.setActiveFrameGraph(capture);
    window.setRootEntity(new Qt3DCore::QEntity);
    QObject::connect(capture->requestCapture(QRect(0, 0, 1, 1)), &Qt3DRender::QRenderCaptureReply::completed,
                     [] { qWarning("frame 1:"); });
    window.resize(1440, 900);
    window.show();
    return QGuiApplication::exec();
}
