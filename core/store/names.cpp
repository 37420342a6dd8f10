#include "store/names.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <map>

namespace uproar {

Names::Names(Database& database, std::string kind)
    : m_database(database)
    , m_kind(std::move(kind))
{
    std::map<std::string, std::string> present;
    SQLite::Statement row
        = database.query("SELECT id, name FROM " + m_kind + "_revisions ORDER BY id, counter, replica");
    while (row.executeStep()) {
        const std::string id = row.getColumn(0).getString();
        m_ids[foldedName(present[id] = row.getColumn(1).getString())] = id;
    }
    for (const auto& [id, name] : present)
        m_ids[foldedName(name)] = id;
    for (const auto& [id, name] : present)
        m_names[id] = present[m_ids[foldedName(name)]];
}

std::string Names::derivedId(const std::string& kind, const std::string& name)
{
    return idFrom(kind + '\n' + foldedName(name));
}

std::string Names::idOf(const std::string& name) const
{
    const auto [folded, isNew] = m_folded.try_emplace(name);
    if (isNew)
        folded->second = foldedName(name);
    const auto known = m_ids.find(folded->second);
    return known != m_ids.end() ? known->second : derivedId(m_kind, name);
}

std::string Names::nameOf(const std::string& id) const
{
    const auto known = m_names.find(id);
    return known != m_names.end() ? known->second : std::string();
}

std::string Names::spellingOf(const std::string& name) const
{
    const std::string present = m_names.empty() || name.empty() ? std::string() : nameOf(idOf(name));
    return present.empty() ? name : present;
}

std::string Names::idsOf(const std::string& name) const
{
    QJsonArray ids{QString::fromStdString(idOf(name))};
    const std::string spelling = spellingOf(name);
    for (const auto& [id, present] : m_names) {
        if (present == spelling)
            ids.append(QString::fromStdString(id));
    }
    return QJsonDocument(ids).toJson(QJsonDocument::Compact).toStdString();
}

std::string Names::ensureAssessor(const std::string& name)
{
    std::string id = idOf(name);
    if (!m_names.contains(id)) {
        m_ids[foldedName(name)] = id;
        m_names[id] = QString::fromStdString(name).simplified().toStdString();
        m_database.revise("assessor_revisions", id, false, m_names[id], 0);
    }
    return id;
}

} // namespace uproar
