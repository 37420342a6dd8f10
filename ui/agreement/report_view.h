#pragma once

#include "workflow/agreement_report.h"

#include <QWidget>

namespace uproar {

/// One report as cards: the figures, the people, the pairs, the bin sizes and the methods.
class ReportView : public QWidget {
    Q_OBJECT
public:
    explicit ReportView(const AgreementReport& report);

private:
    [[nodiscard]] static QWidget* findingCards(const AgreementReport& report);
    [[nodiscard]] static QWidget* peopleCard(const AgreementReport& report);
    [[nodiscard]] static QWidget* pairCards(const AgreementReport& report);
    [[nodiscard]] static QWidget* methodsCard(const AgreementReport& report);
};

} // namespace uproar
