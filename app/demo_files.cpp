#include "app/demo_files.h"

#include "core/io/safe_save.h"

#include <QResource>

namespace trestle {

const std::vector<DemoFile>& demoFiles() {
    static const std::vector<DemoFile> files{
        {"rac1_level.wad", "Ratchet & Clank level: a court of 40 ties"},
        {"rac1_disc.iso", "Ratchet & Clank disc with two levels"},
        {"valley_v37.bsp", "Titanfall 2 map with TriColl"},
        {"valley_v29.bsp", "Titanfall map, to port"},
        {"fault_v29_bevels.bsp", "Titanfall 2 map with a fault to find"},
    };
    return files;
}

Path writeDemoFile(const std::string& name, const Path& folder) {
    Path path = folder / name;
    if (!fileExists(path)) {
        const QByteArray content = QResource(QString::fromStdString(":/demo/" + name)).uncompressedData();
        expect(!content.isEmpty(), "the demo is built in");
        createFolder(folder);
        writeFile(path, asBytes({content.data(), static_cast<std::size_t>(content.size())}));
    }
    return path;
}

} // namespace trestle
