#include "core/io/text_file.h"

#include "core/io/file.h"

#include <QStringDecoder>

namespace trestle {

std::string readTextFile(const Path& path, std::uint64_t limit) {
    const Bytes bytes = readFile(path, limit);
    const QByteArrayView data(bytes.data(), static_cast<qsizetype>(bytes.size()));
    // Without a mark, UTF-16 shows in the zero half of its first letter.
    const auto unmarked = bytes.size() < 2 ? QStringDecoder::Utf8
                          : bytes[0] == 0  ? QStringDecoder::Utf16BE
                          : bytes[1] == 0  ? QStringDecoder::Utf16LE
                                           : QStringDecoder::Utf8;
    QStringDecoder decoder(QStringDecoder::encodingForData(data).value_or(unmarked));
    const QString text = decoder(data);
    if (decoder.hasError()) {
        throw Error("is not UTF-8 or UTF-16 text").inFile(path);
    }
    return text.toStdString();
}

} // namespace trestle
