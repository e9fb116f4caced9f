#include "ui/files/output_commands.h"

#include "core/document/object_id.h"
#include "core/io/safe_save.h"
#include "ui/panels/class_view.h"
#include "ui/viewport/view_bar.h"
#include "ui/widgets/counted_text.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QSettings>

namespace trestle::ui {
namespace {

QComboBox* makeFormatChooser(const Services& services) {
    const QMap<QString, QString> names{{".glb", FileCommands::tr("glTF, in one file")},
                                       {".gltf", "glTF"},
                                       {".obj", "Wavefront OBJ"},
                                       {".dae", "COLLADA"}};
    auto* format = described(new QComboBox, FileCommands::tr("Format"),
                             FileCommands::tr("Only glTF can store a class's three LODs and its morph"));
    for (const std::string& extension : services.exportExtensions) {
        format->addItem(names.value(qtText(extension)) + " (" + qtText(extension) + ")", qtText(extension));
    }
    format->setCurrentIndex(std::max(0, format->findData(QSettings().value("export/format", ".glb"))));
    return format;
}

/// Its target is only the extension.
std::optional<ExportRequest> askWhatToExport(QWidget* parent, const Session& session,
                                             const Services& services) {
    const Editor& editor = session.editor();
    FormDialog dialog(parent, FileCommands::tr("Export Model"));
    auto* what =
        described(new QComboBox, FileCommands::tr("What to export"),
                  FileCommands::tr("A class is exported in local space, everything else in world space"));
    if (session.hasSelection()) {
        what->addItem(FileCommands::tr("The selection: %1")
                          .arg(qtText(describeObjects(editor.document(), editor.selection()))));
    }
    const Handle ownClass = selectedClass(session);
    if (ownClass && editor.selection() != std::vector{ownClass}) {
        what->addItem(
            FileCommands::tr("Its class, to edit: %1").arg(qtText(idOf(editor.document(), ownClass))), true);
    }
    what->addItem(FileCommands::tr("The whole level"), "");
    for (const Layer& layer : editor.stage().scene().layers) {
        if (!layer.aid && layer.partOf.empty()) {
            what->addItem(FileCommands::tr("Layer: %1").arg(qtText(layer.title)), qtText(layer.name));
        }
    }
    auto* nativeAxes = described(new QCheckBox(FileCommands::tr("Keep the game's up &axis")),
                                 FileCommands::tr("Native axes"),
                                 FileCommands::tr("Otherwise Y is up, as most programs expect"));
    dialog.form->addRow(FileCommands::tr("&Export"), what);
    QComboBox* format = makeFormatChooser(services);
    dialog.form->addRow(FileCommands::tr("&Format"), format);
    dialog.form->addRow(nativeAxes);
    const ViewSettings& view = editor.stage().settings;
    ExportRequest request{.lod = view.lod.value_or(0),
                          .morph = view.isDetailFixed() ? view.morph : 0,
                          .steps = view.steps.value_or(ExportRequest().steps)};
    if (hasPatches(session)) {
        dialog.form->addRow(
            hintLabel(FileCommands::tr("At %1 steps; the LOD slider sets them.").arg(request.steps)));
    }
    if (hasLods(session)) {
        dialog.form->addRow(hintLabel(FileCommands::tr("At LOD %1 and morph %2, as the sliders are set.")
                                          .arg(request.lod)
                                          .arg(request.morph)));
    }
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    if (what->currentData().typeId() == QMetaType::QString) {
        request.layer = what->currentData().toString().toStdString();
    } else {
        request.objects = what->currentData().isValid() ? std::vector{ownClass} : editor.selection();
    }
    request.target = pathOf(format->currentData().toString());
    QSettings().setValue("export/format", format->currentData());
    request.nativeAxes = nativeAxes->isChecked();
    return request;
}

QListWidget* addFolderList(FormDialog& dialog, const QString& help) {
    auto* list = described(new QListWidget, FileCommands::tr("Folders"), help);
    dialog.form->addRow(hintLabel(FileCommands::tr("Optional: %1").arg(help)));
    dialog.form->addRow(list);
    dialog.form->addRow(makeButton(FileCommands::tr("Add Folder…"), help, list, [list] {
        if (const QString folder = QFileDialog::getExistingDirectory(list->window()); !folder.isEmpty()) {
            list->addItem(folder);
        }
    }));
    return list;
}

/// It has no target yet.
std::optional<ConversionRequest> askHowToConvert(QWidget* parent, const Conversion& conversion) {
    ConversionRequest request{conversion.name};
    if (conversion.options.empty() && conversion.foldersHelp.empty()) {
        return request;
    }
    FormDialog dialog(parent, qtText(conversion.title));
    dialog.form->addRow(hintLabel(qtText(conversion.help)));
    for (const Conversion::Option& option : conversion.options) {
        auto* field = described(new QLineEdit, qtText(option.title),
                                FileCommands::tr("If left empty: %1").arg(qtText(option.placeholder)));
        field->setPlaceholderText(qtText(option.placeholder));
        QObject::connect(field, &QLineEdit::textChanged, &dialog, [&request, &option](const QString& text) {
            request.options[option.name] = text.toStdString();
        });
        dialog.form->addRow(qtText(option.title), field);
        if (&option == conversion.options.data()) {
            field->setFocus();
        }
    }
    const QListWidget* folders =
        conversion.foldersHelp.empty() ? nullptr : addFolderList(dialog, qtText(conversion.foldersHelp));
    dialog.resize(480, dialog.sizeHint().height());
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    for (int row = 0; folders != nullptr && row < folders->count(); ++row) {
        request.folders.push_back(pathOf(folders->item(row)->text()));
    }
    return request;
}

} // namespace

Path askForTarget(QWidget* parent, const Path& level, const QString& title, const QString& nameSuffix,
                  const QString& extension) {
    const Path source = looseNameOf(level);
    if (extension.isEmpty()) {
        const QString name = displayPath(source.stem()) + nameSuffix;
        const QString above = QFileDialog::getExistingDirectory(
            parent, FileCommands::tr("Where to Put the Folder %1").arg(name),
            displayPath(source.parent_path()));
        return above.isEmpty() || pathOf(above).filename() == pathOf(name) ? pathOf(above)
                                                                           : pathOf(above) / pathOf(name);
    }
    QFileDialog dialog(parent, title,
                       displayPath(source.parent_path() / source.stem()) + nameSuffix + extension);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    return dialog.exec() == QDialog::Accepted ? pathOf(dialog.selectedFiles().value(0)) : Path();
}

void exportModel(QWidget* parent, Session& session, const Services& services) {
    std::optional<ExportRequest> request = askWhatToExport(parent, session, services);
    if (!request) {
        return;
    }
    const bool isOneClass =
        request->objects.size() == 1 && isClassKind(session.document(), request->objects[0].kind);
    const QString suffix = isOneClass ? "_" + qtText(session.document().keyText(request->objects[0])) : "";
    request->target = askForTarget(parent, session.file().path, FileCommands::tr("Export Model"), suffix,
                                   displayPath(request->target));
    if (request->target.empty()) {
        return;
    }
    reportingFailure(parent, FileCommands::tr("Nothing was exported."), [&] {
        const Snapshot snapshot = session.editor().history().current();
        services.formats.requireApart(request->target, session.file().path);
        const auto loadAssets = session.assetLoader();
        ExportResult result;
        if (runWithProgress(parent, FileCommands::tr("Exporting"), [&](Progress& progress) {
                loadAssets(progress);
                result = services.exportModel(*snapshot, *request, progress);
            })) {
            emit session.announced(FileCommands::tr("Exported %1 to %2")
                                       .arg(countedText(result.triangles, "triangle"))
                                       .arg(displayPath(request->target)),
                                   false);
        }
    });
}

void exportTable(QWidget* parent, Session& session, const Services& services) {
    const Document& document = session.document();
    const QString title = FileCommands::tr("Export Table");
    FormDialog dialog(parent, title);
    auto* what = described(new QComboBox, FileCommands::tr("What to export"),
                           FileCommands::tr("A row for each object. Import reads the table back"));
    std::vector<Handle> selected = session.editor().selection();
    if (!selected.empty()) {
        std::erase_if(selected, [kind = selected.back().kind](Handle object) { return object.kind != kind; });
        what->addItem(FileCommands::tr("The selection: %1").arg(qtText(describeObjects(document, selected))));
    }
    for (std::uint32_t kind = 0; kind < document.kinds().size(); ++kind) {
        if (!document.kinds()[kind].ownerKind) {
            what->addItem(qtText(document.kinds()[kind].title), kind);
        }
    }
    dialog.form->addRow(FileCommands::tr("&Export"), what);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const std::uint32_t kind =
        what->currentData().isValid() ? what->currentData().toUInt() : selected.back().kind;
    const Path target =
        askForTarget(parent, session.file().path, title, "_" + qtText(document.kinds()[kind].name), ".csv");
    if (target.empty()) {
        return;
    }
    reportingFailure(parent, FileCommands::tr("Nothing was exported."), [&] {
        services.formats.requireApart(target, session.file().path);
        const std::vector<Handle> objects = what->currentData().isValid() ? document.objects(kind) : selected;
        writeFile(target, asBytes(services.tableOf(document, kind, objects)));
        emit session.announced(FileCommands::tr("Exported %1 to %2")
                                   .arg(countedText(objects.size(), "row"))
                                   .arg(displayPath(target)),
                               false);
    });
}

bool convertLevel(QWidget* parent, Session& session, FileCommands& files, const Conversion& conversion) {
    const QString title = qtText(conversion.title);
    std::optional<ConversionRequest> request = askHowToConvert(parent, conversion);
    if (!request) {
        return false;
    }
    const Path target = askForTarget(parent, session.file().path, title, "_" + qtText(conversion.name),
                                     qtText(conversion.extension));
    if (target.empty()) {
        return false;
    }
    request->target = target;
    bool isWritten = false;
    reportingFailure(parent, FileCommands::tr("Nothing was written."), [&] {
        const Snapshot snapshot = session.editor().history().current();
        Report report;
        if (runWithProgress(parent, title,
                            [&](Progress& progress) { report = snapshot->convert(*request, progress); })) {
            isWritten = true;
            emit session.announced(FileCommands::tr("Wrote %1").arg(displayPath(target)), false);
            showReport(parent, title, report);
            if (!conversion.extension.empty()) {
                files.offerToOpen(target);
            }
        }
    });
    return isWritten;
}

} // namespace trestle::ui
