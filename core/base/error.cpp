#include "core/base/error.h"

#include "core/base/text.h"

#include <cstdlib>

namespace trestle {

Error::Error(std::string cause) : cause_(std::move(cause)) {
    composeLine();
}

Error::Error(std::string place, std::optional<std::uint64_t> offset, std::string cause)
    : place_(std::move(place)), offset_(offset), cause_(std::move(cause)) {
    composeLine();
}

Error Error::inFile(const Path& path) const {
    Error named = *this;
    if (named.path_.empty()) {
        named.path_ = path;
        named.composeLine();
    }
    return named;
}

Error Error::within(const std::string& outerPlace) const {
    Error nested = *this;
    nested.place_ = place_.empty() ? outerPlace : outerPlace + ", " + place_;
    nested.composeLine();
    return nested;
}

Error Error::because(Reason reason) const {
    Error marked = *this;
    marked.reason_ = reason;
    return marked;
}

void Error::composeLine() {
    std::string where = place_;
    if (offset_) {
        where += fmt::format("{}at 0x{:X}", where.empty() ? "" : " ", *offset_);
    }
    line_ =
        printable((path_.empty() ? "" : toText(path_) + ": ") + (where.empty() ? "" : where + ": ") + cause_);
}

void abortOnBrokenContract(const char* contract) {
    fmt::print(stderr, "Trestle has a bug: expected that {}\n", contract);
    std::abort();
}

} // namespace trestle
