#include "tests/support/support.h"
#include "text/mood.h"
#include "text/sentiment.h"
#include "text/word_vectors.h"

#include <numeric>

using namespace uproar;

namespace {

float similarity(std::string_view first, std::string_view second)
{
    const WordVector a = commentVector(tokenise(first));
    const WordVector b = commentVector(tokenise(second));
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

} // namespace

class TestText : public QObject {
    Q_OBJECT
private Q_SLOTS:
    /// The values are what TextBlob itself gives.
    void polarityMatchesTextBlob()
    {
        const std::vector<std::pair<std::string_view, float>> published{
            {"good", 0.7F},    {"very good", 0.91F}, {"not good", -0.35F},         {"not very good", -0.2692F},
            {"good!", 0.875F}, {"good!!", 1},        {"not a good game", -0.375F}, {"great but boring", -0.1F}};
        for (const auto& [text, expected] : published)
            QVERIFY2(std::abs(polarity(tokenise(text)) - expected) < 1e-3F, text.data());
    }

    void chatSlangEmojiAndChineseHaveSentiment()
    {
        for (const char* text : {"KEKW", "😂", "太厉害了", "66666", "<3", "yay"})
            QVERIFY2(polarity(tokenise(text)) > 0.3F, text);
        for (const char* text : {"BibleThump", "好无聊啊", "不好看", "isn't good"})
            QVERIFY2(polarity(tokenise(text)) < 0, text);
        QCOMPARE(feelingOf(tokenise("哈哈哈哈哈")), Feeling::laughter);
        QCOMPARE(feelingOf(tokenise("？？？")), Feeling::surprise);
    }

    /// The spellings are model-labelled.
    void outburstsAreRecognisedAtAnyLengthInThirteenLanguages()
    {
        const std::vector<std::pair<Feeling, std::vector<std::string>>> outbursts{
            {Feeling::laughter,
             {"hahaha", "AHAHAH",    "looool", "哈哈哈", "23333",  "wwww",     "ｗｗｗ",  "草",  "ㅋㅋㅋ", "ㅎㅎ",
              "jajaja", "jajsjajaj", "kkkkk",  "rsrs",   "huehue", "ахахах",   "ахпхахп", ")))", "ههههه",  "mdrrr",
              "ptdr",   "hihihi",    "5555",   "ฮ่าๆ",    "wkwkwk", "awokawok", "kakaka",  "=)))"}},
            {Feeling::affection, {"かわいい", "太好看了"}},
            {Feeling::applause,
             {"clap", "👏", "8888", "鼓掌", "パチパチ", "짝짝짝", "aplausos", "palmas", "бравооо", "تصفيق", "bravooo",
              "Applaus", "ปรบมือ", "tepuk tangan", "vỗ tay"}},
            {Feeling::greeting,
             {"hiii",         "good night", "晚上好",        "88",   "こんばんは〜", "おつ",          "안녕하세요",
              "ㅂㅂ",         "holaaa",     "buenas noches", "oiii", "tchau",        "привееет",      "пока",
              "السلام عليكم", "saluuut",    "Tschüss",       "moin", "สวัสดีครับ",      "selamat malam", "xin chào"}}};
        for (const auto& [feeling, texts] : outbursts) {
            for (const std::string& text : texts) {
                std::string repeated = text;
                for (int count = 1; count < 40; repeated += ' ' + text, count += 1) {
                    QVERIFY2(classifyMood(repeated, false).feeling == feeling, repeated.c_str());
                    QVERIFY2(classifyMood(repeated, false).isOutburst, repeated.c_str());
                }
            }
        }
        for (const char* unit : {"ha", "ja", "k", "ах", "ه", "ㅋ", "哈", "w", "5", "wk"})
            QVERIFY2(classifyMood(QByteArray(unit).repeated(900).toStdString(), false).feeling == Feeling::laughter,
                     unit);
    }

    void ordinaryWordsHaveNoMood()
    {
        for (const char* text :
             {"this is the shop", "high five", "hawaii", "ok", "jardin", "хорошо", "18888", "하이라이트", "1555"})
            QVERIFY2(classifyMood(text, false).feeling == Feeling::none, text);
        QCOMPARE(classifyMood("5555", true).feeling, Feeling::none);
        QVERIFY(!classifyMood("haha this one is my favourite", false).isOutburst);
    }

    void repeatsAndInvisibleCharactersLeaveThePhrase()
    {
        QVERIFY(tokenise("Go go GO!").phrase == U"go");
        QVERIFY(tokenise("抽我抽我抽我抽").phrase == U"抽我");
        QVERIFY(tokenise("win \U000E0000").phrase == tokenise("ＷＩＮ\u034F").phrase);
    }

    void similarCommentsPointTheSameWay()
    {
        QCOMPARE(similarity("LOOOOL", "loool"), 1.0F);
        QVERIFY(similarity("主播好可爱", "好可爱") > 0.5F);
        QVERIFY(std::abs(similarity("what a play", "多少钱")) < 0.5F);
        QCOMPARE(similarity("...", "..."), 0.0F);
    }

    /// Stored models depend on these signs, which were worked out apart from this code, in Python.
    void theVectorsAreThoseThatModelsWereTrainedOn()
    {
        std::string signs;
        for (const float value : commentVector(tokenise("gg")))
            signs += value > 0 ? '1' : '0';
        QCOMPARE(std::string(wordVectorsName) + ' ' + signs, "hashed-1 01110110101000001110011111001110");
    }
};

QTEST_GUILESS_MAIN(TestText)
#include "test_text.moc"
