#pragma once

#include <QTranslator>

namespace uproar {

/// While it lives, `tr` and Qt's own dialogs use the spoken language.
class WindowLanguage final : public QTranslator {
public:
    WindowLanguage();

    [[nodiscard]] bool isEmpty() const override { return false; }
    [[nodiscard]] QString translate(const char* context, const char* english, const char* disambiguation,
                                    int count) const override;
};

} // namespace uproar
