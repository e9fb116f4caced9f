#pragma once

#include "core/io/bytes.h"

#include <memory>

namespace trestle::titanfall {

/// Bytes that never change, and that keep the buffer which they lie in alive. Copies and parts are free.
class SharedBytes {
public:
    SharedBytes() = default;
    explicit SharedBytes(Bytes bytes) {
        auto owner = std::make_shared<const Bytes>(std::move(bytes));
        view_ = *owner;
        owner_ = std::move(owner);
    }
    /// `view` lies in what `owner` keeps alive.
    SharedBytes(std::shared_ptr<const void> owner, ByteView view) : owner_(std::move(owner)), view_(view) {}

    ByteView view() const { return view_; }
    const std::uint8_t* data() const { return view_.data(); }
    std::size_t size() const { return view_.size(); }
    bool empty() const { return view_.empty(); }
    Bytes copy() const { return {view_.begin(), view_.end()}; }

    /// Empty unless all of it is there.
    SharedBytes part(std::uint64_t offset, std::uint64_t length) const {
        SharedBytes inside;
        if (length > 0 && offset <= size() && length <= size() - offset) {
            inside.owner_ = owner_;
            inside.view_ = view_.subspan(offset, length);
        }
        return inside;
    }

    bool operator==(const SharedBytes& other) const {
        return size() == other.size() && (data() == other.data() || sameBytes(view_, other.view_));
    }

private:
    std::shared_ptr<const void> owner_;
    ByteView view_;
};

} // namespace trestle::titanfall
