#pragma once

#include "core/document/output.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/level/level_state.h"

namespace trestle {
class LevelSaver;
}

namespace trestle::ratchet {

/// The file that a level was opened from, which decides how it is saved. All its snapshots share one.
class Origin {
public:
    virtual ~Origin() = default;

    /// As in Summary.
    virtual std::string format() const = 0;
    virtual std::string gameTitle() const = 0;
    virtual Report save(const LevelState& state, const Path& target, const SaveOptions& options,
                        Progress& progress) const = 0;
    virtual std::vector<Conversion> conversions() const { return {}; }
    virtual Report convert(const LevelState& state, const ConversionRequest& request,
                           Progress& progress) const;
};

std::shared_ptr<const Origin> levelFileOrigin(const Path& path, LevelFile file);
std::shared_ptr<const Origin> looseClassOrigin(const Path& path);
std::shared_ptr<const Origin> looseClassOrigin(std::shared_ptr<LevelSaver> saver, Game game);
std::shared_ptr<const Origin> looseMobyClassOrigin(std::shared_ptr<LevelSaver> saver);
/// `sideFile` is that of the level's collision, as it was found.
std::shared_ptr<const Origin> levelFileOrigin(std::shared_ptr<LevelSaver> saver, LevelFile file,
                                              std::optional<Bytes> sideFile);

} // namespace trestle::ratchet
