#include "workflow/language.h"

#include "base/message.h"

#include <QLocale>
#include <QSettings>
#include <QTranslator>

#include <atomic>

using namespace Qt::StringLiterals;

/// Outside every namespace, as Qt requires.
static void loadTranslations()
{
    Q_INIT_RESOURCE(translations);
}

namespace uproar {
namespace {

std::atomic spoken = Language::english;

struct ChineseCatalogue : QTranslator {
    ChineseCatalogue()
    {
        loadTranslations();
        if (!load(u":/translations/zh_CN.qm"_s))
            qFatal("The translations are not linked into the program");
    }
};

} // namespace

Language preferredLanguage()
{
    for (const QString& tag : QSettings().value("language").toStringList() + QLocale::system().uiLanguages()) {
        const QLocale::Language language = QLocale(tag).language();
        if (language == QLocale::Chinese || language == QLocale::English)
            return language == QLocale::Chinese ? Language::chinese : Language::english;
    }
    return Language::english;
}

void preferLanguage(Language language)
{
    QSettings().setValue("language", QString::fromUtf8(languageTags[std::to_underlying(language)]));
}

void speak(Language language)
{
    spoken = language;
    setTranslation([](const std::string& pattern) {
        const QString translation = translationOf(pattern.c_str());
        return translation.isEmpty() ? pattern : translation.toStdString();
    });
}

Language spokenLanguage()
{
    return spoken;
}

QString translationOf(const char* english)
{
    if (spoken == Language::english)
        return {};
    static const ChineseCatalogue catalogue;
    return catalogue.translate("", english);
}

} // namespace uproar
