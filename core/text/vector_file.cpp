#include "text/vector_file.h"

#include "table/text_file.h"

#include <QFileInfo>
#include <QtEndian>

#include <charconv>
#include <cmath>
#include <optional>

namespace uproar {
namespace {

constexpr int mostDimensions = 4096;
constexpr std::size_t longestLine = 1U << 18U;

std::vector<std::string_view> fieldsOf(std::string_view line)
{
    constexpr std::string_view blanks = " \t\r\n";
    std::vector<std::string_view> fields;
    for (std::size_t at = line.find_first_not_of(blanks); at != std::string_view::npos;) {
        const std::size_t end = std::min(line.find_first_of(blanks, at), line.size());
        fields.push_back(line.substr(at, end - at));
        at = line.find_first_not_of(blanks, end);
    }
    return fields;
}

template <class Number>
bool parse(std::string_view text, Number& number)
{
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return end == text.end() && error == std::errc();
}

struct Header {
    std::int64_t words = 0;
    int dimensions = 0;
};

std::optional<Header> headerIn(std::span<const std::string_view> fields)
{
    Header header;
    const bool isHeader = fields.size() == 2 && parse(fields[0], header.words) && parse(fields[1], header.dimensions);
    return isHeader ? std::optional(header) : std::nullopt;
}

/// The last `values.size()` fields. A word may hold spaces, or be one.
bool parseValues(std::span<const std::string_view> fields, std::span<float> values)
{
    if (fields.size() < values.size())
        return false;
    for (std::size_t index = 0; index < values.size(); ++index) {
        double value = 0;
        if (!parse(fields.last(values.size())[index], value))
            return false;
        values[index] = static_cast<float>(value);
    }
    return true;
}

class TableBuilder {
public:
    TableBuilder(std::string path, const Job& job)
        : m_path(std::move(path))
        , m_job(job)
    {
    }

    Result<> begin(Header header)
    {
        if (header.dimensions < 2 || header.dimensions > mostDimensions)
            return failure("%1 is not a file of word vectors with 2 to %2 values each", m_path, mostDimensions);
        m_promised = header.words;
        values.resize(static_cast<std::size_t>(header.dimensions));
        m_projection.resize(values.size());
        for (std::size_t index = 0; index < values.size(); ++index)
            addSigns(m_projection[index], std::u32string(2, static_cast<char32_t>(index + 1)), 1);
        return {};
    }

    /// With the vector in `values`.
    Result<> add(std::string_view word)
    {
        if (m_seen++ % 2048 == 0)
            m_job.report(message("Reading the word vectors"), static_cast<double>(m_vectors.size()) / mostListedWords);
        if (m_job.isCancelled())
            return cancelled();
        if (!std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e15F; }))
            return failure("%1: the vector of \"%2\" holds something that is not a number", m_path, excerpt(word));
        const Tokens tokens = tokenise(word);
        if (tokens.words.size() != 1 || word.starts_with("</"))
            return {};
        WordVector projected{};
        for (std::size_t from = 0; from < values.size(); ++from) {
            for (int to = 0; to < wordVectorSize; ++to)
                projected[to] += values[from] * m_projection[from][to];
        }
        m_vectors.try_emplace(stableHash(tokens.words.front()), atUnitLength(projected));
        return {};
    }

    [[nodiscard]] bool isFull() const { return m_vectors.size() >= mostListedWords; }

    Result<WordTable> finish()
    {
        if (m_seen < m_promised && !isFull())
            return failure("%1 is cut short: it has %2 of its %3 words", m_path, m_seen, m_promised);
        if (m_vectors.empty())
            return failure("%1 holds no word vectors", m_path);
        WordTable table{QFileInfo(QString::fromStdString(m_path)).fileName().toStdString(), {}};
        for (const auto& [word, vector] : m_vectors)
            std::ranges::transform(vector, table.entries[word].begin(),
                                   [](float value) { return static_cast<std::int8_t>(std::lround(127 * value)); });
        return table;
    }

    std::vector<float> values;

private:
    std::string m_path;
    const Job& m_job;
    std::int64_t m_promised = 0;
    std::int64_t m_seen = 0;
    std::vector<WordVector> m_projection;
    std::unordered_map<std::uint64_t, WordVector> m_vectors;
};

/// Each word ends in a space, and is followed by little-endian floats, and in most files by a line break.
Result<> readBinary(QFile& file, TableBuilder& table)
{
    const qsizetype size = std::ssize(std::as_bytes(std::span(table.values)));
    while (!table.isFull()) {
        const qsizetype space = file.peek(1024).indexOf(' ');
        const QByteArray entry = file.read(space + 1 + size);
        if (space < 0 || entry.size() < space + 1 + size)
            break;
        qFromLittleEndian<float>(entry.constData() + space + 1, std::ssize(table.values), table.values.data());
        UPROAR_CHECK(table.add(entry.first(space).trimmed().toStdString()));
    }
    return {};
}

Result<> readLine(std::string_view line, int number, const std::string& path, TableBuilder& table)
{
    const std::vector<std::string_view> fields = fieldsOf(line);
    if (fields.empty())
        return {};
    if (table.values.empty()) {
        const std::optional<Header> header = headerIn(fields);
        UPROAR_CHECK(table.begin(header.value_or(Header{0, static_cast<int>(fields.size()) - 1})));
        if (header)
            return {};
    }
    double surplus = 0; // one too many would otherwise pass for a word with a space in it
    const bool hasSurplus
        = fields.size() > table.values.size() + 1 && parse(fields[fields.size() - table.values.size() - 1], surplus);
    if (hasSurplus || !parseValues(fields, table.values))
        return failure("%1, line %2: expected a word and %3 numbers with decimal points, parted by spaces", path,
                       number, table.values.size());
    return table.add(fields.size() == table.values.size() + 1 ? fields.front() : "");
}

Result<> readText(const std::string& path, TableBuilder& table)
{
    UPROAR_TRY(file, TextFile::open(path));
    std::string rest;
    int number = 0;
    for (bool isLast = false; !isLast && !table.isFull();) {
        const std::string piece = file.next();
        isLast = piece.empty();
        rest += isLast ? "\n" : piece;
        std::size_t at = 0;
        for (std::size_t end = 0; !table.isFull() && (end = rest.find('\n', at)) != std::string::npos; at = end + 1)
            UPROAR_CHECK(readLine(std::string_view(rest).substr(at, end - at), ++number, path, table));
        if (rest.erase(0, at).size() > longestLine && !table.isFull())
            return failure("%1 is not a file of word vectors: line %2 is too long", path, number + 1);
    }
    return {};
}

} // namespace

Result<WordTable> readWordVectors(const std::string& path, const Job& job)
{
    UPROAR_TRY(file, openForReading(path));
    if (file->peek(2) == "\x1f\x8b" || file->peek(4) == "PK\x03\x04")
        return failure("%1 is compressed. Unpack it first", path);
    if (file->peek(4) == "\xba\x16\x4f\x2f")
        return failure("%1 is a fastText model. Use the .vec file that comes with it", path);

    TableBuilder table(path, job);
    const std::optional<Header> header = headerIn(fieldsOf(file->readLine(64).toStdString()));
    // Both formats begin alike. In the binary one, what follows the first word cannot be typed.
    const QByteArray opening = file->peek(1024);
    const QByteArray firstValues = opening.sliced(opening.indexOf(' ') + 1).left(header ? 2LL * header->dimensions : 0);
    if (std::ranges::any_of(firstValues, [](unsigned char byte) { return byte < '\t' || byte > '~'; })) {
        UPROAR_CHECK(table.begin(*header));
        UPROAR_CHECK(readBinary(*file, table));
    } else {
        UPROAR_CHECK(readText(path, table));
    }
    return table.finish();
}

} // namespace uproar
