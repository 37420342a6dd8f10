#include "detect/chat_signals.h"

#include "text/word_vectors.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace uproar {

using namespace std::chrono_literals;

namespace {

bool isShouted(std::string_view text)
{
    const auto between = [text](char first, char last) {
        return std::ranges::count_if(text, [=](char letter) { return letter >= first && letter <= last; });
    };
    return 3 * between('A', 'Z') > 7 * between('a', 'z');
}

} // namespace

void ChatSignals::add(const Remark& remark)
{
    const int second = secondOf(remark.time);
    resize(second + 1);
    m_lately.resize(4096);
    const std::uint64_t phrase = stableHash(remark.tokens.phrase);
    const Said before = std::exchange(m_lately[phrase % m_lately.size()], {phrase, remark.time});
    const std::array<bool, countKinds> holds{true,
                                             remark.silence.has_value(),
                                             remark.length <= 10,
                                             remark.length > 30,
                                             remark.isConversation,
                                             !remark.silence || remark.silence > 5min,
                                             isShouted(remark.text),
                                             before.phrase == phrase && remark.time - before.time < 20s};
    for (int kind = 0; kind < countKinds; ++kind)
        counts[kind][second] += holds[kind] ? remark.voice : 0;

    constexpr std::size_t mostWords = 30;
    std::vector<std::uint32_t> words;
    for (const std::u32string& word : remark.tokens.words) {
        if (const auto hash = static_cast<std::uint32_t>(stableHash(word));
            words.size() < mostWords && !std::ranges::contains(words, hash))
            words.push_back(hash);
    }
    for (const std::uint32_t word : words)
        uses.push_back({second, word, remark.voice / std::pow(static_cast<float>(words.size()), 0.7F)});
}

void ChatSignals::resize(int seconds)
{
    for (Curve& count : counts)
        count.resize(static_cast<std::size_t>(seconds));
    while (!uses.empty() && uses.back().second >= seconds)
        uses.pop_back();
}

} // namespace uproar
