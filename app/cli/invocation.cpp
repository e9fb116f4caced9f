#include "app/cli/invocation.h"

#include "app/asset_place.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/query.h"
#include "formats/all_formats.h"

namespace trestle::cli {

Snapshot Invocation::open() const {
    for (const std::string& place : assets) {
        requireAssetPlace(toPath(place));
    }
    Snapshot document = allFormats().open(toPath(file), level);
    if (level && !allFormats().container(toPath(file))) {
        const Summary summary = document->summary();
        const Value* own = findField(summary.details, "level");
        if (own == nullptr || *own != Value(*level)) {
            fail("there is no level {}: this file is not a disc image and contains only {}", *level,
                 summary.title);
        }
    }
    return document;
}

std::vector<Problem> Invocation::loadAssets(const Document& document) const {
    std::vector<Path> places;
    std::ranges::transform(assets, std::back_inserter(places), toPath);
    return document.loadAssets(places, Progress::unwatched()).problems;
}

std::vector<Invocation> Invocation::forEachLevel() const {
    std::vector<Invocation> calls;
    for (const Path& inside : allFormats().entries(toPath(file)).value_or(std::vector<Path>())) {
        calls.emplace_back(*this).file = toText(inside);
    }
    const std::optional<Container> container =
        level || !calls.empty() ? std::nullopt : allFormats().container(toPath(file));
    for (const Container::Level& listed : container ? container->levels : std::vector<Container::Level>()) {
        calls.emplace_back(*this).level = listed.number;
    }
    return calls.empty() ? std::vector{*this} : calls;
}

std::vector<Handle> Invocation::objects(const Document& document, std::span<const std::string> ids) const {
    if (where && !ids.empty()) {
        fail("give IDs or --where, not both");
    }
    if (where) {
        const Query query(*where);
        // Half a term would otherwise pass for a word, and could match everything.
        if (query.hasWords()) {
            fail("when used instead of IDs, --where accepts only terms such as name=value or name~text, not "
                 "\"{}\"",
                 *where);
        }
        std::vector<Handle> matches = query.isEmpty() ? std::vector<Handle>() : query.matches(document);
        if (matches.empty()) {
            fail("nothing matches \"{}\"", *where);
        }
        return matches;
    }
    std::vector<Handle> found;
    for (const std::string& id : ids) {
        found.push_back(findObject(document, id));
    }
    return found;
}

Handle Invocation::payload(const Document& document) const {
    const Handle object = findObject(document, words.front());
    if (!kindOf(document, object).rawPayload) {
        fail("{} is not a file in an archive", words.front());
    }
    return object;
}

Report Invocation::save(const Document& document) const {
    Report report = document.save(toPath(output), {rebuild}, Progress::unwatched());
    hasWritten = true;
    return report;
}

Eigen::Vector3d vectorOption(const std::string& option, const std::string& text) {
    try {
        return parseVector(text);
    } catch (const Error& error) {
        throw error.within(option);
    }
}

} // namespace trestle::cli
