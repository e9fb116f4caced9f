#include "formats/exchange/picture_files.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/io/safe_save.h"
#include "formats/exchange/pictures.h"

namespace trestle::exchange {

Image readPicture(const Path& path) {
    return namingFile(path, [&] {
        return decodePicture(readFile(path, pictureFileLimit),
                             std::size_t{pictureSideLimit} * pictureSideLimit);
    });
}

void exportPicture(const Document& document, Handle object, const Path& target) {
    if (extensionOf(target) != ".png") {
        throw Error("a picture is written as PNG; end the name in .png").inFile(target);
    }
    const std::shared_ptr<const Image> picture = document.picture(object);
    if (!picture) {
        fail("{} has no picture that can be read", idOf(document, object));
    }
    writeFile(target, encodePng(*picture));
}

} // namespace trestle::exchange
