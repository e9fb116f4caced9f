#pragma once

#include <cstdint>
#include <functional>

namespace trestle::test {

struct ChildEnd {
    enum class Way { Finished, Refused, Killed, Crashed };

    Way way = Way::Crashed;
    std::int64_t peakMegabytes = 0;
};

/// Runs `work` in a copy of this process. Refused stands for an Error, and Killed for killSelf().
ChildEnd runInChild(const std::function<void()>& work);

/// Ends the process at once, so that no destructor cleans up.
void killSelf();
/// Makes every write past this offset of any file fail, after it has written what fits.
void limitFileSize(std::uint64_t bytes);
/// Root may write anywhere, which would hide what permissions do.
void stopBeingRoot();

} // namespace trestle::test
