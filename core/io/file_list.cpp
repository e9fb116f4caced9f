#include "core/io/file_list.h"

#include "core/base/text.h"
#include "core/io/json_integer.h"
#include "core/io/safe_save.h"

#include <nlohmann/json.hpp>

namespace trestle {
namespace {

constexpr int fileListVersion = 1;
constexpr std::uint64_t fileListLimit = 1 << 20;

Path bareName(const std::string& text) {
    Path name = toPath(text);
    if (name.empty() || name != name.filename() || name == "." || name == ".." ||
        text.find('\0') != std::string::npos) {
        fail("\"{}\" is not the name of a file in its folder", text);
    }
    return name;
}

FileList decodeFileList(const nlohmann::json& json) {
    if (const auto version = integerFromJson<std::int64_t>(json.at("version"), "version");
        version != fileListVersion) {
        fail("has version {}, which needs a newer Trestle", version);
    }
    FileList list;
    for (const auto& [text, present] : json.at("files").items()) {
        list.files.emplace(bareName(text), present.get<bool>());
    }
    for (const std::string& text : json.value("absent", std::vector<std::string>())) {
        list.absent.push_back(bareName(text));
    }
    for (const nlohmann::json& number : json.at("checksums")) {
        list.checksums.push_back(integerFromJson<std::uint32_t>(number, "checksum"));
    }
    const nlohmann::json byFile = json.value("file_checksums", nlohmann::json::object());
    for (const auto& [name, numbers] : byFile.items()) {
        for (const nlohmann::json& number : numbers) {
            list.fileChecksums[toPath(name)].push_back(integerFromJson<std::uint32_t>(number, "checksum"));
        }
    }
    return list;
}

} // namespace

FileList readFileList(const Path& path) {
    try {
        return namingFile(
            path, [&] { return decodeFileList(nlohmann::json::parse(readFile(path, fileListLimit))); });
    } catch (const nlohmann::json::exception& error) {
        throw Error(fmt::format("is damaged: {}", error.what())).inFile(path);
    }
}

void writeFileList(const Path& path, const FileList& list) {
    nlohmann::json json{
        {"version", fileListVersion}, {"files", nlohmann::json::object()}, {"checksums", list.checksums}};
    for (const auto& [name, present] : list.files) {
        json["files"][toText(name)] = present;
    }
    for (const auto& [name, checksums] : list.fileChecksums) {
        json["file_checksums"][toText(name)] = checksums;
    }
    for (const Path& name : list.absent) {
        json["absent"].push_back(toText(name));
    }
    try {
        writeFile(path, asBytes(json.dump(2)));
    } catch (const nlohmann::json::type_error&) {
        throw Error("cannot write: the file's name is not valid UTF-8").inFile(path);
    }
}

} // namespace trestle
