#include "workflow/synthetic_chat.h"

#include "table/text_file.h"

#include <QXmlStreamWriter>

#include <random>
#include <utility>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

using Lines = std::vector<std::string_view>;

const Lines smallTalk{"does it ship abroad?",
                      "这个有别的颜色吗",
                      "watching from the train",
                      "多少钱呀",
                      "nice lamp behind you",
                      "昨天买的已经到了",
                      "is the blue one back in stock",
                      "声音有点小",
                      "tea time ☕",
                      "下一个讲什么",
                      "how heavy is it?",
                      "适合送人吗",
                      "my cat is watching too 🐱",
                      "链接在哪里",
                      "first time here",
                      "边吃边看 🍜",
                      "show the other side please",
                      "保修多久",
                      "ok",
                      "嗯嗯",
                      "true",
                      "蹲一个"};
const std::array<Lines, 3> reactions{Lines{"666", "POG", "太强了", "🔥🔥🔥", "好耶", "👏👏", "clap clap", "厉害", "🎉"},
                                     Lines{"哈哈哈哈哈", "LOL", "笑死", "😂😂", "KEKW", "23333", "lmao", "草", "🤣"},
                                     Lines{"???", "卧槽", "WOW", "😱", "omg", "天哪", "no way wow", "🤯"}};
constexpr std::array<std::uint32_t, 5> colours{0xFFD302, 0x66CCFF, 0xFF7F9E, 0xA0EE00, 0xFFAA55};

} // namespace

std::vector<Comment> syntheticChat(const ChatRecipe& recipe)
{
    std::mt19937 random(recipe.seed);
    std::vector<Comment> comments;
    const auto say = [&](double seconds, const Lines& lines) {
        const auto style = random() % 100;
        const Placement standing = style % 2 == 0 ? Placement::top : Placement::bottom;
        comments.push_back({std::chrono::round<std::chrono::milliseconds>(fromSeconds(seconds)),
                            std::string(lines[random() % lines.size()]), "viewer" + std::to_string(random() % 5000),
                            style < 25 ? colours[style % colours.size()] : white,
                            style < 6 ? standing : Placement::scrolling});
    };

    std::exponential_distribution<double> pause(recipe.commentsPerSecond);
    for (double seconds = pause(random); seconds < toSeconds(recipe.duration);) {
        say(seconds, smallTalk);
        seconds += pause(random);
    }
    std::gamma_distribution<double> lateness(4, 2); // peaks at 6 s; its peak density is about 1/9
    for (const Cue& cue : recipe.cues) {
        for (int count = 0; count < 9 * cue.strength * recipe.commentsPerSecond; ++count)
            say(toSeconds(cue.time) + 8 + lateness(random), reactions[std::to_underlying(cue.mood)]);
    }
    std::erase_if(comments, [&](const Comment& comment) { return comment.time >= recipe.duration; });
    std::ranges::stable_sort(comments, {}, &Comment::time);
    return comments;
}

Result<> writeBilibiliXml(const std::string& path, std::span<const Comment> comments)
{
    constexpr std::array modes{1, 5, 4};
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("i");
    for (const Comment& comment : comments) {
        xml.writeStartElement("d");
        xml.writeAttribute("p",
                           u"%1,%2,25,%3,0,0,1,0"_s.arg(toSeconds(comment.time), 0, 'f', 3)
                               .arg(modes[std::to_underlying(comment.placement)])
                               .arg(comment.colour));
        xml.writeAttribute("user", comment.sender);
        xml.writeCharacters(comment.text);
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return writeFile(path, std::string_view(bytes));
}

} // namespace uproar
