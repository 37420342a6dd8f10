#include "ui/training/region_dialog.h"

#include "ui/player/region_outline.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "workflow/backbone.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QMouseEvent>
#include <QPushButton>

namespace uproar {
namespace {

/// The picture, and under it the four edges as numbers, which hold the region.
class RegionEditor : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RegionEditor)
public:
    RegionEditor(QImage picture, Region region)
        : m_picture(std::move(picture))
    {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addSpacing(room.height() + 6);
        column->addStrut(room.width());
        QList<QWidget*> row;
        for (int edge = 0; const QString& name : {tr("Left"), tr("Top"), tr("Right"), tr("Bottom")}) {
            QDoubleSpinBox* box = m_edges[edge++] = numberBox(0, 100, 0, tr(" %"));
            box->setDecimals(1);
            box->setAccessibleName(name);
            connect(box, &QDoubleSpinBox::valueChanged, this, qOverload<>(&QWidget::update));
            row << plainLabel(name) << box;
        }
        QPushButton* whole = pushButton(tr("Whole picture"));
        whole->setAutoDefault(false);
        connect(whole, &QPushButton::clicked, this, [this] { setRegion({}); });
        column->addWidget(rowOf(row << nullptr << whole));
        setRegion(region);
        m_edges.front()->selectAll(); // as Tab does for the others
    }

    [[nodiscard]] Region region() const
    {
        const auto edge = [this](int index) { return qRound(10 * m_edges[index]->value()); };
        return {edge(0), edge(1), edge(2), edge(3)};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(box(), m_picture);
        if (!region().isValid())
            return;
        for (const QRect& outside : QRegion(box()) - placeOf(region(), box()))
            painter.fillRect(outside, QColor(0, 0, 0, 150));
        paintOutline(painter, region(), box(), palette().color(QPalette::Highlight));
    }

    void mousePressEvent(QMouseEvent* event) override { m_corner = shareAt(event->position()); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        const QPoint other = shareAt(event->position());
        const Region drawn{std::min(m_corner.x(), other.x()), std::min(m_corner.y(), other.y()),
                           std::max(m_corner.x(), other.x()), std::max(m_corner.y(), other.y())};
        if (drawn.isValid())
            setRegion(drawn);
    }

private:
    static constexpr QSize room{720, 405};

    [[nodiscard]] QRect box() const
    {
        const QSize size = m_picture.size().scaled(room, Qt::KeepAspectRatio);
        return {{(width() - size.width()) / 2, (room.height() - size.height()) / 2}, size};
    }

    [[nodiscard]] QPoint shareAt(QPointF point) const
    {
        const auto share
            = [](double offset, int size) { return qRound(Region::whole * std::clamp(offset / size, 0.0, 1.0)); };
        return {share(point.x() - box().left(), box().width()), share(point.y() - box().top(), box().height())};
    }

    void setRegion(Region region)
    {
        for (int edge = 0; const int share : {region.left, region.top, region.right, region.bottom})
            m_edges[edge++]->setValue(share / 10.0);
    }

    QImage m_picture;
    std::array<QDoubleSpinBox*, 4> m_edges{};
    QPoint m_corner;
};

} // namespace

void askRegion(QWidget* window, Session& session, const QImage& picture)
{
    const Recording recording = session.recording();
    std::map<std::string, Role> roles = session.project()->roles().value_or(std::map<std::string, Role>());
    const std::string channel = roles[recording.id].channel;
    std::vector<Recording> fellows = session.recordings();
    std::erase_if(fellows, [&](const Recording& other) {
        return !other.video.exists() || foldedName(roles[other.id].channel) != foldedName(channel);
    });

    auto* dialog = new FormDialog(window, RegionEditor::tr("Presenter's region"),
                                  RegionEditor::tr("Drag a box around the presenter. The detector then sees nothing "
                                                   "else of this recording, and watches it again. No label moves."),
                                  RegionEditor::tr("Save"));
    RegionEditor* editor = dialog->addRow({}, new RegionEditor(picture, recording.region));
    editor->setAccessibleName(dialog->windowTitle());
    QCheckBox* shared
        = dialog->addRow({}, new QCheckBox(RegionEditor::tr("For all %1 videos of this channel").arg(fellows.size())));
    dialog->setRowVisible(shared, !channel.empty() && fellows.size() > 1);
    dialog->run([=, &session]() -> Result<> {
        if (!editor->region().isValid())
            return failure("Right must be at least 5% beyond Left, and Bottom beyond Top");
        UPROAR_CHECK(setRegion(*session.project(), shared->isChecked() ? std::span(fellows) : std::span(&recording, 1),
                               editor->region()));
        session.refresh();
        return {};
    });
}

} // namespace uproar
