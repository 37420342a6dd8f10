#include "tests/support/support.h"
#include "text/vector_file.h"

#include <numeric>
#include <random>

using namespace uproar;

class TestVectorFile : public QObject {
    Q_OBJECT

    Result<WordTable> read(const QByteArray& bytes) const { return readWordVectors(m_scratch.write("v.vec", bytes)); }

    Scratch m_scratch;

private Q_SLOTS:
    void everySpellingOfAFileGivesTheSameTable()
    {
        std::mt19937 random(1);
        for (const int size : {2, 5, 300}) {
            const QByteArray header = "4 " + QByteArray::number(size) + '\n';
            QByteArray text;
            QByteArray binary;
            QByteArray packed;
            for (const char* word : {"</s>", "Cat", "cat", "好耶"}) {
                QByteArray values;
                text += word;
                for (int index = 0; index < size; ++index) {
                    const float value = std::normal_distribution<float>()(random);
                    text += ' ' + QByteArray::number(value, 'g', 9);
                    values.append(reinterpret_cast<const char*>(&value), sizeof value);
                }
                text += " \n";
                binary += word + (' ' + values) + '\n';
                packed += word + (' ' + values);
            }
            const WordTable table = must(read(header + text));
            QCOMPARE(table.entries.size(), 2U);
            for (const QByteArray& other : std::initializer_list<QByteArray>{
                     header + binary, header + packed, text,
                     "\xEF\xBB\xBF" + QByteArray(header + '\n' + text).replace("\n", "\r\n"),
                     QByteArray(header + text.trimmed()).replace(' ', '\t')})
                QVERIFY(must(read(other)).entries == table.entries);
        }
    }

    void wordsThatAreAlikeInTheFileAreAlikeInChat()
    {
        const WordTable table = must(read("lol 1 0.1 0 0\nhaha 1 0 0.1 0\ntable 0 0 0 1\n"));
        const auto similarity = [&](std::string_view first, std::string_view second) {
            const WordVector a = commentVector(tokenise(first), &table);
            return std::inner_product(a.begin(), a.end(), commentVector(tokenise(second), &table).begin(), 0.0F);
        };
        QCOMPARE_GT(similarity("LOL", "haha"), 0.95F);
        QCOMPARE_LT(similarity("LOL", "table"), 0.5F);
        QCOMPARE(commentVector(tokenise("KEKW"), &table), commentVector(tokenise("KEKW")));
    }

    void aBadFileIsRefusedWithItsCause()
    {
        const std::vector<std::pair<QByteArray, std::string>> cases{
            {"3 2\na 1 2\n", "1 of its 3 words"},  {"2 2\na \x01\x02\x03\x04\x01\x02\x03\x04\nb \x01", "cut short"},
            {"a 1 2\nb 1,5 2\n", "line 2"},        {"a 1 2\nb 1 2 3\n", "line 2"},
            {"a 1 nan\n", "not a number"},         {"1 999999999\n", "2 to 4096"},
            {"1 -5\na \x01\x02", "2 to 4096"},     {"\x1f\x8b\x08", "Unpack"},
            {"\xba\x16\x4f\x2f\x0c", ".vec file"}, {QByteArray(1'000'000, 'x'), "too long"}};
        for (const auto& [bytes, cause] : cases)
            QVERIFY2(errorOf(read(bytes)).contains(cause), errorOf(read(bytes)).c_str());
    }
};

QTEST_GUILESS_MAIN(TestVectorFile)
#include "test_vector_file.moc"
