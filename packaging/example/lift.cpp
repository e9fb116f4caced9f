// Moves one object of a level by one unit along Z, saves the result, and prints the object as a table.
#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "formats/all_formats.h"
#include "formats/exchange/csv.h"

int main(int argc, char** argv) {
    if (argc != 4) {
        fmt::print(stderr, "usage: lift FILE ID OUT\n");
        return 2;
    }
    try {
        const std::unique_ptr<trestle::Document> level = trestle::allFormats().open(argv[1])->clone();
        const std::vector objects{trestle::findObject(*level, argv[2])};
        level->apply(trestle::Transform{objects, trestle::translationBy({0, 0, 1})});
        level->save(argv[3], {}, trestle::Progress::unwatched());
        fmt::print("{}", trestle::exchange::objectsAsCsv(*level, objects.front().kind, objects));
    } catch (const trestle::Error& error) {
        fmt::print(stderr, "lift: {}\n", error.what());
        return 2;
    }
}
