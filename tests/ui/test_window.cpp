#include "tests/ui/test_window.h"

#include "app/editor_services.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "ui/look/theme.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QScreen>

namespace trestle::test {
namespace {

int colorDistance(const QColor& first, const QColor& second) {
    return std::max({std::abs(first.red() - second.red()), std::abs(first.green() - second.green()),
                     std::abs(first.blue() - second.blue())});
}

} // namespace

TestWindow::TestWindow(const Path& level, std::optional<int> number)
    : file(level.empty() ? level : scratch.copy(level)), services(editorServices()),
      window(services, ui::MainWindow::Memory::None) {
    // Most tests count the scene's pixels, and switch the legend and the axes off as a user would.
    QObject::connect(&window.session(), &ui::Session::opened, &window, [this] {
        if (window.session().isOpen()) {
            window.actionTable().action("view.guides")->trigger();
        }
    });
    window.resize(1280, 720);
    window.show();
    expect(QTest::qWaitForWindowActive(&window, 30000), "the window gets the focus");
    if (!file.empty()) {
        window.files().load(file, number);
        settle();
    }
}

QStringList TestWindow::selectedIds() {
    QStringList ids;
    for (const Handle object : editor().selection()) {
        ids << QString::fromStdString(idOf(document(), object));
    }
    return ids;
}

void TestWindow::select(std::initializer_list<std::string_view> ids) {
    editor().select(findAll(document(), ids));
    settle();
}

void TestWindow::settle() {
    const auto ready = [this] {
        return ui::LatestJob::allIdle() && window.isActiveWindow() &&
               window.viewport().viewport()->isExposed();
    };
    // Under load the window manager can leave the focus with no window, as after a dialog has closed.
    for (int attempt = 0; attempt < 30 && !QTest::qWaitFor(ready, 2000); ++attempt) {
        if (QApplication::activeWindow() == nullptr) {
            window.activateWindow();
        }
    }
    expect(ui::LatestJob::allIdle(), "the background work ends");
    expect(ready(), "the window is active and exposed");
    QTest::qWait(20);
    QCoreApplication::processEvents();
}

QImage TestWindow::pixels() {
    settle();
    return pixelsNow();
}

QImage TestWindow::pixelsNow() {
    // Debian's Wine 8 does not put a child window's OpenGL on the screen.
    if (QSysInfo::productType() == "windows") {
        return window.viewport().viewport()->capture();
    }
    const QPoint corner = window.viewport().mapToGlobal(QPoint());
    return window.screen()
        ->grabWindow(0, corner.x(), corner.y(), window.viewport().width(), window.viewport().height())
        .toImage();
}

void TestWindow::reveal(QWidget* inPanel) {
    for (QWidget* holder = inPanel; holder != nullptr; holder = holder->parentWidget()) {
        if (qobject_cast<QDockWidget*>(holder) != nullptr && holder->visibleRegion().isEmpty()) {
            window.actionTable().action("panel." + holder->objectName())->trigger();
            settle();
        }
    }
}

void TestWindow::clickRow(const QString& list, int row) {
    auto* view = control<QAbstractItemView>(list);
    reveal(view);
    const QModelIndex index = view->model()->index(row, 0);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
    settle();
}

void TestWindow::choose(const QString& comboBox, const QString& text) {
    auto* box = control<QComboBox>(comboBox);
    box->setCurrentIndex(box->findText(text, Qt::MatchContains));
    expect(box->currentIndex() >= 0, "the list has the entry");
    emit box->activated(box->currentIndex());
    settle();
}

void TestWindow::enter(const QString& field, const QString& text) {
    reveal(control<QLineEdit>(field));
    control<QLineEdit>(field)->setFocus();
    control<QLineEdit>(field)->selectAll();
    type(text);
    press("Return");
}

void TestWindow::press(const char* keys) {
#ifdef Q_OS_WIN
    // Wine can take the focus back a moment after it has given it.
    if (QApplication::activeWindow() == nullptr) {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }
#endif
    const QKeyCombination key = QKeySequence(keys)[0];
    QTest::keyClick(window.windowHandle(), key.key(), key.keyboardModifiers());
    QCoreApplication::processEvents();
}

void TestWindow::type(const QString& text) {
    for (const QChar letter : text) {
        QTest::keyClick(window.windowHandle(), letter.toLatin1());
    }
}

void TestWindow::mouse(QTest::MouseAction action, const Vector2& pixel, Qt::MouseButton button,
                       Qt::KeyboardModifiers keys) {
    const QPoint place = window.viewport().mapTo(&window, QPoint(qRound(pixel.x()), qRound(pixel.y())));
    QTest::mouseEvent(action, window.windowHandle(), action == QTest::MouseMove ? Qt::NoButton : button, keys,
                      place);
}

void TestWindow::drag(const Vector2& from, const Vector2& to, Qt::MouseButton button,
                      Qt::KeyboardModifiers keys, int steps) {
    mouse(QTest::MousePress, from, button, keys);
    for (int step = 1; step <= steps; ++step) {
        mouse(QTest::MouseMove, from + (to - from) * step / steps, button, keys);
    }
    mouse(QTest::MouseRelease, to, button, keys);
}

QWidget* TestWindow::findControl(const QString& name, const QMetaObject& type) {
    QWidget* found = nullptr;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->accessibleName() == name && type.cast(widget) != nullptr &&
            (found == nullptr || !found->isVisible())) {
            found = widget;
        }
    }
    if (found == nullptr) {
        qFatal("there is no control named %s", qPrintable(name));
    }
    return found;
}

void onNextDialog(std::function<void(QWidget&)> handle) {
    QTimer::singleShot(10, qApp, [handle = std::move(handle)] {
        QWidget* dialog = QApplication::activeModalWidget();
        // Progress comes and goes by itself. On Windows, isActiveWindow() is true before a field has the
        // focus.
        if (dialog != nullptr && dialog == QApplication::activeWindow() &&
            dialog->findChild<QProgressBar*>() == nullptr) {
            handle(*dialog);
        } else {
            onNextDialog(handle);
        }
    });
}

void answerNextDialog(QDialogButtonBox::StandardButton button, QString* text) {
    onNextDialog([=](QWidget& dialog) {
        if (const auto* box = qobject_cast<QMessageBox*>(&dialog); box != nullptr && text != nullptr) {
            *text = box->text();
        }
        dialog.findChild<QDialogButtonBox*>()->button(button)->click();
    });
}

void pressButtonWithText(QWidget& dialog, const QString& text) {
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
        if (button->text().contains(text)) {
            button->click();
        }
    }
}

void answerFileDialog(const Path& path) {
    onNextDialog([path](QWidget& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(toText(path)));
        static_cast<QDialog&>(dialog).accept();
    });
}

double shareChanged(const QImage& first, const QImage& second) {
    double changed = 0;
    for (int y = 0; y < first.height(); y += 2) {
        for (int x = 0; x < first.width(); x += 2) {
            changed += colorDistance(first.pixel(x, y), second.pixel(x, y)) > 10 ? 4 : 0;
        }
    }
    return changed / first.width() / first.height();
}

double shareWhere(const QImage& image, const std::function<bool(QColor)>& holds) {
    double count = 0;
    for (int y = 0; y < image.height(); y += 2) {
        for (int x = 0; x < image.width(); x += 2) {
            count += holds(image.pixel(x, y)) ? 4 : 0;
        }
    }
    return count / image.width() / image.height();
}

double shareDrawn(const QImage& image) {
    return shareWhere(image, [background = ui::viewportBackground()](const QColor& color) {
        return colorDistance(color, background) > 34;
    });
}

} // namespace trestle::test
