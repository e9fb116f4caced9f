#pragma once

#include "core/base/text.h"

#include <QLocale>

namespace trestle::ui {

/// Like `counted`, with the user's digit grouping: "1,200 triangles".
inline QString countedText(std::size_t count, std::string_view noun) {
    return QLocale().toString(static_cast<qulonglong>(count)) + ' ' +
           QString::fromStdString(inflected(count, noun));
}

} // namespace trestle::ui
