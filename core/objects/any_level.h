#pragma once

#include "core/document/document.h"

// The functions of a kind are written against a game's own class, and are called with any Document.
namespace trestle {

/// How to get from a document to a `Level`. A game specialises it for a class that is not its document.
template <typename Level>
struct LevelAccess {
    static const Level& read(const Document& document) { return static_cast<const Level&>(document); }
    static Level& change(Document& document) { return static_cast<Level&>(document); }
};

/// Becomes the class that the called function takes.
class AnyLevel {
public:
    AnyLevel(const Document& document) : document_(document) {}

    template <typename Level>
    operator const Level&() const {
        return LevelAccess<Level>::read(document_);
    }

private:
    const Document& document_;
};

class LevelToChange {
public:
    LevelToChange(Document& document) : document_(document) {}

    template <typename Level>
    operator Level&() const {
        return LevelAccess<Level>::change(document_);
    }

private:
    Document& document_;
};

} // namespace trestle
