#include "core/io/safe_names.h"

#include "core/base/text.h"

#include <QRegularExpression>
#include <QSet>

namespace trestle {

std::string safeFileName(std::string_view name) {
    static const QRegularExpression forbidden(R"([<>:"/\\|?*\x00-\x1F]|[. ]$)");
    static const QRegularExpression reserved(
        R"(^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$))",
        QRegularExpression::CaseInsensitiveOption);
    const QString safe = QString::fromUtf8(name.data(), std::ssize(name)).replace(forbidden, "_");
    return (safe.isEmpty() || safe.contains(reserved) ? "_" + safe : safe).toStdString();
}

std::vector<Path> safePaths(const std::vector<Path>& paths) {
    const auto keyOf = [](const Path& path) {
        return QString::fromStdString(toPortableText(path)).toCaseFolded();
    };
    std::vector<Path> safe;
    QSet<QString> taken;
    for (const Path& path : paths) {
        Path& made = safe.emplace_back();
        for (const std::string text = toPortableText(path); const std::string_view step : split(text, '/')) {
            taken.insert(keyOf(made));
            made /= toPath(safeFileName(step));
        }
    }
    for (Path& path : safe) {
        const Path first = path;
        for (int number = 2; taken.contains(keyOf(path)); ++number) {
            path.replace_filename(
                withSuffix(first.stem(), fmt::format("~{}{}", number, toText(first.extension()))));
        }
        taken.insert(keyOf(path));
    }
    return safe;
}

} // namespace trestle
