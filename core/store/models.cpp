#include "store/database.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace uproar {
namespace {

std::string activeId(Database& database)
{
    const std::vector<std::string> ids = textsIn(
        database.query("SELECT id FROM models WHERE id = (SELECT value FROM settings WHERE key = 'active model')"));
    return ids.empty() ? "" : ids.front();
}

void setActive(Database& database, const std::string& id)
{
    if (const std::string former = activeId(database); former != id)
        database.run("INSERT INTO former_models (model) VALUES (?)", former);
    database.run("REPLACE INTO settings VALUES ('active model', ?)", id);
}

std::string digestOf(std::string_view bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

/// In pieces, so that no edit waits for a large part. Versions that have the same part share it.
Result<std::string> writePart(Database& database, std::string_view bytes, const Job& job)
{
    constexpr std::size_t pieceSize = 1U << 18U;
    std::string digest = digestOf(bytes);
    UPROAR_CHECK(database.writeInBatches((bytes.size() + pieceSize - 1) / pieceSize, job, [&](std::size_t index) {
        const std::string_view piece = bytes.substr(index * pieceSize, pieceSize);
        SQLite::Statement insert = database.query("INSERT OR IGNORE INTO part_pieces VALUES (?, ?, ?)", digest,
                                                  static_cast<std::int64_t>(index));
        insert.bind(3, piece.data(), static_cast<int>(piece.size()));
        insert.exec();
    }));
    return digest;
}

} // namespace

Result<std::vector<ModelVersion>> Project::models() const
{
    return m_database->attempt([&] {
        std::vector<ModelVersion> versions;
        SQLite::Statement row = m_database->query(
            "SELECT number, id, created, segments, labels, held_out_loss, "
            "id IS (SELECT value FROM settings WHERE key = 'active model'), snapshot, record FROM models "
            "ORDER BY number");
        while (row.executeStep())
            versions.push_back({row.getColumn(0),
                                row.getColumn(1),
                                row.getColumn(2),
                                row.getColumn(3),
                                row.getColumn(4),
                                row.getColumn(5),
                                row.getColumn(6).getInt() != 0,
                                row.getColumn(7).getString(),
                                {},
                                row.getColumn(8).getString()});
        for (ModelVersion& version : versions)
            version.recordings
                = textsIn(m_database->query("SELECT recording FROM model_recordings WHERE model = ?", version.id));
        return versions;
    });
}

Result<StoredModel> Project::model(int number) const
{
    UPROAR_TRY(model, m_database->attempt([&] {
        SQLite::Statement row = m_database->query("SELECT settings, parameters FROM models WHERE number = ?", number);
        row.executeStep();
        const SQLite::Column bytes = row.getColumn(1);
        StoredModel read{row.getColumn(0), std::vector<float>(static_cast<std::size_t>(bytes.size()) / sizeof(float))};
        if (!read.parameters.empty())
            qFromLittleEndian<float>(bytes.getBlob(), std::ssize(read.parameters), read.parameters.data());
        for (const std::string& name : textsIn(
                 m_database->query("SELECT name FROM model_parts JOIN models ON model = id WHERE number = ?", number)))
            read.parts[name] = {};
        return read;
    }));
    for (auto& [name, bytes] : model.parts) {
        UPROAR_TRY(part, modelPart(number, name));
        bytes = std::move(part);
    }
    return std::move(model);
}

Result<std::string> Project::modelPart(int number, const std::string& name) const
{
    std::string bytes;
    UPROAR_TRY(digests, m_database->attempt([&] {
        const std::vector<std::string> found = textsIn(m_database->query(
            "SELECT digest FROM model_parts JOIN models ON model = id WHERE number = ? AND name = ?", number, name));
        for (const std::string& digest : found) {
            for (const std::string& piece :
                 textsIn(m_database->query("SELECT bytes FROM part_pieces WHERE digest = ? ORDER BY position", digest)))
                bytes += piece;
        }
        return found;
    }));
    if (!digests.empty() && digests.front() != digestOf(bytes))
        return failure("%1: model %2 is damaged. Retrain it", path(), number);
    return bytes;
}

Result<ModelVersion> Project::add(ModelVersion version, const StoredModel& model, const Job& job)
{
    std::map<std::string, std::string> digests;
    for (const auto& [name, bytes] : model.parts) {
        UPROAR_TRY(digest, writePart(*m_database, bytes, job));
        digests[name] = digest;
    }
    std::vector<char> bytes((model.parameters.size() * sizeof(float)) + 1); // a null pointer would be bound as NULL
    if (!model.parameters.empty())
        qToLittleEndian<float>(model.parameters.data(), std::ssize(model.parameters), bytes.data());
    if (version.id.empty())
        version.id = newId();
    if (job.isCancelled())
        return cancelled();
    UPROAR_CHECK(m_database->write([&] {
        SQLite::Statement row = m_database->query(
            "INSERT INTO models (id, segments, labels, held_out_loss, settings, snapshot, record, parameters) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING number, created",
            version.id, version.segments, version.labels, version.heldOutLoss, model.settings, version.snapshot,
            version.record);
        row.bind(8, bytes.data(), static_cast<int>(bytes.size()) - 1);
        row.executeStep();
        version.number = row.getColumn(0);
        version.created = row.getColumn(1).getString();
        for (const std::string& recording : version.recordings)
            m_database->run("INSERT OR IGNORE INTO model_recordings SELECT ?, id FROM recordings WHERE id = ?",
                            version.id, recording);
        for (const auto& [name, digest] : digests)
            m_database->run("INSERT INTO model_parts VALUES (?, ?, ?)", version.id, name, digest);
        if (version.isActive)
            setActive(*m_database, version.id);
    }));
    return version;
}

Result<> Project::activate(int number)
{
    UPROAR_TRY(versions, models());
    const auto found = std::ranges::find(versions, number, &ModelVersion::number);
    if (found == versions.end() && number != 0)
        return failure("%1 has no model %2", path(), number);
    return m_database->write([&] { setActive(*m_database, number == 0 ? "" : found->id); });
}

Result<std::optional<int>> Project::previousModel() const
{
    return m_database->attempt([&]() -> std::optional<int> {
        SQLite::Statement row = m_database->query("SELECT coalesce(number, 0) FROM former_models LEFT JOIN models "
                                                  "ON model = id ORDER BY position DESC LIMIT 1");
        if (row.executeStep())
            return row.getColumn(0).getInt();
        return activeId(*m_database).empty() ? std::nullopt : std::optional(0);
    });
}

Result<> Project::rollBack()
{
    UPROAR_TRY(previous, previousModel());
    if (!previous)
        return failure("%1 has no earlier model to go back to", path());
    return m_database->write([&] {
        m_database->run(
            "REPLACE INTO settings SELECT 'active model', coalesce(max(id), '') FROM models WHERE number = ?",
            *previous);
        m_database->run("DELETE FROM former_models WHERE position = (SELECT max(position) FROM former_models)");
    });
}

} // namespace uproar
