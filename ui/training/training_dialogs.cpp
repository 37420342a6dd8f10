#include "ui/training/training_dialogs.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QHeaderView>
#include <QSpinBox>
#include <QTableWidget>

namespace uproar {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(TrainingDialogs)
};

/// Each item's data are what `TrainingChoices::vectors` takes.
QComboBox* vectorChoices(QWidget* dialog, const QString& chosen)
{
    auto* box = new QComboBox;
    box->addItem(Words::tr("As in the active model"), QString());
    box->addItem(Words::tr("Built in"), qText(builtInVectors));
    box->addItem(Words::tr("From a Word2Vec or fastText file…"));
    const auto choose = [box](const QString& path) {
        if (!path.isEmpty() && box->findData(path) < 0)
            box->insertItem(box->count() - 1, QFileInfo(path).fileName(), path);
        box->setCurrentIndex(path.isEmpty() ? 0 : box->findData(path));
    };
    choose(chosen);
    QObject::connect(box, &QComboBox::activated, dialog, [=](int index) {
        if (index + 1 < box->count())
            return;
        box->setCurrentIndex(0);
        pickFile(dialog, Words::tr("Word vectors"), {}, choose);
    });
    return box;
}

} // namespace

void askTrainingChoices(QWidget* window, const TrainingChoices& choices,
                        const std::function<void(const TrainingChoices&)>& use)
{
    auto* dialog = new FormDialog(
        window, Words::tr("Training options"),
        Words::tr("For Retrain, Update and Evaluate. The loss and the flip concern the picture alone, and "
                  "Update keeps the model's word vectors."),
        Words::tr("OK"));
    QComboBox* loss = dialog->addRow(Words::tr("Loss"), new QComboBox);
    loss->addItems(
        {Words::tr("JS divergence, the paper's best"), Words::tr("KL divergence"), Words::tr("L2 distance")});
    loss->setCurrentIndex(std::to_underlying(choices.recipe.loss));
    QComboBox* vectors = dialog->addRow(Words::tr("Word vectors"), vectorChoices(dialog, qText(choices.vectors)));
    QComboBox* folds = dialog->addRow(Words::tr("Folds"), new QComboBox);
    folds->addItems({Words::tr("By recording"), Words::tr("By channel")});
    folds->setCurrentIndex(int{choices.byChannel});
    QSpinBox* seed = dialog->addRow(Words::tr("Seed"), new QSpinBox);
    seed->setRange(0, 999'999'999);
    seed->setButtonSymbols(QAbstractSpinBox::NoButtons);
    seed->setValue(static_cast<int>(choices.recipe.seed));
    QCheckBox* flip = dialog->addRow({}, new QCheckBox(Words::tr("Also train on mirror images")));
    flip->setChecked(choices.recipe.flips);
    dialog->run([=] {
        use({choices.snapshot,
             {static_cast<ActionLoss>(loss->currentIndex()), flip->isChecked(), static_cast<unsigned>(seed->value())},
             vectors->currentData().toString().toStdString(),
             folds->currentIndex() == 1});
        return Result<>();
    });
}

void askRoles(QWidget* window, Session& session)
{
    Result<std::map<std::string, Role>> before = session.project()->roles();
    if (!session.succeeded(before))
        return;
    auto* dialog
        = new FormDialog(window, Words::tr("Test set and channels"),
                         Words::tr("Tick the recordings to pin. Nothing is trained on them, and they alone judge a new "
                                   "model. Without any, recordings are held out in turn."),
                         Words::tr("Save"));
    const std::vector<Recording> recordings = session.recordings();
    QTableWidget* table = dialog->addRow({}, new QTableWidget(static_cast<int>(recordings.size()), 2));
    table->setAccessibleName(Words::tr("Recordings"));
    table->setHorizontalHeaderLabels({Words::tr("Pinned"), Words::tr("Channel")});
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->setColumnWidth(1, 170);
    table->verticalHeader()->hide();
    table->setTabKeyNavigation(false);
    table->setWordWrap(false);
    table->setMinimumSize(540, 320);
    for (int row = 0; const Recording& recording : recordings) {
        const Role& role = (*before)[recording.id];
        auto* name = new QTableWidgetItem(qText(recording.name));
        name->setFlags(name->flags().setFlag(Qt::ItemIsEditable, false));
        name->setCheckState(role.isPinned ? Qt::Checked : Qt::Unchecked);
        table->setItem(row, 0, name);
        table->setItem(row++, 1, new QTableWidgetItem(qText(role.channel)));
    }
    table->setCurrentCell(0, 0);
    dialog->run([=, &session] {
        std::map<std::string, Role> roles;
        for (int row = 0; row < table->rowCount(); ++row)
            roles[recordings[row].id]
                = {table->item(row, 1)->text().toStdString(), table->item(row, 0)->checkState() == Qt::Checked};
        return saveRoles(*session.project(), roles, *before).transform([&] { session.refresh(); });
    });
}

} // namespace uproar
