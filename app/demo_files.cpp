#include "app/demo_files.h"

#include "core/io/safe_save.h"

#include <QResource>

namespace trestle {

const std::vector<DemoFile>& demoFiles() {
    static const std::vector<DemoFile> files{
        {"rac1_level.wad", "Ratchet & Clank level: a courtyard with 40 ties"},
        {"rac1_disc.iso", "Ratchet & Clank disc with two levels"},
        {"valley_v37.bsp", "Titanfall 2 map with TriColl"},
        {"valley_v29.bsp", "Titanfall map, to port"},
        {"fault_v29_bevels.bsp", "Titanfall 2 map with a deliberate error"},
        {"LVL_1.DGC", "TotemTech archive with Bézier patches", "LVL_1.NGC"},
    };
    return files;
}

Path writeDemoFile(const DemoFile& demo, const Path& folder) {
    for (const std::string& name : {demo.companion, demo.name}) {
        if (!name.empty() && !fileExists(folder / name)) {
            const QByteArray content = QResource(QString::fromStdString(":/demo/" + name)).uncompressedData();
            expect(!content.isEmpty(), "the demo is built in");
            createFolder(folder);
            writeFile(folder / name, asBytes({content.data(), static_cast<std::size_t>(content.size())}));
        }
    }
    return folder / demo.name;
}

} // namespace trestle
