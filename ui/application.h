#pragma once

#include <QApplication>

#include <functional>

namespace trestle::ui {

/// Keeps the window, and its unsaved edits, alive when the handling of an event throws.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;
};

/// Runs work that is not expected to throw. If it does, a message box says so once the event loop is back.
void guardAgainstFailure(const std::function<void()>& work);

} // namespace trestle::ui
