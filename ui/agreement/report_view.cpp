#include "ui/agreement/report_view.h"

#include "ui/agreement/bin_chart.h"
#include "ui/shell/report_parts.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"
#include "workflow/agreement_words.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>

namespace uproar {
namespace {

QTableWidgetItem* cellOf(const QString& text, const Figure& figure = 0.0)
{
    auto* cell = new QTableWidgetItem(text);
    cell->setTextAlignment(Qt::AlignCenter);
    if (!figure)
        cell->setToolTip(plainToolTip(ReportView::tr("Undefined, because %1.").arg(qText(figure.error()))));
    return cell;
}

QString nameOf(const RaterAgreement& rater)
{
    return rater.isModel() ? ReportView::tr("The model") : qText(rater.name);
}

/// Shaded by the value.
QTableWidget* pairTable(const QString& name, const Agreement& agreement,
                        const std::function<Figure(const PairAgreement&)>& figureOf,
                        const std::function<QString(const Figure&)>& textOf)
{
    QStringList names;
    for (const RaterAgreement& rater : agreement.raters)
        names << nameOf(rater);
    QTableWidget* table = tableOf(name, names, names);
    for (const PairAgreement& pair : agreement.pairs) {
        const Figure figure = figureOf(pair);
        QTableWidgetItem* cell = cellOf(textOf(figure), figure);
        const auto strength = static_cast<float>(std::clamp(figure.value_or(0), 0.0, 1.0));
        cell->setBackground(faded(table->palette().color(role::score), 0.45F * strength * strength));
        table->setItem(static_cast<int>(pair.a), static_cast<int>(pair.b), cell);
        table->setItem(static_cast<int>(pair.b), static_cast<int>(pair.a), cell->clone());
    }
    return table;
}

} // namespace

ReportView::ReportView(const AgreementReport& report)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 12, 16, 16);
    column->setSpacing(12);
    for (const Message& warning : report.warnings)
        column->addWidget(wrappedLabel(qText(warning), "problem"));
    if (report.recordings == 0)
        column->addWidget(
            cardOf(tr("No blind labels yet"),
                   {wrappedLabel(tr(
                       "1. Set up the assessors and the codebook.\n2. Assign, and send each person their file and the "
                       "videos.\n3. Merge the files that come back, as often as you like.\n\nOr let people take turns "
                       "in Label mode on this computer, or import their labels from another tool."))}));
    else
        column->addWidget(findingCards(report));
    if (!report.progress.empty())
        column->addWidget(peopleCard(report));
    if (!report.agreement.pairs.empty())
        column->addWidget(pairCards(report));
    if (report.agreement.headline.alpha)
        column->addWidget(
            sideBySide({cardOf(tr("By size of bin"),
                               {new BinChart(report.agreement.bySize), hintLabel(qText(meaningOfBinSizes()))}),
                        methodsCard(report)}));
    column->addStretch(1);
}

QWidget* ReportView::findingCards(const AgreementReport& report)
{
    QList<QWidget*> cards;
    for (const Finding& finding : findingsOf(report)) {
        QLabel* detail = wrappedLabel(qText(finding.detail));
        cards << cardOf(qText(finding.name),
                        {plainLabel(qText(finding.value), "title"), detail, hintLabel(qText(finding.meaning))});
        detail->setHidden(detail->text().isEmpty());
    }
    return sideBySide(cards);
}

QWidget* ReportView::peopleCard(const AgreementReport& report)
{
    const Agreement& agreement = report.agreement;
    std::vector<RaterAgreement> raters;
    raters.reserve(report.progress.size() + 1);
    for (const AssessorProgress& person : report.progress)
        raters.push_back(agreement.rater(person.name));
    if (!agreement.raters.empty() && agreement.raters.back().isModel())
        raters.push_back(agreement.raters.back());
    QStringList names;
    for (const RaterAgreement& rater : raters)
        names << nameOf(rater);

    QTableWidget* table = tableOf(
        tr("Assessors"), names,
        {tr("Progress"), tr("Watched blind"), tr("Labels"), tr("Assisted, left out"), tr("Mean kappa"), tr("Offset")});
    for (int row = 0; row < table->rowCount(); ++row) {
        table->setItem(row, 4, cellOf(qText(figureText(raters[row].meanKappa)), raters[row].meanKappa));
        table->setItem(row, 5, cellOf(qText(offsetText(raters[row].offset)), raters[row].offset));
        if (raters[row].isModel())
            continue;
        const AssessorProgress& person = report.progress[row];
        auto* bar = new QProgressBar;
        bar->setTextVisible(false);
        bar->setValue(percentOf(person.watched, person.assigned));
        table->setCellWidget(row, 0, rowOf({bar}));
        table->setItem(row, 1, cellOf(tr("%1 of %2").arg(qText(person.watched), qText(person.assigned))));
        table->setItem(row, 2, cellOf(tr("%L1").arg(person.labels)));
        table->setItem(row, 3, cellOf(tr("%L1").arg(person.assistedLabels)));
    }
    return cardOf(tr("Assessors"), {table, hintLabel(qText(meaningOfOffsets()) + u' ' + qText(report.model))});
}

QWidget* ReportView::pairCards(const AgreementReport& report)
{
    const QString kappa = tr("Cohen's kappa");
    const QString events = tr("Events matched");
    return sideBySide(
        {cardOf(kappa,
                {pairTable(kappa, report.agreement, &PairAgreement::kappa,
                           [](const Figure& figure) { return qText(figureText(figure)); }),
                 hintLabel(qText(meaningOfPairs()))}),
         cardOf(events,
                {pairTable(
                     events, report.agreement, [](const PairAgreement& pair) { return shareOf(pair.events); },
                     [](const Figure& figure) { return qText(shareText(figure)); }),
                 hintLabel(tr("Of each pair's labels, the share that start within %1 of one of the other's.")
                               .arg(qText(lengthText(report.settings.tolerance))))})});
}

QWidget* ReportView::methodsCard(const AgreementReport& report)
{
    QStringList sentences;
    for (const Message& sentence : methodsOf(report))
        sentences << qText(sentence);
    const QString text = sentences.join(u' ');
    auto* copy = new QPushButton(tr("Copy"));
    connect(copy, &QPushButton::clicked, copy, [text] { QGuiApplication::clipboard()->setText(text); });
    return cardOf(tr("For your methods section"), {wrappedLabel(text), rowOf({copy, nullptr})});
}

} // namespace uproar
