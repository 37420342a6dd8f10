#include "chat/xml_scan.h"

#include "table/text_file.h"

#include <array>
#include <charconv>

namespace uproar {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::optional<char32_t> entityValue(std::string_view name)
{
    constexpr std::array<std::pair<std::string_view, char32_t>, 5> named{
        {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}}};
    for (const auto& [known, value] : named) {
        if (name == known)
            return value;
    }
    if (!name.starts_with('#'))
        return std::nullopt;
    const bool hexadecimal = name.starts_with("#x");
    name.remove_prefix(hexadecimal ? 2 : 1);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), value, hexadecimal ? 16 : 10);
    if (error != std::errc() || end != name.data() + name.size() || value > QChar::LastValidCodePoint)
        return std::nullopt;
    return value;
}

/// `item` runs from an element's "<" to the next one's that is looked for. Empty if the element does not end there.
std::optional<Element> parseElement(std::string_view item)
{
    const std::size_t nameEnd = item.find_first_of(" \t\r\n>");
    for (std::size_t at = nameEnd; at < item.size(); ++at) {
        if (item[at] == '"' || item[at] == '\'') {
            at = std::min(item.find(item[at], at + 1), item.size());
        } else if (item[at] == '>') {
            Element element{item.substr(1, nameEnd - 1), item.substr(nameEnd, at - nameEnd), {}};
            if (item[at - 1] == '/')
                return element;
            const std::size_t closing = item.find("</" + std::string(element.name) + '>', at);
            if (closing == none)
                break;
            element.text = item.substr(at + 1, closing - at - 1);
            return element;
        }
    }
    return std::nullopt;
}

} // namespace

std::string unescaped(std::string_view text)
{
    if (constexpr std::string_view cdata = "<![CDATA["; text.starts_with(cdata) && text.ends_with("]]>"))
        return std::string(text.substr(cdata.size(), text.size() - cdata.size() - 3));
    if (!text.contains('&'))
        return std::string(text);
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t length = text[at] == '&' ? text.substr(at + 1, 10).find(';') : none;
        if (const auto value = length == none ? std::nullopt : entityValue(text.substr(at + 1, length))) {
            plain += QString::fromUcs4(&*value, 1).toStdString();
            at += length + 1;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

std::string Element::attribute(std::string_view wanted) const
{
    const auto isQuote = [](char byte) { return byte == '"' || byte == '\''; };
    for (std::string_view rest = attributes;;) {
        const auto opening = static_cast<std::size_t>(std::ranges::find_if(rest, isQuote) - rest.begin());
        const std::size_t closing = opening == rest.size() ? none : rest.find(rest[opening], opening + 1);
        if (closing == none)
            return {};
        if (const std::string_view before = rest.substr(0, opening);
            before.contains(wanted) && trimmed(before.substr(0, before.find('='))) == wanted)
            return unescaped(rest.substr(opening + 1, closing - opening - 1));
        rest.remove_prefix(closing + 1);
    }
}

std::size_t findElement(std::string_view xml, ElementNames names, std::size_t from)
{
    for (std::size_t at = xml.find('<', from); at != none; at = xml.find('<', at + 1)) {
        for (const std::string_view name : names) {
            const std::string_view tag = xml.substr(at + 1, 48);
            if (tag.starts_with(name) && tag.find_first_of(" \t\r\n") == name.size()
                && tag.substr(0, tag.find('>')).contains('='))
                return at;
        }
    }
    return xml.size();
}

Element firstElement(std::string_view xml, std::string_view name)
{
    const std::size_t at = std::min(xml.find('<' + std::string(name) + '>'), findElement(xml, {name}));
    return parseElement(xml.substr(at)).value_or(Element());
}

void scanElements(std::string_view xml, ElementNames names, ElementNames roots, ChatBuilder& chat,
                  const std::function<void(const Element&)>& onElement)
{
    std::size_t last = 0;
    bool isLastWhole = true;
    for (std::size_t at = findElement(xml, names), next = 0; at < xml.size() && !chat.mustStop(); at = next) {
        next = findElement(xml, names, at + 1);
        const std::optional<Element> element = parseElement(xml.substr(at, next - at));
        if (element)
            onElement(*element);
        else if (next < xml.size())
            chat.skipUnreadable();
        last = at;
        isLastWhole = element.has_value();
    }
    const auto isClosed = [end = xml.substr(last)](std::string_view root) {
        return end.contains("</" + std::string(root) + '>') || end.contains('<' + std::string(root) + "/>");
    };
    if (std::ranges::none_of(roots, isClosed))
        chat.warnOfCut();
    else if (!isLastWhole)
        chat.skipUnreadable();
}

} // namespace uproar
