#include "app/asset_place.h"
#include "app/editor_services.h"
#include "app/heap.h"
#include "app/start_failure.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/io/detail/process_end.h"
#include "core/io/safe_save.h"
#include "render/viewport.h"
#include "ui/application.h"
#include "ui/main_window.h"
#include "ui/settings.h"
#include "ui/widgets/labels.h"

#include <QBuffer>
#include <QCommandLineParser>

#include <csignal>

namespace trestle {
namespace {

struct EditorArguments {
    Path file;
    bool demo = false;
    std::optional<int> level;
    std::string select;
    std::optional<int> lod;
    std::optional<int> steps;
    float morph = 0;
    Path screenshot;
    bool viewportOnly = false;
    bool listShortcuts = false;
    QStringList assets = {};
    std::optional<std::string> entry;
};

void readDetail(const QCommandLineParser& parser, EditorArguments& arguments) {
    const std::string lod = parser.value("lod").toStdString();
    if (parser.isSet("morph")) {
        arguments.morph = static_cast<float>(parseNumber(parser.value("morph").toStdString()).value_or(-1));
        if (arguments.morph < 0 || arguments.morph > 1) {
            fail("--morph takes a number from 0 to 1");
        }
    }
    if (parser.isSet("steps")) {
        arguments.steps = parser.value("steps").toInt();
        if (*arguments.steps < 1 || *arguments.steps > stepLimit) {
            fail("--steps takes a whole number from 1 to {}", stepLimit);
        }
    }
    if (lod == "0" || lod == "1" || lod == "2" || (!parser.isSet("lod") && parser.isSet("morph"))) {
        arguments.lod = parseInteger(lod).value_or(0);
    } else if (parser.isSet("lod") && lod != "auto") {
        fail("--lod takes auto, 0, 1 or 2");
    }
}

/// Needs no display, so that help and usage errors work anywhere.
EditorArguments readArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Views and edits Ratchet & Clank, Titanfall and TotemTech levels.");
    parser.addPositionalArgument("FILE", "A disc image, a level file or a map.", "[FILE]");
    parser.addOptions({{{"h", "help"}, "Show this help."},
                       {"version", "Show the version."},
                       {"demo", "Open the synthetic demo level."},
                       {"level", "A disc's level, by its number.", "N"},
                       {"assets", "A folder or VPK with materials and models; can be repeated.", "PATH"},
                       {"entry", "A level in an archive or a game's folder, such as mp_box.", "NAME"},
                       {"select", "Select and frame an object, such as tie/12.", "ID"},
                       {"lod", "auto, 0, 1 or 2.", "LOD"},
                       {"steps", "Subdivisions along each side of a curved patch, from 1 to 32.", "N"},
                       {"morph", "The morph factor of a fixed LOD, from 0 to 1.", "K"},
                       {"screenshot", "Save a screenshot once the level is drawn, and exit.", "OUT.png"},
                       {"viewport-only", "Capture only the viewport, without the panels."},
                       {"list-shortcuts", "Print the commands and their default keys as a Markdown table."}});
    if (!parser.parse(QCoreApplication::arguments()) || parser.positionalArguments().size() > 1) {
        fail("{} See trestle --help", parser.positionalArguments().size() > 1
                                          ? "Specify only one file."
                                          : parser.errorText().toStdString());
    }
    if (parser.isSet("help")) {
        parser.showHelp();
    }
    if (parser.isSet("version")) {
        parser.showVersion();
    }
    EditorArguments arguments{.file = ui::pathOf(parser.positionalArguments().value(0)),
                              .demo = parser.isSet("demo"),
                              .select = parser.value("select").toStdString(),
                              .screenshot = ui::pathOf(parser.value("screenshot")),
                              .viewportOnly = parser.isSet("viewport-only"),
                              .listShortcuts = parser.isSet("list-shortcuts"),
                              .assets = parser.values("assets")};
    if (bool isNumber = true; parser.isSet("level")) {
        arguments.level = parser.value("level").toInt(&isNumber);
        if (!isNumber) {
            fail("--level takes a level's number");
        }
    }
    if (parser.isSet("entry")) {
        arguments.entry = parser.value("entry").toStdString();
    }
    readDetail(parser, arguments);
    return arguments;
}

void openFromArguments(ui::MainWindow& window, const EditorArguments& arguments) {
    if (!window.files().load(arguments.file, arguments.level)) {
        return;
    }
    ui::Session& session = window.session();
    session.changeView([&](ViewSettings& view) {
        if (session.editor().stage().scene().builtSteps == 0) {
            view.lod = arguments.lod;
        } else if (arguments.steps || arguments.lod) {
            // Patches have no LODs of their own, so each halves the steps of the one before.
            view.steps = arguments.steps.value_or(16 >> arguments.lod.value_or(0));
        }
        view.morph = arguments.morph;
    });
    if (!arguments.select.empty()) {
        session.editor().reveal(
            namingFile(arguments.file, [&] { return findObject(session.document(), arguments.select); }));
        session.frameSelection();
    }
}

void writeScreenshot(ui::MainWindow& window, const EditorArguments& arguments) {
    QBuffer png;
    if (!window.screenshot(arguments.viewportOnly).save(&png, "PNG")) {
        fail("the viewport could not be captured. {}", render::graphicsProblem().toStdString());
    }
    writeFile(arguments.screenshot,
              asBytes({png.data().data(), static_cast<std::size_t>(png.data().size())}));
}

/// Qt would abort, and advise reinstalling.
void requireDisplay() {
#ifdef Q_OS_LINUX
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        fail("there is no display for the window; use trestle-cli, which does not need one");
    }
#endif
}

int runEditor(int argc, char** argv) {
    QCoreApplication::setApplicationVersion(TRESTLE_VERSION);
    EditorArguments arguments = readArguments(argc, argv);
    const ui::Services services = editorServices();
    const bool unattended = !arguments.screenshot.empty() || arguments.listShortcuts;
    if (arguments.file.empty() && (arguments.demo || !arguments.screenshot.empty())) {
        arguments.file = services.demos.front().path();
    }
    if (!arguments.file.empty() && (arguments.entry || unattended)) {
        arguments.file = services.formats.chooseEntry(arguments.file, arguments.entry);
    }
    // A file that is not a level is refused before any window shows.
    if (const auto container = arguments.file.empty() || services.formats.entries(arguments.file)
                                   ? std::nullopt
                                   : services.formats.container(arguments.file);
        container && unattended && !container->levels.empty()) {
        arguments.level = arguments.level.value_or(container->levels.front().number);
    }

    if (!arguments.screenshot.empty()) {
        services.formats.requireApart(arguments.screenshot, arguments.file);
    }

    for (const QString& place : arguments.assets) {
        requireAssetPlace(ui::pathOf(place));
    }

    requireDisplay();
    render::prepareGraphics();
    const ui::Application application(argc, argv);
    ui::MainWindow window(services, unattended ? ui::MainWindow::Memory::None : ui::MainWindow::Memory::User);
    if (arguments.listShortcuts) {
        fmt::print("{}", window.actionTable().shortcutTable().toStdString());
        return 0;
    }
    for (const QString& place : arguments.assets) {
        window.session().addAssetPlace(ui::pathOf(place));
    }
    window.show();
    if (const QString problem = render::graphicsProblem(); !problem.isEmpty() && !unattended) {
        ui::showMessage(&window, QMessageBox::Warning, QObject::tr("Levels cannot be drawn."), problem);
    }
    if (!window.offerRecovery() && !arguments.file.empty()) {
        openFromArguments(window, arguments);
    }
    if (unattended) {
        writeScreenshot(window, arguments);
        return 0;
    }
    return QApplication::exec();
}

} // namespace
} // namespace trestle

int main(int argc, char** argv) {
    trestle::keepHeapSmall();
#ifdef SIGXFSZ
    // A limit on the size of files then fails the save, and not the program with its edits.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        return trestle::endProcess(trestle::runEditor(argc, argv));
    } catch (const std::exception& error) {
        trestle::reportStartFailure(error.what());
        return trestle::endProcess(2);
    }
}
