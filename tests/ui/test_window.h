#pragma once

#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"
#include "ui/main_window.h"
#include "ui/viewport/viewport_widget.h"

#include <QDialogButtonBox>

namespace trestle::test {

/// The real window on a scratch copy of a level, driven by mouse and key events.
class TestWindow {
public:
    /// An empty path leaves the start page.
    explicit TestWindow(const Path& level, std::optional<int> number = {});

    Editor& editor() { return window.session().editor(); }
    const Document& document() { return editor().document(); }
    const render::FrameStats& stats() { return window.viewport().viewport()->stats(); }
    QStringList selectedIds();
    void select(std::initializer_list<std::string_view> ids);

    /// Waits for background work and for the frame that follows it.
    void settle();
    /// The viewport as the screen shows it.
    QImage pixels();
    /// The same, without waiting for anything.
    QImage pixelsNow();

    /// The control with that accessible name; one that is on screen is preferred.
    template <typename Widget>
    Widget* control(const QString& name) {
        return qobject_cast<Widget*>(findControl(name, Widget::staticMetaObject));
    }
    /// Opens the panel that holds it, if that is closed or behind another.
    void reveal(QWidget* inPanel);
    void clickRow(const QString& list, int row);
    void choose(const QString& comboBox, const QString& text);
    void enter(const QString& field, const QString& text);

    /// "Ctrl+Z", to whatever has the focus.
    void press(const char* keys);
    void type(const QString& text);
    /// Pixels of the viewport.
    void mouse(QTest::MouseAction action, const Vector2& pixel, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers keys = {});
    void drag(const Vector2& from, const Vector2& to, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers keys = {}, int steps = 5);

    Scratch scratch;
    Path file;
    ui::Services services;
    ui::MainWindow window;

private:
    QWidget* findControl(const QString& name, const QMetaObject& type);
};

/// Handles the next modal dialog, once it is up.
void onNextDialog(std::function<void(QWidget&)> handle);
/// Presses a button of the next modal dialog, and keeps its text in `text`.
void answerNextDialog(QDialogButtonBox::StandardButton button, QString* text = nullptr);

void pressButtonWithText(QWidget& dialog, const QString& text);
/// Types the path into the next modal dialog, which chooses a file, and accepts it.
void answerFileDialog(const Path& path);

/// The share of pixels that differ clearly.
double shareChanged(const QImage& first, const QImage& second);
double shareWhere(const QImage& image, const std::function<bool(QColor)>& holds);
/// The share of pixels that are not the background or the faint floor grid.
double shareDrawn(const QImage& image);

} // namespace trestle::test
