#pragma once

#include <QString>

#include <array>
#include <string_view>

namespace uproar {

enum class Language { english, chinese };
constexpr std::array<std::string_view, 2> languageTags{"en", "zh-Hans"};

/// The one that the user has chosen in the window, or else the first of the system's that Uproar speaks.
[[nodiscard]] Language preferredLanguage();
void preferLanguage(Language language);

/// For the whole process, from now on. Until then it is English.
void speak(Language language);
[[nodiscard]] Language spokenLanguage();

/// Empty if the text is to stay as it is.
[[nodiscard]] QString translationOf(const char* english);

} // namespace uproar
