#pragma once

#include "ui/shell/dialogs.h"
#include "ui/shell/session.h"

#include <QPointer>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QVBoxLayout;

namespace uproar {

/// The assessors, the rule for what to mark, the codebook and the vote rule.
class SetupDialog : public FormDialog {
    Q_OBJECT
public:
    SetupDialog(Session& session, QWidget* window);

private:
    struct PersonRow {
        std::string id;
        QPointer<QLineEdit> name; // null once the row is removed
        QCheckBox* leftOut;
    };
    struct CategoryRow {
        std::string id;
        QPointer<QLineEdit> name;
        QLineEdit* definition;
        QComboBox* key;
        QPushButton* colour;
    };

    QLineEdit* addPerson(const Assessor& assessor);
    QLineEdit* addCategory(const Category& category);
    [[nodiscard]] Study entered() const;

    Study m_before;
    std::vector<PersonRow> m_people;
    std::vector<CategoryRow> m_categories;
    QVBoxLayout* m_peopleRows;
    QVBoxLayout* m_categoryRows;
    QPlainTextEdit* m_rule;
    QComboBox* m_vote;
    QCheckBox* m_keepsPilot;
};

/// Fills `box` with the vote rules that the study's assessors allow, and selects the study's.
void showVoteRules(QComboBox* box, const Study& study);
[[nodiscard]] VoteRule chosenVoteRule(const QComboBox* box);

} // namespace uproar
