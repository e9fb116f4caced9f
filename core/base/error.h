#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>

namespace trestle {

using Path = std::filesystem::path;

/// Bad data, a refused edit or a failed file operation. what() is one line: "file: place at 0x10: cause".
class Error : public std::exception {
public:
    /// What a caller may want to treat differently from any other failure.
    enum class Reason {
        Other,
        /// Nothing was written, because another program has changed the file. SaveOptions can overrule that.
        ChangedOnDisk,
        /// The failure came after a save had begun to replace the old content.
        SaveUnfinished,
        /// Another program has the file open.
        HeldByOthers,
    };

    explicit Error(std::string cause);
    Error(std::string place, std::optional<std::uint64_t> offset, std::string cause);

    /// The same error, naming the file unless it names one already.
    [[nodiscard]] Error inFile(const Path& path) const;
    /// The same error, with an enclosing place in front of its own.
    [[nodiscard]] Error within(const std::string& outerPlace) const;
    [[nodiscard]] Error because(Reason reason) const;

    const char* what() const noexcept override { return line_.c_str(); }
    const std::string& cause() const { return cause_; }
    Reason reason() const { return reason_; }

private:
    void composeLine();

    Path path_;
    std::string place_;
    std::optional<std::uint64_t> offset_;
    std::string cause_;
    std::string line_;
    Reason reason_ = Reason::Other;
};

template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) {
    throw Error(fmt::format(cause, std::forward<Args>(args)...));
}

/// Runs `work`, and names `path` in any Error that leaves it.
template <typename Work>
decltype(auto) namingFile(const Path& path, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw error.inFile(path);
    }
}

[[noreturn]] void abortOnBrokenContract(const char* contract);

/// Asserts, in every build, what a caller has promised. Never for data from a file or a user.
inline void expect(bool holds, const char* contract) {
    if (!holds) {
        abortOnBrokenContract(contract);
    }
}

} // namespace trestle
