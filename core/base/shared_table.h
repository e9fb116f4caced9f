#pragma once

#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace trestle {

/// A growing table whose copies share every chunk that neither has changed, so that a snapshot costs
/// what an edit touched. A copy may be changed while other threads read the original.
template <typename Row>
class SharedTable {
public:
    std::size_t size() const { return size_; }

    const Row& operator[](std::size_t index) const { return (*chunkAt(index))[index % chunkRows]; }

    /// The row, made this table's own first. The reference lasts until the table is copied.
    Row& change(std::size_t index) {
        expect(index < size_, "the row exists");
        Page& page = own(own(books_[index / bookRows])[index % bookRows / pageRows]);
        return own(page[index % pageRows / chunkRows])[index % chunkRows];
    }

    void append(Row row) {
        if (size_ % bookRows == 0) {
            books_.emplace_back();
        }
        change(size_++) = std::move(row);
    }

    /// The rows that differ from `other`'s, and those that only one table has.
    std::vector<std::size_t> differences(const SharedTable& other) const {
        std::vector<std::size_t> rows;
        const std::size_t common = std::min(size_, other.size_);
        for (std::size_t first = 0; first < common;) {
            if (const std::size_t shared = rowsSharedAt(first, other); shared > 0) {
                first += shared - first % shared;
                continue;
            }
            for (const std::size_t end = std::min(first + chunkRows, common); first < end; ++first) {
                if (!((*this)[first] == other[first])) {
                    rows.push_back(first);
                }
            }
        }
        for (std::size_t index = common; index < std::max(size_, other.size_); ++index) {
            rows.push_back(index);
        }
        return rows;
    }

private:
    // An edit copies one chunk, page and book, and every copy has its own list of books.
    static constexpr std::size_t chunkRows = 4;
    static constexpr std::size_t fanOut = 16;
    static constexpr std::size_t pageRows = chunkRows * fanOut;
    static constexpr std::size_t bookRows = pageRows * fanOut;
    using Chunk = std::array<Row, chunkRows>;
    using Page = std::array<std::shared_ptr<Chunk>, fanOut>;
    using Book = std::array<std::shared_ptr<Page>, fanOut>;

    const Chunk* chunkAt(std::size_t index) const {
        expect(index < size_, "the row exists");
        const Page& page = *(*books_[index / bookRows])[index % bookRows / pageRows];
        return page[index % pageRows / chunkRows].get();
    }

    /// The size of the largest block around the row that both tables share; 0 if they share none.
    std::size_t rowsSharedAt(std::size_t index, const SharedTable& other) const {
        const std::shared_ptr<Book>& book = books_[index / bookRows];
        const std::shared_ptr<Book>& others = other.books_[index / bookRows];
        if (book == others) {
            return bookRows;
        }
        if (const std::size_t page = index % bookRows / pageRows; (*book)[page] == (*others)[page]) {
            return pageRows;
        }
        return chunkAt(index) == other.chunkAt(index) ? chunkRows : 0;
    }

    template <typename Block>
    static Block& own(std::shared_ptr<Block>& block) {
        if (block.use_count() != 1) {
            block = block ? std::make_shared<Block>(*block) : std::make_shared<Block>();
        }
        return *block;
    }

    std::vector<std::shared_ptr<Book>> books_;
    std::size_t size_ = 0;
};

} // namespace trestle
