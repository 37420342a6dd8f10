#include "workflow/pictures.h"

#include "workflow/sources.h"

#include <QBuffer>
#include <QDataStream>

namespace uproar {

using namespace std::chrono_literals;

QByteArray encodedAs(const char* format, const QImage& image, int quality)
{
    QBuffer bytes;
    image.save(&bytes, format, quality);
    return bytes.data();
}

Result<> Pictures::open(const Job& job)
{
    if (!m_stills) {
        UPROAR_TRY(stills, playablePath(m_video, m_cache, job).and_then(Stills::open));
        m_stills = std::move(stills);
    }
    return {};
}

Result<QImage> Pictures::at(MediaTime time, int side, const Job& job)
{
    UPROAR_CHECK(open(job));
    UPROAR_TRY(still, m_stills->at(time, Stills::Aim::exact, side, job));
    return imageOver(still).copy();
}

Result<QByteArray> Pictures::of(const Moment& moment, const Job& job)
{
    const MediaTime time = moment.span.begin + std::min<MediaTime>(moment.span.length() / 2, 5s);
    const std::string key = "still-1|" + m_video.fingerprint + '|' + std::to_string(time.count());
    if (const std::optional<std::string> cached = m_cache.read(key); cached || time >= m_video.end)
        return QByteArray::fromStdString(cached.value_or(""));
    UPROAR_TRY(image, at(time, 560, job));
    QByteArray bytes = encodedAs("JPEG", image, 82);
    std::ignore = m_cache.write(key, QByteArrayView(bytes)); // it is then decoded again
    return bytes;
}

Result<Storyboard> Pictures::storyboard(const Job& job)
{
    constexpr int mostPictures = 720;
    Storyboard board{std::max<MediaTime>(2s, m_video.end / mostPictures)};
    const std::string key = "storyboard-1|" + m_video.fingerprint;
    if (const std::optional<std::string> cached = m_cache.read(key)) {
        QDataStream stored(QByteArray::fromStdString(*cached));
        stored >> board.pictures;
        return board;
    }
    UPROAR_CHECK(open(job));
    for (MediaTime time{}; time < m_video.end; time += board.step) {
        const Result<RgbPicture> still = m_stills->at(std::min(time + (board.step / 2), m_video.end - 1ms),
                                                      Stills::Aim::keyFrame, previewSide, job);
        if (job.isCancelled())
            return cancelled();
        board.pictures << (still ? encodedAs("JPEG", imageOver(*still), 70) : QByteArray());
    }
    QByteArray bytes;
    QDataStream stored(&bytes, QIODevice::WriteOnly);
    stored << board.pictures;
    std::ignore = m_cache.write(key, QByteArrayView(bytes));
    return board;
}

} // namespace uproar
