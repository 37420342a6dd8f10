#include "ui/search/search_box.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QLineEdit>

namespace uproar {

SearchBox::SearchBox(Session& session, Search& search, Player& player, Commands& commands)
    : m_session(session)
    , m_search(search)
    , m_player(player)
    , m_field(new QLineEdit)
    , m_tally(hintLabel({}))
{
    m_field->setAccessibleName(tr("Search the chat"));
    m_field->setPlaceholderText(tr("Search the chat (Ctrl+F)"));
    m_field->setToolTip(tr("Any part of a comment. “a|b” finds either."));
    m_field->setClearButtonEnabled(true);
    m_field->setFocusPolicy(Qt::ClickFocus);
    m_field->setMaxLength(200);
    m_tally->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_field);
    column->addWidget(m_tally);

    commands.add(Commands::library, tr("Search the chat"), {Qt::CTRL | Qt::Key_F}, [this] {
        m_field->setFocus();
        m_field->selectAll();
    });
    commands.add(Commands::library, tr("Next mention"), {Qt::Key_F3}, [this] { jump(1); });
    commands.add(Commands::library, tr("Previous mention"), {Qt::SHIFT | Qt::Key_F3}, [this] { jump(-1); });
    commands.add(Commands::library, tr("Follow the term, or stop"),
                 {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}, [this] { toggleFollowing(); });
    connect(m_field, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_search.setTerm(text.toStdString()); });
    connect(m_field, &QLineEdit::returnPressed, this, [this] {
        Q_EMIT finished();
        jump(1);
    });
    connect(&session, &Session::projectClosing, this, &SearchBox::clear);
    connect(&search, &Search::counted, this, &SearchBox::showTally);
    connect(&search, &Search::found, this, [this] {
        showTally();
        if (std::exchange(m_awaitsMentions, false) && m_search.here() != nullptr)
            jump(1);
    });
}

void SearchBox::clear()
{
    if (m_field->hasFocus())
        Q_EMIT finished();
    m_field->clear();
}

void SearchBox::jump(int direction)
{
    const Mentions* mentions = m_search.here();
    m_awaitsMentions = mentions == nullptr && !m_search.term().empty();
    if (mentions == nullptr || mentions->comments.empty())
        return;
    std::vector<MediaTime> times;
    times.reserve(mentions->comments.size());
    for (const int comment : mentions->comments)
        times.push_back(m_session.chat()->comments[comment].time);
    const std::optional<int> next = neighbourOf(m_player, times, direction);
    m_player.seek(next ? times[*next] : direction > 0 ? times.front() : times.back());
}

void SearchBox::toggleFollowing()
{
    if (m_search.term().empty())
        return;
    std::vector<std::string> terms = m_search.followed();
    const bool wasFollowed
        = std::erase_if(terms,
                        [this](const std::string& term) { return foldedName(term) == foldedName(m_search.term()); })
        > 0;
    if (!wasFollowed)
        terms.push_back(m_search.term());
    if (m_session.succeeded(m_search.setFollowed(terms)))
        Q_EMIT said((wasFollowed ? tr("“%1” is no longer followed.")
                                 : tr("“%1” now has a lane in every recording, and in reports."))
                        .arg(qText(m_search.term())));
    Q_EMIT finished();
}

void SearchBox::showTally()
{
    QStringList parts;
    if (const Mentions* mentions = m_search.here())
        parts << tr("%L1 here").arg(mentions->comments.size());
    else if (m_session.recording().isLive())
        parts << tr("A live stream is searched once it has ended");
    if (const auto counts = m_search.counts() | std::views::values; counts.size() > 1)
        parts << tr("%L1 in all %L2 recordings")
                     .arg(std::ranges::fold_left(counts, qint64{}, std::plus()))
                     .arg(counts.size());
    m_tally->setText((parts << tr("Ctrl+Enter follows")).join(u" · "));
    m_tally->setHidden(m_search.term().empty());
}

} // namespace uproar
