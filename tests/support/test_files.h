#pragma once

#include "core/io/bytes.h"

#include <QJsonObject>
#include <QTemporaryDir>

#include <functional>

namespace trestle::test {

/// A file under tests/data: "ratchet/rac1_level.wad".
Path samplePath(std::string_view name);
/// A file of the folder of real maps that TRESTLE_PUBLIC_SAMPLES names, if it is there.
std::optional<Path> publicSamplePath(std::string_view name);

Bytes contentOf(const Path& path);
QJsonObject readJson(const Path& path);
QString sha256(ByteView bytes);

/// A folder that is removed with the object.
class Scratch {
public:
    Path path(std::string_view name = {}) const;
    /// A writable copy of a file under its own name.
    Path copy(const Path& source) const;
    /// With all the files and folders whose names start with its stem.
    Path copyWithSiblings(const Path& source) const;
    Path write(std::string_view name, ByteView bytes) const;

private:
    QTemporaryDir folder_;
};

/// A GameCube image with the sample archive as DATA/LVL_1.DGC and its names, between two other files. `gap`
/// bytes are free after the last.
Path writeSampleGameCubeDisc(const Path& path, std::uint32_t gap = 200'000);

enum class Fault {
    /// One write fails, and later ones work.
    Once,
    /// No write works from then on, as after a kill.
    ForGood,
};

/// Runs `work` with its write number `failing` (from 0) throwing an Error. False if it made fewer writes.
bool runWithFault(int failing, Fault fault, const std::function<void()>& work);

} // namespace trestle::test
