#include "exchange/bag_files.h"

#include "base/mil_recipe.h"
#include "table/table.h"
#include "table/text_file.h"

#include <QFloat16>
#include <QRegularExpression>
#include <QtEndian>

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

enum IndexColumn : std::size_t { bagVideo, bagSplit, bagAnomalous, bagFrames, bagIntervals };

const std::vector<Column> indexColumns{
    {{"video", "name", "file"}}, {{"split"}, true}, {{"anomalous", "label"}, true}, {{"frames"}}, {{"intervals"}}};

/// A spreadsheet or pandas may have written 12 as 12.0.
Result<std::vector<int>> wholeNumbersIn(std::string_view cell)
{
    static const QRegularExpression separators(uR"([\s,;:()\[\]]+|(?<=\d)[-–])"_s);
    std::vector<int> numbers;
    for (const QString& word : QString::fromUtf8(cell).split(separators, Qt::SkipEmptyParts)) {
        bool isNumber = false;
        const double number = word.toDouble(&isNumber);
        if (!isNumber || number != std::floor(number) || number < -1 || number > 1e9)
            return failure("\"%1\" is no number of a frame", excerpt(word.toStdString()));
        if (number >= 0) // UCF-Crime writes -1 for none
            numbers.push_back(static_cast<int>(number));
    }
    return numbers;
}

Result<BagEntry> entryAt(const Table& table)
{
    const std::string split = keyword(table.cell(bagSplit));
    const std::string label = QString::fromUtf8(trimmed(table.cell(bagAnomalous))).toLower().toStdString();
    BagEntry entry{std::string(withoutFormulaGuard(table.cell(bagVideo))), split == "test" || split == "testing"};
    if (!entry.isTest && split != "train" && split != "training")
        return failure("the split \"%1\" is neither train nor test", excerpt(table.cell(bagSplit)));
    for (const auto& [no, yes] : {std::pair("0", "1"), {"0.0", "1.0"}, {"false", "true"}, {"no", "yes"}}) {
        if (label == no || label == yes)
            entry.isAnomalous = label == yes;
    }
    if (!entry.isAnomalous && (!entry.isTest || !label.empty()))
        return failure(R"("anomalous" must be 0 or 1, and is "%1")", excerpt(label));
    UPROAR_TRY(frames, wholeNumbersIn(table.cell(bagFrames)));
    UPROAR_TRY(edges, wholeNumbersIn(table.cell(bagIntervals)));
    entry.frames = frames.size() == 1 ? frames.front() : 0;
    if (frames.size() > 1 || edges.size() % 2 != 0
        || (!edges.empty() && (entry.frames == 0 || entry.isAnomalous != true)))
        return failure("intervals are pairs of frames in an anomalous video, and need one number of its frames");
    for (std::size_t at = 0; at < edges.size(); at += 2) {
        // Some of UCF-Crime's end a little after their video.
        if (edges[at] > std::min(edges[at + 1], entry.frames) || edges[at + 1] / 2 > entry.frames)
            return failure("the interval %1 %2 ends before it starts, or lies beyond the last frame", edges[at],
                           edges[at + 1]);
        entry.intervals.emplace_back(edges[at], edges[at + 1]);
    }
    return entry;
}

struct ArrayLayout {
    int bytes = 0; // of a value
    bool isFortran = false;
    std::array<qint64, 3> sizes{};
};

/// Leaves the file at the first value.
Result<ArrayLayout> layoutOf(QFile& file, const std::string& path)
{
    const QByteArray start = file.read(8);
    if (start.size() < 8 || !start.startsWith("\x93NUMPY"))
        return failure("%1 is no .npy file", path);
    const QByteArray length = file.read(start[6] == 1 ? 2 : 4).leftJustified(4, '\0');
    const QString head
        = QString::fromLatin1(file.read(std::min(qFromLittleEndian<quint32>(length.constData()), 1U << 16)));
    const QRegularExpressionMatch type = QRegularExpression(uR"('descr': *'<f([248])')"_s).match(head);
    const QRegularExpressionMatch shape
        = QRegularExpression(uR"('shape': *\(([1-9]\d{0,8}), *([1-9]\d{0,8}), *([1-9]\d{0,8}),? *\))"_s).match(head);
    if (!type.hasMatch() || !shape.hasMatch())
        return failure("%1 must hold little-endian floats, as bags by instances by features. Its header says %2", path,
                       head.simplified().left(120).toStdString());
    return ArrayLayout{
        type.captured(1).toInt(),
        head.contains(QRegularExpression(uR"('fortran_order': *True)"_s)),
        {shape.captured(1).toLongLong(), shape.captured(2).toLongLong(), shape.captured(3).toLongLong()}};
}

float valueAt(const uchar* bytes, int size)
{
    if (size == 2)
        return std::bit_cast<qfloat16>(qFromLittleEndian<quint16>(bytes));
    return size == 4 ? qFromLittleEndian<float>(bytes) : static_cast<float>(qFromLittleEndian<double>(bytes));
}

} // namespace

Result<std::vector<BagEntry>> readBagIndex(const std::string& path)
{
    UPROAR_TRY(file, TextFile::open(path));
    UPROAR_TRY(text, file.validRest());
    std::optional<Table> table = Table::find(text, indexColumns);
    if (!table)
        return failure(R"(%1 is no index of bags: it needs the columns "split" and "anomalous")", path);
    std::vector<BagEntry> entries;
    while (table->next()) {
        Result<BagEntry> entry = entryAt(*table);
        if (!entry)
            return failure("%1, line %2: %3", path, table->line(), entry.error().message);
        entries.push_back(std::move(*entry));
    }
    return entries;
}

std::string bagIndexOf(std::span<const BagEntry> entries)
{
    std::string text = "video,split,anomalous,frames,intervals\n";
    for (const BagEntry& entry : entries) {
        std::string edges;
        for (const auto& [first, last] : entry.intervals)
            edges += std::format("{}{} {}", edges.empty() ? "" : " ", first, last);
        text += std::format("{},{},{},{},{}\n", textCell(entry.video), entry.isTest ? "test" : "train",
                            entry.isAnomalous ? std::to_string(int{*entry.isAnomalous}) : "",
                            entry.frames > 0 ? std::to_string(entry.frames) : "", edges);
    }
    return text;
}

Result<Matrix> readBags(const std::string& path, const Job& job)
{
    constexpr qint64 mostFeatures = 16384;
    constexpr double mostValues = 1e9;
    UPROAR_TRY(file, openForReading(path));
    UPROAR_TRY(layout, layoutOf(*file, path));
    const auto [bags, instances, features] = layout.sizes;
    if (features > mostFeatures
        || static_cast<double>(bags * features) * static_cast<double>(std::max<qint64>(instances, bagSize))
            > mostValues)
        return failure("%1 is over the limit of %2 features, or of a billion values", path, mostFeatures);
    const qint64 size = bags * instances * features * layout.bytes;
    const uchar* bytes = size <= file->size() - file->pos() ? file->map(file->pos(), size) : nullptr;
    if (bytes == nullptr)
        return failure("%1 is cut short", path);

    const std::array strides = layout.isFortran ? std::array<qint64, 3>{1, bags, bags * instances}
                                                : std::array<qint64, 3>{instances * features, features, 1};
    Matrix all(static_cast<int>(bags * bagSize), static_cast<int>(features));
    Matrix rows(static_cast<int>(instances), all.columns());
    for (int bag = 0; bag < bags; ++bag) {
        if (job.isCancelled())
            return cancelled();
        for (int row = 0; row < rows.rows(); ++row) {
            for (qint64 at = (bag * strides[0]) + (row * strides[1]); float& value : rows.row(row))
                value = valueAt(bytes + (std::exchange(at, at + strides[2]) * layout.bytes), layout.bytes);
        }
        if (!std::ranges::all_of(rows.values(), [](float value) { return std::abs(value) < 1e15F; }))
            return failure("%1: bag %2 holds a value that is not finite, or is huge", path, bag + 1);
        std::ranges::copy(bagOf(rows).values(), all.row(bag * bagSize).data());
    }
    return all;
}

std::string bagFileHeadOf(std::size_t bags, int features)
{
    // NumPy's version 1.0, whose header here is 118 bytes long, so that the values start at 128.
    const std::string header
        = std::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}, {}), }}", bags, bagSize, features);
    return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + std::format("{:<117}\n", header);
}

Matrix bagOf(const Matrix& rows)
{
    Matrix bag(bagSize, rows.columns());
    for (int part = 0; part < bagSize; ++part) {
        const auto edge = [&](std::int64_t index) { return static_cast<int>(index * rows.rows() / bagSize); };
        const int count = std::max(1, edge(part + 1) - edge(part));
        for (int row = edge(part); row < edge(part) + count; ++row)
            std::ranges::transform(
                bag.row(part), rows.row(row), bag.row(part).begin(),
                [count](float sum, float value) { return sum + (value / static_cast<float>(count)); });
    }
    return bag;
}

} // namespace uproar
