#include "core/editing/history.h"

namespace trestle {

History::History(const Snapshot& opened) : steps_{{nullptr, opened}}, saved_(opened) {}

void History::push(Step step) {
    steps_.resize(++position_);
    steps_.push_back(std::move(step));
}

void History::goTo(std::size_t position) {
    expect(position < steps_.size(), "the step exists");
    position_ = position;
}

bool History::isModified() const {
    return current() != saved_ && !current()->changedSince(*saved_).empty();
}

} // namespace trestle
