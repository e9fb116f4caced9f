#include "core/tools/recoloring.h"

#include "core/document/object_id.h"

namespace trestle {
namespace {

std::uint8_t clampedChannel(long channel) {
    return static_cast<std::uint8_t>(std::clamp(channel, 0L, 255L));
}

} // namespace

const Property* editableColors(const Kind& kind) {
    const auto found = std::ranges::find_if(kind.properties, [](const Property& property) {
        return property.type == PropertyType::Swatches && property.set;
    });
    return found == kind.properties.end() ? nullptr : &*found;
}

std::vector<Edit> recolorSelection(const Editor& editor,
                                   const std::function<Color(Color, std::size_t)>& change) {
    std::vector<Edit> edits;
    for (const Handle object : editor.selection()) {
        const Property* property = editableColors(kindOf(editor.document(), object));
        const Value old = property != nullptr ? property->get(editor.document(), object) : Value();
        if (const auto* before = old.getIf<Colors>()) {
            Colors colors = *before;
            for (std::size_t slot = 0; slot < colors.size(); ++slot) {
                colors[slot] = change(colors[slot], slot);
            }
            edits.emplace_back(SetProperty{{object}, property->name, std::move(colors)});
        }
    }
    return edits;
}

Color tinted(Color color, Color tint) {
    const double gain =
        static_cast<double>(color.r + color.g + color.b) / std::max(tint.r + tint.g + tint.b, 1);
    const auto channel = [&](int ofTint) { return clampedChannel(std::lround(ofTint * gain)); };
    return {channel(tint.r), channel(tint.g), channel(tint.b), color.a};
}

Color brightened(Color color, int amount) {
    return {clampedChannel(color.r + amount), clampedChannel(color.g + amount),
            clampedChannel(color.b + amount), color.a};
}

} // namespace trestle
