#pragma once
#include <string>
#include <string_view>
namespace trestle {
std::string inflected(std::size_t count, std::string_view noun);
std::string withArticle(std::string_view noun);
} // namespace trestle
