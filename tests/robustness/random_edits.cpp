#include "tests/robustness/random_edits.h"

#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/adding.h"
#include "core/editing/resources.h"
#include "tests/robustness/mutation.h"

namespace trestle::test {
namespace {

class CommandMaker {
public:
    CommandMaker(const Document& document, std::span<const Problem> problems, Values values, Dice& dice)
        : document_(document), problems_(problems), values_(values), dice_(dice) {}

    std::vector<Edit> make() {
        using Maker = std::vector<Edit> (CommandMaker::*)();
        constexpr std::array<Maker, 15> makers{
            &CommandMaker::set,           &CommandMaker::set,       &CommandMaker::set,
            &CommandMaker::transform,     &CommandMaker::transform, &CommandMaker::transform,
            &CommandMaker::duplicate,     &CommandMaker::remove,    &CommandMaker::place,
            &CommandMaker::paste,         &CommandMaker::fix,       &CommandMaker::offer,
            &CommandMaker::flipOrExtrude, &CommandMaker::repaint,   &CommandMaker::add};
        for (int attempt = 0; attempt < 8; ++attempt) {
            if (std::vector<Edit> edits = (this->*dice_.pick(makers))(); !edits.empty()) {
                if (document_.hasBakedCollision() && dice_.oneIn(4)) {
                    edits.insert(edits.begin(), KeepCollision{});
                }
                return edits;
            }
        }
        return {};
    }

private:
    bool hostile() { return values_ == Values::Hostile && dice_.oneIn(4); }
    float number(float low, float high) { return hostile() ? awkwardFloat(dice_) : dice_.between(low, high); }

    Vector3 vector(float low, float high) {
        Vector3 result;
        for (int axis = 0; axis < 3; ++axis) {
            result[axis] = dice_.between(low, high);
        }
        const std::size_t axis = dice_.below(3);
        result[static_cast<int>(axis)] = number(low, high);
        return result;
    }

    Handle object(const std::function<bool(const Kind&)>& ability) {
        std::vector<std::uint32_t> able;
        for (std::uint32_t kind = 0; kind < document_.kinds().size(); ++kind) {
            if (ability(document_.kinds()[kind])) {
                able.push_back(kind);
            }
        }
        return able.empty() ? Handle() : randomObject(document_, dice_.pick(able), dice_);
    }

    /// One to three, or none.
    std::vector<Handle> objects(const std::function<bool(const Kind&)>& ability) {
        std::vector<Handle> chosen;
        for (std::size_t left = dice_.oneIn(3) ? 3 : 1; left > 0; --left) {
            if (const Handle one = object(ability)) {
                chosen.push_back(one);
            }
        }
        return chosen;
    }

    Value integer(const Property& property) {
        const std::vector<Choice> choices =
            property.choices ? property.choices(document_) : std::vector<Choice>();
        if (!choices.empty()) {
            return dice_.pick(choices).value;
        }
        const double wanted = dice_.oneIn(4) ? dice_.pick(std::array{-1e18, 1e18}) : dice_.between(0, 300);
        return static_cast<std::int64_t>(std::clamp(wanted, property.minimum, property.maximum));
    }

    /// Null if there is no way to make one.
    Value valueFor(const Property& property, const Value& current, std::uint32_t kind) {
        if (const auto* flag = current.getIf<bool>()) {
            return !*flag;
        }
        if (const auto* whole = current.getIf<std::int64_t>()) {
            return property.type == PropertyType::Bits ? Value(*whole ^ (std::int64_t{1} << dice_.below(32)))
                                                       : integer(property);
        }
        if (const auto* real = current.getIf<float>()) {
            return *real * number(0.5, 2);
        }
        if (const auto* three = current.getIf<Vector3>()) {
            return Vector3(*three + vector(0, 1));
        }
        if (const auto* swatches = current.getIf<Colors>(); swatches != nullptr && !swatches->empty()) {
            Colors colors = *swatches;
            const std::size_t index = dice_.below(colors.size());
            colors[index].g = static_cast<std::uint8_t>(dice_.below(256));
            return colors;
        }
        if (const auto* numbers = current.getIf<List>(); numbers != nullptr && !numbers->empty()) {
            List list = *numbers;
            Value& item = list[dice_.below(list.size())];
            item = static_cast<float>(item.number().value_or(0)) * number(0.75, 1.25);
            return list;
        }
        if (const std::vector<Handle> targets =
                property.linkTargets ? property.linkTargets(document_) : std::vector<Handle>();
            !targets.empty()) {
            return dice_.pick(targets);
        }
        const Handle other = randomObject(document_, kind, dice_);
        return other ? property.get(document_, other) : Value();
    }

    std::vector<Edit> set() {
        const auto settable = [](const Property& property) { return static_cast<bool>(property.set); };
        const Handle one =
            object([&](const Kind& kind) { return std::ranges::any_of(kind.properties, settable); });
        if (!one) {
            return {};
        }
        const std::vector<Property>& properties = kindOf(document_, one).properties;
        const Property* property = nullptr;
        do {
            property = &properties[dice_.below(properties.size())];
        } while (!settable(*property));
        return {
            SetProperty{{one}, property->name, valueFor(*property, property->get(document_, one), one.kind)}};
    }

    std::vector<Edit> transform() {
        Transform edit{objects(&Kind::transformable)};
        if (edit.objects.empty()) {
            return {};
        }
        const Eigen::Vector3d pivot =
            document_.frame(edit.objects.front()).value_or(Affine::Identity()).translation().cast<double>();
        const std::size_t sort = dice_.below(5);
        if (sort == 0) {
            edit.change = aboutPivot(rotationFromDegrees(vector(-180, 180).cast<double>()), pivot);
        } else if (sort == 1) {
            Eigen::Matrix3d stretch = Eigen::Matrix3d::Identity() * dice_.between(0.5, 2);
            stretch(0, 0) *= dice_.oneIn(2) ? 1 : number(-2, 2);
            edit.change = aboutPivot(stretch, pivot);
        } else {
            edit.change = translationBy(vector(-20, 20).cast<double>());
        }
        std::vector<Edit> edits = dice_.oneIn(3) ? document_.smoothingEdits(edit) : std::vector<Edit>();
        edits.insert(edits.begin(), edit);
        return edits;
    }

    std::vector<Edit> duplicate() {
        const Duplicate edit{objects(&Kind::copyable), vector(-20, 20).cast<double>()};
        return edit.objects.empty() ? std::vector<Edit>() : std::vector<Edit>{edit};
    }

    std::vector<Edit> remove() {
        const Delete edit{objects(&Kind::canBeDeleted)};
        return edit.objects.empty() ? std::vector<Edit>() : std::vector<Edit>{edit};
    }

    std::vector<Edit> place() {
        const Handle placed = object([](const Kind& kind) { return kind.classKind.has_value(); });
        if (!placed) {
            return {};
        }
        const Vector3 near = document_.frame(placed).value_or(Affine::Identity()).translation();
        return {Place{document_.parent(placed), near + vector(-20, 20)}};
    }

    std::vector<Edit> paste() {
        const Handle source =
            object([](const Kind& kind) { return !kind.ownerKind && (!kind.tabular || kind.rawPayload); });
        if (!source) {
            return {};
        }
        Insert edit{source.kind};
        try {
            edit.packed = document_.pack(source);
        } catch (const Error&) {
            return {};
        }
        if (!kindOf(document_, source).copyable || dice_.oneIn(2)) {
            edit.replaces = dice_.oneIn(2) ? source : randomObject(document_, source.kind, dice_);
        }
        while (values_ == Values::Hostile && !dice_.oneIn(3)) {
            mutateField(edit.packed, std::endian::little, dice_);
        }
        return {edit};
    }

    std::vector<Edit> fix() {
        std::vector<Edit> fixes;
        for (const Problem& problem : problems_) {
            if (!problem.fix.empty()) {
                fixes.emplace_back(Fix{problem.rule, problem.object});
            }
        }
        return fixes.empty() ? fixes : std::vector<Edit>{dice_.pick(fixes)};
    }

    std::vector<Edit> offer() {
        const std::vector<EditOffer> offers =
            document_.offers(objects([](const Kind& kind) { return kind.transformable || kind.selectable; }));
        return offers.empty() ? std::vector<Edit>() : dice_.pick(offers).edits;
    }

    std::vector<Edit> flipOrExtrude() {
        const std::vector<Handle> faces = objects(&Kind::flippable);
        return faces.empty() ? document_.extrusionEdits(objects(&Kind::isPatch)) : document_.flipEdits(faces);
    }

    std::vector<Edit> repaint() {
        const Handle texture = object(&Kind::isTexture);
        Image picture{{}, 4, 4, std::vector<Color>(16)};
        for (Color& pixel : picture.pixels) {
            pixel.g = static_cast<std::uint8_t>(dice_.below(256));
        }
        return texture ? std::vector{editToRepaint(document_, texture, picture)} : std::vector<Edit>();
    }

    /// With the fields that the window proposes, near some object.
    std::vector<Edit> add() {
        const auto kind = static_cast<std::uint32_t>(dice_.below(document_.kinds().size()));
        const Handle neighbour = object(&Kind::transformable);
        if (!document_.kinds()[kind].newFields || !neighbour) {
            return {};
        }
        const Vector3 position =
            document_.frame(neighbour).value_or(Affine::Identity()).translation() + vector(-20, 20);
        Record fields;
        for (const NewField& field : document_.kinds()[kind].newFields(document_)) {
            const std::string text = field.isPosition            ? valueText(document_, position)
                                     : field.suggestions.empty() ? field.proposal
                                                                 : dice_.pick(field.suggestions);
            if (!text.empty()) {
                fields.push_back({field.name, text});
            }
        }
        return {editToAdd(document_, kind, fields)};
    }

    const Document& document_;
    std::span<const Problem> problems_;
    Values values_;
    Dice& dice_;
};

} // namespace

Handle randomObject(const Document& document, std::uint32_t kind, Dice& dice) {
    const std::optional<std::uint32_t> ownerKind = document.kinds()[kind].ownerKind;
    const std::vector<Handle> owners = document.objects(ownerKind.value_or(kind));
    if (owners.empty()) {
        return {};
    }
    const Handle owner = dice.pick(owners);
    if (!ownerKind) {
        return owner;
    }
    const std::uint32_t parts = document.partCount(owner, kind);
    return parts == 0 ? Handle() : Handle{kind, owner.key, static_cast<std::uint32_t>(dice.below(parts))};
}

std::vector<Edit> randomCommand(const Document& document, std::span<const Problem> problems, Values values,
                                Dice& dice) {
    return CommandMaker(document, problems, values, dice).make();
}

} // namespace trestle::test
