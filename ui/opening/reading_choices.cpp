#include "ui/opening/reading_choices.h"

#include "ui/shell/text.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

struct ReadingChoices {
    Q_DECLARE_TR_FUNCTIONS(ReadingChoices)
};

} // namespace

Choices encodingChoices()
{
    return {{ReadingChoices::tr("Unicode"), {}},
            {ReadingChoices::tr("Simplified Chinese (GB18030, GBK)"), u"GB18030"_s},
            {ReadingChoices::tr("Traditional Chinese (Big5)"), u"Big5"_s},
            {ReadingChoices::tr("Japanese (Shift_JIS)"), u"Shift_JIS"_s},
            {ReadingChoices::tr("Japanese (EUC-JP)"), u"EUC-JP"_s},
            {ReadingChoices::tr("Korean (windows-949)"), u"windows-949"_s},
            {ReadingChoices::tr("Western (windows-1252)"), u"windows-1252"_s},
            {ReadingChoices::tr("Central European (windows-1250)"), u"windows-1250"_s},
            {ReadingChoices::tr("Cyrillic (windows-1251)"), u"windows-1251"_s},
            {ReadingChoices::tr("Unicode with some broken characters"), u"UTF-8"_s}};
}

Choices timeUnitChoices()
{
    return {
        {ReadingChoices::tr("As the file shows"), {}}, {ReadingChoices::tr("Seconds, or offsets like 1:02:30"), u"s"_s},
        {ReadingChoices::tr("Milliseconds"), u"ms"_s}, {ReadingChoices::tr("Microseconds"), u"us"_s},
        {ReadingChoices::tr("Minutes"), u"min"_s},     {ReadingChoices::tr("Times of day"), u"clock"_s}};
}

Choices decimalChoices()
{
    return {{ReadingChoices::tr("As the file shows"), {}},
            {ReadingChoices::tr("Point: 1,234.5"), u"point"_s},
            {ReadingChoices::tr("Comma: 1.234,5"), u"comma"_s}};
}

Choices columnChoices(const Choices::value_type& first, std::span<const std::string> headings)
{
    Choices choices{first};
    for (const std::string& heading : headings)
        choices.emplaceBack(heading.empty() ? ReadingChoices::tr("Column %1").arg(choices.size())
                                            : qText(excerpt(heading)),
                            QString::number(choices.size()));
    return choices;
}

Message plainly(const Error& error, const std::string& path)
{
    Message text = error.question ? error.question->text : error.message;
    std::ranges::replace(text.arguments, toArgument(path), toArgument(QFileInfo(qText(path)).fileName().toStdString()));
    return text;
}

} // namespace uproar
