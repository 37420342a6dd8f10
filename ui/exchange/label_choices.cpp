#include "ui/exchange/label_choices.h"

#include "ui/shell/text.h"

namespace uproar {

LabelChoices::LabelChoices(Session& session, Rounds rounds)
    : m_session(session)
    , m_rounds(rounds)
{
    setAccessibleName(tr("Labels"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(18);
    connect(&session, &Session::studyChanged, this, &LabelChoices::refresh);
    refresh();
}

void LabelChoices::refresh()
{
    const QVariant chosen = currentData();
    clear();
    addItem(tr("Current labels"), std::to_underlying(LabelChoice::Round::all));
    if (m_rounds == Rounds::offered && !m_session.study().pilot.empty()) {
        addItem(tr("Pilot round"), std::to_underlying(LabelChoice::Round::pilot));
        addItem(tr("Without the pilot"), std::to_underlying(LabelChoice::Round::main));
    }
    for (const Snapshot& snapshot : m_session.snapshots())
        addItem(tr("Snapshot “%1”").arg(qText(snapshot.name)), qText(snapshot.id));
    setCurrentIndex(std::max(0, findData(chosen)));
}

LabelChoice LabelChoices::choice() const
{
    if (currentData().typeId() == QMetaType::QString)
        return {.snapshot = currentData().toString().toStdString()};
    return {.round = static_cast<LabelChoice::Round>(currentData().toInt())};
}

} // namespace uproar
