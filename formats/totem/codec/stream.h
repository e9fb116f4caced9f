#pragma once

#include "core/io/byte_reader.h"

// Payloads are unaligned runs of fields. A record lists its fields once, for both of these classes.
namespace trestle::totem {

constexpr std::endian gameCubeOrder = std::endian::big;
constexpr std::endian ps2Order = std::endian::little;

template <typename T>
concept FloatMatrix = std::same_as<typename T::Scalar, float>;

class Reader {
public:
    Reader(ByteView bytes, std::string name, std::endian order)
        : source_(bytes, std::move(name), 0, order), order_(order) {}

    std::endian order() const { return order_; }
    std::int64_t offset() const { return offset_; }
    std::int64_t left() const { return source_.size() - offset_; }
    [[noreturn]] void refuse(std::string cause) const { source_.failAt(offset_, std::move(cause)); }

    ByteView take(std::int64_t length, std::string_view field) {
        const ByteView bytes = source_.view(offset_, length, field);
        offset_ += length;
        return bytes;
    }

    template <Scalar T>
    T next(std::string_view field = "a field") {
        return loadUnchecked<T>(take(sizeof(T), field).data(), order_);
    }

    /// The count that opens an array, whose items of at least `stride` bytes must fit what is left.
    std::size_t count(std::int64_t stride, std::string_view field) {
        const auto items = next<std::uint32_t>(field);
        if (items > left() / stride) {
            refuse(fmt::format("{} claims {} items of {} bytes, but {} bytes are left", field, items, stride,
                               left()));
        }
        return items;
    }

    void skipArray(std::int64_t stride, std::string_view field) {
        take(static_cast<std::int64_t>(count(stride, field)) * stride, field);
    }

    template <typename... Fields>
    void operator()(Fields&... fields) {
        (one(fields), ...);
    }

    template <typename T>
    void array(std::vector<T>& items, std::int64_t stride, std::string_view field) {
        items.resize(count(stride, field));
        for (T& item : items) {
            one(item);
        }
    }

    /// Whether records have the PS2's 8 further bytes.
    bool wide = false;

private:
    template <typename T>
    void one(T& field) {
        if constexpr (Scalar<T>) {
            field = next<T>();
        } else if constexpr (FloatMatrix<T>) {
            for (Eigen::Index i = 0; i < field.size(); ++i) {
                field(i) = next<float>();
            }
        } else if constexpr (std::same_as<T, Sphere>) {
            (*this)(field.centre, field.radius);
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            for (auto& item : field) {
                one(item);
            }
        } else {
            T::fields(*this, field);
        }
    }

    ByteReader source_;
    std::endian order_;
    std::int64_t offset_ = 0;
};

class Writer {
public:
    explicit Writer(std::endian order) : order_(order) {}

    void raw(ByteView more) { append(bytes_, more); }
    Bytes finish() { return std::move(bytes_); }

    template <typename... Fields>
    void operator()(const Fields&... fields) {
        (one(fields), ...);
    }

    template <typename T>
    void array(const std::vector<T>& items, std::int64_t /*stride*/ = 0, std::string_view /*field*/ = {}) {
        one(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) {
            one(item);
        }
    }

    bool wide = false;

private:
    template <typename T>
    void one(const T& field) {
        if constexpr (Scalar<T>) {
            append<T>(bytes_, field, order_);
        } else if constexpr (FloatMatrix<T>) {
            for (Eigen::Index i = 0; i < field.size(); ++i) {
                one(field(i));
            }
        } else if constexpr (std::same_as<T, Sphere>) {
            (*this)(field.centre, field.radius);
        } else if constexpr (requires { std::tuple_size<T>::value; }) {
            for (const auto& item : field) {
                one(item);
            }
        } else {
            T::fields(*this, field);
        }
    }

    Bytes bytes_;
    std::endian order_;
};

/// Bytes that are carried through without being understood.
template <std::size_t Count>
using Opaque = std::array<std::uint8_t, Count>;

} // namespace trestle::totem
