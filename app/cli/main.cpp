#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/text.h"
#include "core/io/safe_names.h"
#include "core/io/save_steps.h"
#include "core/tools/array_copies.h"
#include "core/view/view_settings.h"
#include "formats/all_formats.h"
#include "formats/games.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <csignal>

namespace trestle::cli {
namespace {

using Runner = ExitStatus (*)(const Invocation&);

/// "a, b or c; d or e": for each game, the names of those of its kinds or layers that are `wanted`.
template <typename Item, typename Wanted>
std::string namesByGame(std::vector<Item> GameDescription::*items, Wanted wanted) {
    std::string text;
    for (GameDescription& game : describeGames()) {
        std::vector<Item>& listed = game.*items;
        std::erase_if(listed, std::not_fn(wanted));
        for (std::size_t place = 0; place < listed.size(); ++place) {
            text += text.empty() ? "" : place == 0 ? "; " : place + 1 < listed.size() ? ", " : " or ";
            text += listed[place].name;
        }
    }
    return text;
}

/// Declares the commands and their arguments, which it parses into one Invocation.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "trestle-cli " TRESTLE_VERSION);
        app_.require_subcommand(1);
        // Or on Windows a path that starts with a slash would be an option.
        app_.allow_windows_style_options(false);
        app_.add_flag("--json", call_.json, "Print one JSON value");
        app_.footer("An ID is KIND/KEY, such as tie/12, tie-class/1042 or tricoll/7/vertex/3.\n"
                    "Exit status: 0 done; 1 check, verify or diff found something, or trace hit nothing;\n"
                    "2 bad input, and nothing written; 3 the file was written, and then something failed.");
        declareInspecting();
        declareEditing();
        declareWriting();
        declareSharing();
        declareArchives();
    }

    int run(int argc, char** argv) {
        if (argc > 1 && argv[1][0] != '-' &&
            app_.get_subcommands([&](const CLI::App* each) { return each->get_name() == argv[1]; }).empty()) {
            fail("there is no command \"{}\"; trestle-cli --help lists them", argv[1]);
        }
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& helpOrVersion) {
            const int status = app_.exit(helpOrVersion);
            finishPrinting();
            return status;
        } catch (const CLI::ParseError& error) {
            std::string names;
            for (const CLI::App* each = chosen(); each != &app_; each = each->get_parent()) {
                names.insert(0, each->get_name() + " ");
            }
            fail("{}; see trestle-cli {}--help", error.what(), names);
        }
        call_.command = chosen()->get_name();
#ifdef _WIN32
        if (const std::string name = toText(toPath(call_.output).filename());
            name.find_first_not_of('.') != std::string::npos && safeFileName(name) != name) {
            fail("Windows reserves the name {}, or cannot hold it; choose another, such as {}",
                 printable(name), safeFileName(name));
        }
#endif
        return runChosen();
    }

private:
    ExitStatus runChosen() {
        try {
            // Without --entry, these take in all of a file's levels.
            const bool takesAll =
                !call_.entry &&
                (call_.command == "info" || call_.command == "verify" ||
                 (call_.command == "check" && !call_.fix &&
                  allFormats().entries(toPath(call_.file)).value_or(std::vector<Path>()).size() > 1));
            if (chosen()->get_option_no_throw("--entry") != nullptr && !takesAll) {
                call_.file = toText(allFormats().chooseEntry(toPath(call_.file), call_.entry));
            }
            const ExitStatus status =
                namingFile(toPath(call_.file), [&] { return runners_.at(chosen())(call_); });
            call_.hasWritten = call_.hasWritten || !call_.output.empty();
            finishPrinting();
            return status;
        } catch (const std::exception& error) {
            if (!call_.hasWritten) {
                throw;
            }
            throw unfinishedSave(toPath(call_.output.empty() ? call_.file : call_.output),
                                 "was written, but the command could not finish", Error(error.what()));
        }
    }

    /// The innermost command that has been parsed.
    const CLI::App* chosen() const {
        const CLI::App* inner = &app_;
        while (!inner->get_subcommands().empty()) {
            inner = inner->get_subcommands().front();
        }
        return inner;
    }

    CLI::App* bareCommand(const std::string& name, const std::string& help, Runner runner,
                          CLI::App* parent = nullptr) {
        CLI::App* added = (parent != nullptr ? parent : &app_)->add_subcommand(name, help);
        runners_[added] = runner;
        added->add_flag("--json", call_.json, "Print one JSON value");
        return added;
    }

    CLI::App* command(const std::string& name, const std::string& help, Runner runner) {
        CLI::App* added = bareCommand(name, help, runner);
        added->add_option("FILE", call_.file, "A level, a map, a disc image, a _dir.vpk or a game's folder")
            ->required();
        added->add_option("--entry", call_.entry, "A level in an archive or a game's folder, such as mp_box");
        added->add_option("--level", call_.level, "A disc's level, by the number that info shows");
        added
            ->add_option("--assets", call_.assets,
                         "A folder or VPK with materials and models; can be repeated")
            ->allow_extra_args(false);
        return added;
    }

    CLI::App* writer(const std::string& name, const std::string& help, Runner runner) {
        CLI::App* added = command(name, help, runner);
        added->add_option("-o,--output", call_.output, "Where to write")->required();
        return added;
    }

    CLI::App* onObjects(const std::string& name, const std::string& help, Runner runner) {
        CLI::App* added = writer(name, help, runner);
        added->add_option("ID", call_.words,
                          runner == runSet     ? "The objects, then NAME=VALUE for each change"
                          : runner == runUnset ? "The objects, then the keys"
                                               : "The objects");
        addWhere(added);
        return added;
    }

    CLI::App* editing(CLI::App* added) {
        added->add_flag("--keep-collision", call_.keepCollision, "Do not move the level's baked collision");
        return added;
    }

    CLI::App* moving(CLI::App* added) {
        added->add_flag("--alone", call_.alone, "A TriColl vertex leaves those at the same place behind");
        return editing(added);
    }

    void addWhere(CLI::App* added) {
        added->add_option("--where", call_.where,
                          "Choose objects by a search: \"class=1042 draw_distance<100\"");
    }

    void addWord(CLI::App* added, const std::string& name, const std::string& help) {
        added
            ->add_option_function<std::string>(
                name, [this](const std::string& word) { call_.words = {word}; }, help)
            ->required();
    }

    void declareInspecting() {
        command("info", "Show the format, counts and bounds, or a disc's levels", runInfo);
        CLI::App* list = command("list", "List the properties of every object of a kind", runList);
        addWord(list, "KIND",
                namesByGame(&GameDescription::kinds, [](const Kind& kind) { return !kind.ownerKind; }));
        addWhere(list);
        list->add_flag("--csv", call_.csv, "Print comma-separated values")->excludes("--json");
        addWord(command("show", "Show all properties of one object", runShow), "ID", "The object");
        CLI::App* check = command("check", "List problems that would affect the game", runCheck);
        CLI::Option* output = check->add_option("-o,--output", call_.output, "Where to write the fixed file");
        output->needs(check->add_flag("--fix", call_.fix, "Apply all available fixes")->needs(output));
        check->add_flag("--holes", call_.holes,
                        "Also search TriColl for open edges and floors that face down");
        command("verify", "Decode a file, a whole disc or a folder's files, and re-encode them in memory",
                runVerify);
        CLI::App* trace =
            command("trace", "Find the first collision triangle that a ray hits, and the game's path to it",
                    runTrace);
        trace->add_option("--from", call_.from, "X,Y,Z")->required();
        trace->add_option("--direction", call_.direction, "X,Y,Z")->required();
        trace->add_flag("--brushes", call_.brushes, "Hit Titanfall brushes too");
    }

    void declareArray() {
        CLI::App* array =
            editing(onObjects("array", "Copy objects along a line, an arc or a spiral", runArray));
        array
            ->add_option("--count", call_.count,
                         fmt::format("How many copies; at most {} new objects in all", arrayLimit))
            ->required();
        array->add_option("--by", call_.by, "Move each copy by X,Y,Z from the one before");
        CLI::Option* turn =
            array->add_option("--turn", call_.turn, "Turn each copy by these degrees about the up axis");
        turn->needs(array->add_option("--pivot", call_.pivot, "X,Y,Z: a point on that axis")->needs(turn));
        array->footer("Copy k is turned by k times --turn, and then moved by k times --by.");
    }

    void declareEditing() {
        const auto transformer = [&](const std::string& name, const std::string& help, Runner runner,
                                     const std::string& by) {
            CLI::App* added = moving(onObjects(name, help, runner));
            added->add_option("--by", call_.by, by)->required();
            return added;
        };
        const std::string pivotHelp = "X,Y,Z; defaults to each object's own origin";
        moving(onObjects("set", "Change properties", runSet));
        transformer("move", "Move objects in world space", runMove, "X,Y,Z");
        transformer("rotate", "Rotate objects in world space", runRotate,
                    "Degrees X,Y,Z, applied in that order")
            ->add_option("--pivot", call_.pivot, pivotHelp);
        transformer("scale", "Scale objects along the world's axes", runScale, "X,Y,Z, or one factor")
            ->add_option("--pivot", call_.pivot, pivotHelp);
        editing(onObjects("duplicate", "Copy objects", runDuplicate))
            ->add_option("--by", call_.by, "Move the copies by X,Y,Z");
        declareArray();
        declareAdding();
        declareCopying();
        editing(onObjects("delete", "Remove objects", runDelete));
        onObjects("flip", "Turn TriColl headers or triangles over", runFlip);
        CLI::App* apply = editing(writer("apply", "Apply a file of edits in one save", runApply));
        addWord(apply, "EDITS", "A JSON file of edits");
        apply->footer(R"(Example: {"version": 1, "edits": [
  {"op": "set", "ids": ["tie/12"], "properties": {"draw_distance": 200}},
  {"op": "move", "where": "class=259", "by": [0, 0, 2]}]}
"op" may also be rotate or scale ("by", "pivot"), duplicate ("by"), delete, place ("at"), fix ("rule")
or keep-collision.)");
        CLI::App* import = editing(writer(
            "import", "Import a model as a tie class, collision or a mesh, a table of objects, or a texture",
            runImport));
        import
            ->add_option("SOURCE", call_.source,
                         "glTF, GLB, OBJ, COLLADA, FBX, PLY or STL; CSV; or PNG, JPEG, BMP or TGA")
            ->required();
        import->add_option("--into", call_.into, "The ID of the object to replace");
        import->add_option("--at", call_.at, "X,Y,Z: where the model's origin goes");
        import->add_option("--material", call_.material,
                           "The material of new collision: one of the map's textures");
        import->add_flag(
            "--native-axes", call_.nativeAxes,
            "The model uses the game's up axis (Z in Ratchet & Clank and Titanfall) instead of Y");
        import->add_flag("--flip", call_.flip, "Flip every face of the model");
        import->add_flag("--keep-parts", call_.keepParts,
                         "Each object and material gets TriColl headers of its own");
        import->add_flag("--remake-lods", call_.remakeLods,
                         "Generate LODs, ignoring the model's _LOD1 and _LOD2");
        import->add_flag("--new-collision", call_.newCollision,
                         "Generate collision from the model for the ties of a replaced class");
        CLI::App* replace = writer("replace", "Replace a file in an archive, or a map's lump", runReplace);
        addWord(replace, "ID", "file/NAME or lump/NUMBER");
        replace->add_option("SOURCE", call_.source, "The new payload")->required();
        writer("repack", "Save without an edit", runRepack)
            ->add_flag("--rebuild", call_.rebuild, "Re-encode everything that Trestle can encode");
    }

    void declareWriting() {
        CLI::App* model = onObjects(
            "export",
            "Write objects, a layer or the level as .glb, .gltf, .obj or .dae, or a texture as .png",
            runExport);
        model->add_option("--layer", call_.layer,
                          namesByGame(&GameDescription::layers,
                                      [](const Layer& layer) { return !layer.aid && layer.partOf.empty(); }));
        model->add_option("--lod", call_.lod, "Level of detail")->check(CLI::Range(0, 2));
        const CLI::Validator fraction(
            [](const std::string& text) {
                const double morph = parseNumber(text).value_or(-1);
                return morph >= 0 && morph <= 1 ? "" : text + " is not a number from 0 to 1";
            },
            "0 to 1");
        model->add_option("--morph", call_.morph, "Morph factor")->check(fraction);
        model->add_option("--steps", call_.steps, "Subdivisions along each side of a curved patch")
            ->check(CLI::Range(1, stepLimit));
        model->add_flag("--native-axes", call_.nativeAxes,
                        "Use the game's up axis (Z in Ratchet & Clank and Titanfall) instead of Y");
        addWord(writer("payload", "Extract a file from an archive, or a map's lump", runPayload), "ID",
                "file/NAME or lump/NUMBER");
        writer("extract", "Write a disc's level as a level file", runConversion);
        writer("test-image",
               "Write a disc on which every level entry leads to this level (not tested in a game)",
               runConversion);
        CLI::App* port = writer("port", "Write a Titanfall map as a Titanfall 2 map", runConversion);
        CLI::App* mod =
            writer("northstar-mod", "Write a map as the folder of a Northstar mod", runConversion);
        mod->add_option("--name", call_.options["name"], "The mod's name, such as Author.MapName");
        mod->add_option("--mod-version", call_.options["version"], "The mod's version, such as 1.2.0");
        for (CLI::App* porter : {port, mod}) {
            porter->add_option("--models", call_.models, "A folder with the game's models; can be repeated")
                ->allow_extra_args(false);
        }
        bareCommand("restore", "Restore the original file from its backup", runRestore)
            ->add_option("FILE", call_.file, "The file that was saved over")
            ->required();
        bareCommand("demo", "Write the synthetic demo levels", runDemo)
            ->add_option("FOLDER", call_.file, "Where to write")
            ->required();
    }

    void declareArchives() {
        const auto onArchive = [this](const std::string& name, const std::string& help, Runner runner) {
            CLI::App* added = bareCommand(name, help, runner);
            added->add_option("CONTAINER", call_.file, "A _dir.vpk or a disc image")->required();
            return added;
        };
        onArchive("files", "List the files in an archive or a disc image", runFiles);
        CLI::App* unpack = onArchive("unpack", "Write those files under their paths", runUnpack);
        unpack->add_option("PATH", call_.words, "Files or folders in it; without any, all");
        unpack->add_option("-o,--output", call_.output, "The folder to write to")->required();
    }

    void declareAdding() {
        CLI::App* add = editing(writer("add", "Add a new object", runAdd));
        add->add_option(
               "KIND", call_.words,
               namesByGame(&GameDescription::kinds, [](const Kind& kind) { return bool(kind.packNew); }) +
                   "; then NAME=VALUE for each property")
            ->required();
        add->footer(
            "Example: add map.bsp entity classname=info_target origin=0,0,64 partition=script -o map.bsp");
        onObjects("unset", "Remove keys from entities", runUnset);
    }

    void declareCopying() {
        CLI::App* copy = editing(
            writer("copy", "Copy objects or classes from another level, with all that they need", runCopy));
        copy->add_option("SOURCE", call_.source, "The level or disc image to copy from")->required();
        copy->add_option("ID", call_.words, "The objects or classes in SOURCE");
        addWhere(copy);
        copy->add_option("--source-level", call_.sourceLevel, "The level of SOURCE, if that is a disc image");
        copy->add_option("--by", call_.by, "Move the copies by X,Y,Z");
        writer("prune", "Remove the classes and textures that nothing uses", runPrune);
    }

    void declareSharing() {
        command("diff", "List the objects added, removed and changed from FILE to OTHER", runDiff)
            ->add_option("OTHER", call_.source, "The newer file")
            ->required();
        CLI::App* patch =
            bareCommand("patch",
                        "Create or apply a patch: BPS, or xdelta (VCDIFF) if its name ends in .xdelta",
                        nullptr)
                ->require_subcommand(1);
        const auto step = [&](const std::string& name, const std::string& help, Runner runner) {
            CLI::App* added = bareCommand(name, help, runner, patch);
            added->add_option("FILE", call_.file, "The original file")->required();
            added->add_option("-o,--output", call_.output, "Where to write")->required();
            return added;
        };
        step("create", "Write the patch that turns FILE into MODIFIED", runPatchCreate)
            ->add_option("MODIFIED", call_.source,
                         "The modified file; give FILE again if it was saved in place")
            ->required();
        step("apply", "Write a patched copy of FILE", runPatchApply)
            ->add_option("PATCH", call_.source, "A BPS or xdelta patch")
            ->required();
    }

    CLI::App app_{"Inspects and edits Ratchet & Clank, Titanfall and TotemTech levels.", "trestle-cli"};
    Invocation call_;
    std::map<const CLI::App*, Runner> runners_;
};

} // namespace
} // namespace trestle::cli

int trestle::cli::run(int argc, char** argv) {
#ifdef SIGPIPE
    // The command then runs to its end, and its status still says what it did.
    std::signal(SIGPIPE, SIG_IGN);
    // Likewise a limit on the size of files becomes an error, as a full disk is.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        return trestle::cli::CommandLine().run(argc, argv);
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "trestle-cli: %s\n", failure.what());
        const auto* error = dynamic_cast<const trestle::Error*>(&failure);
        return error != nullptr && error->reason() == trestle::Error::Reason::SaveUnfinished
                   ? trestle::cli::Unfinished
                   : trestle::cli::Refused;
    }
}

#ifndef _WIN32
int main(int argc, char** argv) {
    return trestle::cli::run(argc, argv);
}
#endif
