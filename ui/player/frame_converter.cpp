#include "ui/player/frame_converter.h"

#include <QTransform>

namespace uproar {
namespace {

std::optional<YuvPicture::Layout> layoutOf(QVideoFrameFormat::PixelFormat format)
{
    switch (format) {
    case QVideoFrameFormat::Format_YUV420P:
        return YuvPicture::Layout::planar420;
    case QVideoFrameFormat::Format_YUV420P10:
        return YuvPicture::Layout::planar420TenBit;
    case QVideoFrameFormat::Format_NV12:
        return YuvPicture::Layout::nv12;
    case QVideoFrameFormat::Format_P010:
        return YuvPicture::Layout::p010;
    default:
        return std::nullopt;
    }
}

YuvPicture::Colours coloursOf(const QVideoFrameFormat& format)
{
    if (format.colorSpace() == QVideoFrameFormat::ColorSpace_BT2020)
        return YuvPicture::Colours::bt2020;
    const bool isUnstatedAndSmall
        = format.colorSpace() == QVideoFrameFormat::ColorSpace_Undefined && format.frameHeight() <= 576;
    return format.colorSpace() == QVideoFrameFormat::ColorSpace_BT601 || isUnstatedAndSmall
        ? YuvPicture::Colours::bt601
        : YuvPicture::Colours::bt709;
}

} // namespace

FrameConverter::FrameConverter()
    : m_thread([this](const std::stop_token& stop) { run(stop); })
{
}

void FrameConverter::submit(const QVideoFrame& frame)
{
    const std::scoped_lock lock(m_mutex);
    if (m_holdAt && frame.isValid()) {
        const bool isEarly = MediaTime(frame.endTime()) <= *m_holdAt;
        m_hasRunUp = m_hasRunUp || isEarly;
        if (isEarly || !m_hasRunUp)
            return;
        m_holdAt = MediaTime::max();
    }
    m_frame = frame;
    m_isDue = frame.isValid();
    m_wake.notify_one();
}

void FrameConverter::setBounds(QSize bounds)
{
    const std::scoped_lock lock(m_mutex);
    m_bounds = bounds;
    m_isDue = m_frame.isValid();
    m_wake.notify_one();
}

void FrameConverter::holdAt(std::optional<MediaTime> time)
{
    const std::scoped_lock lock(m_mutex);
    m_holdAt = time;
    m_hasRunUp = false;
}

void FrameConverter::run(const std::stop_token& stop)
{
    std::unique_lock lock(m_mutex);
    while (m_wake.wait(lock, stop, [this] { return std::exchange(m_isDue, false); })) {
        const QVideoFrame frame = m_frame;
        const QSize bounds = m_bounds;
        lock.unlock();
        Q_EMIT converted(convert(frame, bounds), {MediaTime(frame.startTime()), MediaTime(frame.endTime())});
        lock.lock();
    }
}

QImage FrameConverter::convert(QVideoFrame frame, QSize bounds)
{
    const QVideoFrameFormat format = frame.surfaceFormat();
    const std::optional<YuvPicture::Layout> layout = layoutOf(frame.pixelFormat());
    if (!layout || !frame.map(QVideoFrame::ReadOnly))
        return frame.toImage().scaled(bounds, Qt::KeepAspectRatio, Qt::SmoothTransformation);

    YuvPicture from{*layout, coloursOf(format), format.colorRange() == QVideoFrameFormat::ColorRange_Full,
                    frame.width(), frame.height()};
    for (int plane = 0; plane < frame.planeCount(); ++plane) {
        from.planes[plane] = std::as_const(frame).bits(plane);
        from.strides[plane] = frame.bytesPerLine(plane);
    }
    const int degrees = static_cast<int>(format.rotation());
    QSize size = frame.size().scaled(degrees % 180 == 0 ? bounds : bounds.transposed(), Qt::KeepAspectRatio);
    // swscale's fast code wants even sizes, and may write whole vectors past the end of a row.
    size = QSize(size.width() & ~1, size.height() & ~1).expandedTo({16, 16});
    const int stride = ((size.width() * 4) + 127) & ~63;
    auto* pixels = new uchar[static_cast<std::size_t>(stride) * size.height()];
    QImage image(
        pixels, size.width(), size.height(), stride, QImage::Format_RGB32,
        [](void* memory) { delete[] static_cast<uchar*>(memory); }, pixels);
    if (!m_scaler.scale(from, {pixels, size.width(), size.height(), stride}))
        image.fill(Qt::black);
    frame.unmap();
    if (degrees != 0)
        image = image.transformed(QTransform().rotate(degrees));
    return format.isMirrored() ? image.flipped(Qt::Horizontal) : image;
}

} // namespace uproar
