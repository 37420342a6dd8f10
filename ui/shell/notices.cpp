#include "ui/shell/notices.h"

#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"

#include <QAction>
#include <QPlainTextEdit>
#include <QTimer>

using namespace std::chrono_literals;

namespace uproar {
namespace {

QList<QWidget*> noticesIn(const QWidget* stack)
{
    return stack->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
}

void dismiss(QWidget* notice)
{
    notice->setParent(nullptr);
    notice->deleteLater();
}

} // namespace

Notices::Notices()
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(1);
}

void Notices::showProblem(const QString& text)
{
    add(text, true);
}

void Notices::showNews(const QString& text)
{
    QWidget* notice = add(text, false);
    QTimer::singleShot(10s, notice, [notice] { dismiss(notice); });
}

void Notices::showState(const QString& text)
{
    if (const qsizetype last = texts().indexOf(std::exchange(m_state, text)); last >= 0)
        dismiss(noticesIn(this).at(last));
    showNews(text);
}

void Notices::dismissAll()
{
    std::ranges::for_each(noticesIn(this), dismiss);
}

QStringList Notices::texts() const
{
    QStringList texts;
    for (const QWidget* notice : noticesIn(this))
        texts << notice->accessibleName();
    return texts;
}

QWidget* Notices::add(const QString& text, bool isProblem)
{
    constexpr int most = 3;
    if (const qsizetype same = texts().indexOf(text); same >= 0 || texts().size() == most)
        dismiss(noticesIn(this).at(std::max<qsizetype>(same, 0)));

    auto* notice = new QWidget;
    setStyleName(notice, "notice");
    notice->setProperty("problem", isProblem);
    notice->setAccessibleName(text);
    const QStringList lines = text.split(u'\n');
    QLabel* label = wrappedLabel(
        lines.size() > 2 ? tr("%1 (and %2 more)").arg(lines.front(), QString::number(lines.size() - 1)) : text);
    auto* close = new QAction(iconOf(Glyph::close), tr("Dismiss"), notice);
    connect(close, &QAction::triggered, notice, [notice] { dismiss(notice); });
    auto* row = new QHBoxLayout(notice);
    row->setContentsMargins(16, 2, 8, 2);
    row->addWidget(label, 1);
    if (lines.size() > 2) {
        auto* all = new QAction(tr("Show all"), notice);
        connect(all, &QAction::triggered, this, [this, text] {
            auto* list = new QPlainTextEdit(text, this->window());
            list->setWindowFlag(Qt::Dialog);
            list->setAttribute(Qt::WA_DeleteOnClose);
            list->setWindowTitle(tr("Problems"));
            list->setReadOnly(true);
            list->resize(760, 360);
            list->show();
        });
        row->addWidget(buttonFor(all));
    }
    row->addWidget(buttonFor(close));
    layout()->addWidget(notice);
    return notice;
}

} // namespace uproar
