#pragma once

#include "base/comment.h"

#include <QFontMetricsF>
#include <QImage>

#include <unordered_map>

namespace uproar {

/// Measures and draws comments at one size. Drawing takes about a millisecond, so do it ahead of time and keep the
/// image. For one thread at a time.
class BulletSprites {
public:
    BulletSprites(int lineHeight, double pixelRatio);

    /// Adds up the characters' widths, which is a hundred times faster than shaping the text.
    [[nodiscard]] float widthOf(const Comment& comment);
    /// The outlined comment. It is narrowed if shaping makes it wider than `width`.
    [[nodiscard]] QImage draw(const Comment& comment, double width) const;

private:
    int m_lineHeight;
    double m_pixelRatio;
    QFont m_font;
    QFontMetricsF m_metrics;
    std::unordered_map<char32_t, float> m_advances;
};

} // namespace uproar
