#include "ui/labelling/codebook_panel.h"

#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "workflow/codebook.h"

#include <QScrollArea>

namespace uproar {

CodebookPanel::CodebookPanel(Session& session)
    : m_session(session)
    , m_area(scrollingArea(tr("Codebook")))
{
    fillPanel(this, plainLabel(tr("What to mark")), {}, m_area);
    connect(&session, &Session::studyChanged, this, &CodebookPanel::refresh);
    refresh();
}

void CodebookPanel::refresh()
{
    auto* page = new QWidget;
    setStyleName(page, "panel");
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(12, 0, 10, 10);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    grid->addWidget(wrappedLabel(qText(ruleOf(m_session.study()))), 0, 0, 1, 2);
    for (const Category& category : m_session.study().categories) {
        grid->setRowMinimumHeight(grid->rowCount(), 8);
        const int row = grid->rowCount();
        QLabel* key = plainLabel(qText(category.key));
        key->setAlignment(Qt::AlignCenter);
        key->setFixedSize(20, 20);
        paintAsChip(key, category.colour);
        grid->addWidget(key, row, 0, 2, 1, Qt::AlignTop);
        grid->addWidget(wrappedLabel(qText(category.name), "strong"), row, 1);
        if (!category.definition.empty())
            grid->addWidget(hintLabel(qText(category.definition)), row + 1, 1);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    m_area->setWidget(page);
}

} // namespace uproar
