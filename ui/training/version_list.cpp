#include "ui/training/version_list.h"

#include "ui/shell/card_list.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"

#include <QDateTime>
#include <QPushButton>

#include <ranges>

namespace uproar {

VersionList::VersionList(Session& session, ModelCommands& commands)
    : m_session(session)
    , m_list(new CardList(tr("Model versions"), 1))
    , m_details(hintLabel({}))
    , m_use(pushButton(tr("Use")))
    , m_export(pushButton(tr("Export…")))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    m_list->setMinimumHeight(135);
    m_list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    column->addWidget(m_list, 1);
    column->addWidget(m_details);
    column->addWidget(rowOf({m_use, pushButtonFor(commands.rollBack), nullptr, m_export}));
    connect(m_use, &QPushButton::clicked, this, [this, &commands] { commands.use(selectedNumber()); });
    connect(m_export, &QPushButton::clicked, this, [this, &commands] { commands.exportVersion(selectedNumber()); });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &VersionList::showSelected);
    connect(&session, &Session::modelsChanged, this, &VersionList::refresh);
    refresh();
}

int VersionList::selectedNumber() const
{
    const std::vector<ModelVersion>& versions = m_session.models();
    const int row = m_list->currentRow();
    return row >= 0 && row < std::ssize(versions) ? versions[versions.size() - 1 - row].number : 0;
}

void VersionList::refresh()
{
    std::vector<Card> cards;
    for (const ModelVersion& version : std::views::reverse(m_session.models())) {
        const ModelRecord record = ModelRecord::of(version);
        const std::array origins{tr("retrained"), tr("update of %1").arg(record.parent), tr("imported")};
        const QDateTime created = QDateTime::fromString(qText(version.created), Qt::ISODate).toLocalTime();
        cards.push_back({tr("Model %1, %2").arg(version.number).arg(origins[std::to_underlying(record.origin)]),
                         version.isActive ? tr("active") : locale().toString(created, QLocale::ShortFormat),
                         record.trial.recordings > 0 ? tr("Labels: %L1 · average precision %L2, from %L3")
                                                           .arg(version.labels)
                                                           .arg(record.trial.after, 0, 'f', 2)
                                                           .arg(record.trial.before, 0, 'f', 2)
                                                     : tr("Labels: %L1 · not tested").arg(version.labels),
                         version.isActive ? role::label : role::quiet});
    }
    cards.push_back({tr("Without labels"), m_session.activeModel() == 0 ? tr("active") : QString(),
                     tr("Each recording is its own yardstick"), role::label});
    m_list->setCards(cards);
    if (std::exchange(m_count, cards.size()) != cards.size())
        m_list->setCurrentRow(0);
    showSelected();
}

void VersionList::showSelected()
{
    const int number = selectedNumber();
    const auto describe = [this](const QString& text) { // or a short window draws it over the list
        m_details->setText(text);
        m_details->setMinimumHeight(0);
        m_details->setMinimumHeight(m_details->heightForWidth(360));
    };
    m_use->setEnabled(number != m_session.activeModel());
    m_export->setEnabled(number > 0);
    const auto version = std::ranges::find(m_session.models(), number, &ModelVersion::number);
    if (version == m_session.models().end()) {
        describe(tr("Each recording is scored by a model of its own quiet stretches."));
        return;
    }
    const ModelRecord record = ModelRecord::of(*version);
    QStringList sentences;
    if (QString verdict = qText(record.verdict); !verdict.isEmpty())
        sentences << verdict.replace(0, 1, verdict[0].toUpper());
    sentences << qText(record.settings());
    if (!version->snapshot.empty())
        sentences << tr("From the snapshot “%1”").arg(qText(excerpt(version->snapshot)));
    std::ranges::transform(sentences, sentences.begin(), asSentence);
    describe(sentences.join(u' '));
}

} // namespace uproar
