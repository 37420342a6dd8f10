#include "ui/training/evaluation_view.h"

#include "ui/shell/report_parts.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "ui/training/curve_charts.h"

#include <QHeaderView>
#include <QPainter>
#include <QTableWidget>

namespace uproar {
namespace {

constexpr QSize sampleSize{26, 10};

QIcon sampleOf(const QPen& pen)
{
    QPixmap sample(2 * sampleSize);
    sample.setDevicePixelRatio(2);
    sample.fill(Qt::transparent);
    QPainter painter(&sample);
    painter.setPen(pen);
    painter.drawLine(0, sampleSize.height() / 2, sampleSize.width(), sampleSize.height() / 2);
    return sample;
}

} // namespace

EvaluationView::EvaluationView(const std::optional<Evaluation>& evaluation)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(12);
    if (!evaluation) {
        column->addWidget(
            cardOf(tr("How good is it?"),
                   {wrappedLabel(tr("Evaluate compares the model with the comment count, a control and the paper's "
                                    "detectors, on blind labels that none of them has learned from. It also lists "
                                    "the model's worst mistakes."))}));
        column->addStretch(1);
        return;
    }
    column->addWidget(figuresCard(*evaluation));
    column->addWidget(
        sideBySide({cardOf(tr("ROC"), {new DetectorChart(DetectorChart::Kind::roc, evaluation->detectors)}),
                    cardOf(tr("Precision and recall"),
                           {new DetectorChart(DetectorChart::Kind::precision, evaluation->detectors)})}));
    QStringList sentences;
    for (const Message& sentence : evaluation->method)
        sentences << qText(sentence);
    QList<QWidget*> cards{cardOf(tr("Method"), {hintLabel(sentences.join(u' '))})};
    if (!evaluation->aurocByOmega.empty())
        cards.prepend(cardOf(tr("The CLSTM by omega"), {new OmegaChart(evaluation->aurocByOmega)}));
    column->addWidget(sideBySide(cards));
    column->addStretch(1);
}

QWidget* EvaluationView::figuresCard(const Evaluation& evaluation)
{
    QTableWidget* table
        = tableOf(tr("Detectors"), QStringList(std::ssize(evaluation.detectors)),
                  {QString(), tr("AUROC"), tr("Average precision"), tr("Event recall"), tr("False alarms an hour")});
    table->verticalHeader()->hide();
    table->setIconSize(sampleSize);
    for (int row = 0; const DetectorFigures& figures : evaluation.detectors) {
        table->setItem(
            row, 0,
            new QTableWidgetItem(sampleOf(penOfDetector(static_cast<std::size_t>(row))), qText(message(figures.name))));
        for (int place = 1; const Message& words : {figures.auroc.words(3), figures.averagePrecision.words(3),
                                                    figures.eventRecall.words(2), figures.falseAlarms.words(1)}) {
            auto* cell = new QTableWidgetItem(qText(words));
            cell->setTextAlignment(Qt::AlignCenter);
            cell->setToolTip(cell->text());
            table->setItem(row, place++, cell);
        }
        ++row;
    }
    QFont bold = table->font();
    bold.setWeight(QFont::DemiBold);
    for (int place = 0; place < table->columnCount(); ++place)
        table->item(0, place)->setFont(bold);
    return cardOf(qText(evaluation.extent()), {table});
}

} // namespace uproar
