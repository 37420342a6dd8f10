#include "store/database.h"

#include <cctype>

namespace uproar {
namespace {

bool holdsWord(std::string_view text, std::string_view word)
{
    const auto runsOn = [&](std::size_t edge) {
        const auto isLatin = [](unsigned char byte) { return byte < 128 && std::isalnum(byte) != 0; };
        return edge > 0 && edge < text.size() && isLatin(text[edge - 1]) && isLatin(text[edge]);
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        if (!runsOn(at) && !runsOn(at + word.size()))
            return true;
    }
    return false;
}

constexpr std::array muteKinds{std::pair("word", &Mutes::words), std::pair("sender", &Mutes::senders)};

} // namespace

std::string deriveMuteId(const std::string& kind, const std::string& text)
{
    return idFrom("mute\n" + kind + '\n' + text);
}

Mutes Mutes::of(std::vector<std::string> words, std::vector<std::string> senders)
{
    for (std::vector<std::string>* list : {&words, &senders}) {
        std::ranges::transform(*list, list->begin(), foldedName);
        std::erase(*list, "");
        std::ranges::sort(*list);
        list->erase(std::ranges::unique(*list).begin(), list->end());
    }
    return {std::move(words), std::move(senders)};
}

std::string Mutes::digest() const
{
    std::string all;
    for (const auto& [kind, list] : muteKinds) {
        for (const std::string& text : this->*list)
            all.append(kind).append(text).append("\n");
    }
    return all.empty() ? all : idFrom(all);
}

void Mutes::applyTo(Chat& chat) const
{
    std::erase_if(chat.comments, [this](const Comment& comment) {
        const std::string text = words.empty() ? std::string() : foldedName(comment.text);
        return std::ranges::any_of(words, std::bind_front(holdsWord, std::string_view(text)))
            || (!senders.empty() && std::ranges::binary_search(senders, foldedName(comment.sender)));
    });
}

Result<Mutes> Project::mutes() const
{
    return m_database->attempt([&] {
        const auto listOf = [&](const char* kind) {
            return textsIn(m_database->query("SELECT text FROM mutes WHERE kind = ?", kind));
        };
        return Mutes::of(listOf("word"), listOf("sender"));
    });
}

Result<> Project::setMutes(const Mutes& mutes)
{
    UPROAR_TRY(before, this->mutes());
    return m_database->write([&] {
        for (const auto& [kind, list] : muteKinds) {
            std::vector<std::string> changed;
            std::ranges::set_symmetric_difference(before.*list, mutes.*list, std::back_inserter(changed));
            for (const std::string& text : changed)
                m_database->revise("mute_revisions", deriveMuteId(kind, text),
                                   !std::ranges::binary_search(mutes.*list, text), kind, text);
        }
    });
}

} // namespace uproar
