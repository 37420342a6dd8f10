#pragma once

#include "render/bullet_layout.h"
#include "render/bullet_sprites.h"

namespace uproar {

/// Paints comments into the frames of a clip, which all have one size.
class BulletBurner {
public:
    explicit BulletBurner(std::vector<Comment> comments)
        : m_comments(std::move(comments))
    {
    }

    void paint(QImage& frame, MediaTime time);

private:
    std::vector<Comment> m_comments;
    std::optional<BulletSprites> m_sprites;
    BulletLayout m_layout;
    std::unordered_map<int, QImage> m_shown; // by comment
};

} // namespace uproar
