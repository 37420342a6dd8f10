#include "weights/class_names.h"

#include "table/text_file.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

namespace uproar {

Result<std::vector<std::string>> readClassNames(const std::string& path, int count)
{
    UPROAR_TRY(file, TextFile::open(path));
    UPROAR_TRY(text, QFileInfo(QString::fromStdString(path)).size() > 1 << 20 ? std::string() : file.validRest());
    const QJsonObject numbers = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    std::vector<std::string> names(static_cast<std::size_t>(count));
    for (auto entry = numbers.begin(); entry != numbers.end(); ++entry) {
        if (const int number = entry.value().toInt(-1); number >= 0 && number < count)
            names[number] = entry.key().remove(u'"').simplified().toStdString(); // some are quoted twice
    }
    if (numbers.size() != count || std::ranges::contains(names, ""))
        return failure("%1 is not a JSON object that numbers %2 names from 0", path, count);
    return names;
}

} // namespace uproar
