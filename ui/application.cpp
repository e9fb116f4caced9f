#include "ui/application.h"

#include "ui/widgets/labels.h"

#include <QMessageBox>

#include <atomic>

namespace trestle::ui {
namespace {

void reportUnexpected(const QString& cause) {
    // One at a time: a failure while painting would come again behind each box.
    static std::atomic<bool> showing = false;
    if (showing.exchange(true)) {
        return;
    }
    QMetaObject::invokeMethod(
        qApp,
        [cause] {
            showMessage(
                QApplication::activeWindow(), QMessageBox::Critical,
                QObject::tr("The command failed. Your edits are still here; save them before you continue."),
                cause);
            showing = false;
        },
        Qt::QueuedConnection);
}

} // namespace

bool Application::notify(QObject* receiver, QEvent* event) {
    bool handled = true;
    guardAgainstFailure([&] { handled = QApplication::notify(receiver, event); });
    return handled;
}

void guardAgainstFailure(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        reportUnexpected(qtText(error.what()));
    }
}

} // namespace trestle::ui
