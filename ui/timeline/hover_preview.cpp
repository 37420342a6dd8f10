#include "ui/timeline/hover_preview.h"

#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "workflow/quotes.h"

#include <QPainter>

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr int previewMargin = 8;
constexpr int previewComments = 4;
constexpr QSize previewRoom{Pictures::previewSide, Pictures::previewSide * 9 / 16};

/// The seconds around `time`, or fewer where the chat races.
TimeSpan heardAround(const Chat& chat, MediaTime time)
{
    constexpr std::size_t most = 300;
    MediaTime reach = 4s;
    while (reach > 10ms && commentsIn(chat.comments, {time - reach, time + reach}).size() > most)
        reach /= 2;
    return {time - reach, time + reach};
}

} // namespace

HoverPreview::HoverPreview(Session& session, QWidget* window)
    : QWidget(window)
    , m_session(session)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setAttribute(Qt::WA_OpaquePaintEvent);
    hide();
    m_rest.setSingleShot(true);
    m_rest.setInterval(60ms);
    connect(&m_rest, &QTimer::timeout, this, &HoverPreview::decode);
    connect(&session, &Session::recordingClosing, this, [this] {
        hide();
        m_drawing.cancel();
        m_decoding.cancel();
        m_video.reset();
        m_storyboard = {};
        m_picture = {};
    });
    connect(&session, &Session::videoPrepared, this, [this](const QString& path) {
        m_video = path.isEmpty() ? nullptr : std::make_shared<Pictures>(m_session.recording().video, m_session.cache());
        if (m_video)
            m_drawing.start(
                [video = m_session.recording().video, cache = m_session.cache()](const Job& job) {
                    return Pictures(video, cache).storyboard(job).value_or(Storyboard());
                },
                [this](Storyboard storyboard) { m_storyboard = std::move(storyboard); });
    });
}

void HoverPreview::showAt(MediaTime time, QPoint anchor, const QString& figures)
{
    if (std::exchange(m_time, time) != time || isHidden()) {
        m_decoding.cancel();
        m_picture = hasPicture() ? m_storyboard.at(time) : QImage();
        m_rest.start();
    }
    m_figures = figures;
    m_comments.clear();
    for (const Quote& quote : quotesIn(*m_session.chat(), heardAround(*m_session.chat(), time), previewComments))
        m_comments << lineOf({&quote, 1});
    const int lines = 1 + (m_session.recording().chat.exists() ? previewComments : 0);
    resize(previewRoom.width() + (2 * previewMargin),
           (hasPicture() ? previewRoom.height() + previewMargin : 0) + (lines * fontMetrics().lineSpacing())
               + (2 * previewMargin));
    move(std::max(0, std::min(anchor.x() - (width() / 2), parentWidget()->width() - width())), anchor.y() - height());
    raise();
    show();
    update();
}

void HoverPreview::decode()
{
    if (isHidden() || !hasPicture())
        return;
    m_decoding.start(
        [video = m_video, time = m_time](const Job& job) { return video->at(time, Pictures::previewSide, job); },
        [this](Result<QImage> frame) {
            m_picture = std::move(frame).value_or(QImage());
            update();
        });
}

void HoverPreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(role::quiet));
    painter.setBrush(palette().base());
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    int top = previewMargin;
    if (hasPicture()) {
        paintFitted(painter, {QPoint(previewMargin, top), previewRoom}, m_picture, palette());
        top += previewRoom.height() + previewMargin;
    }
    top += fontMetrics().ascent();
    painter.drawText(width() - previewMargin - fontMetrics().horizontalAdvance(m_figures), top, m_figures);
    painter.setPen(palette().color(role::score));
    painter.drawText(previewMargin, top, qText(m_time));
    painter.setPen(palette().color(QPalette::Text));
    for (const QString& comment : std::as_const(m_comments)) {
        top += fontMetrics().lineSpacing();
        painter.drawText(previewMargin, top, fontMetrics().elidedText(comment, Qt::ElideMiddle, previewRoom.width()));
    }
}

} // namespace uproar
