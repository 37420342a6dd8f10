#include "ui/shell/window_language.h"

#include "workflow/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>

using namespace Qt::StringLiterals;

namespace uproar {

WindowLanguage::WindowLanguage()
{
    const bool isChinese = spokenLanguage() == Language::chinese;
    const QLocale system = QLocale::system();
    if (isChinese == (system.language() == QLocale::Chinese))
        QLocale::setDefault(system);
    else
        QLocale::setDefault(QLocale(isChinese ? QLocale::Chinese : QLocale::English));
    if (isChinese && !load(u"qtbase_zh_CN"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        qWarning("Qt's own translations are missing");
    QCoreApplication::installTranslator(this);
}

QString WindowLanguage::translate(const char* context, const char* english, const char* disambiguation, int count) const
{
    const QString qts = QTranslator::translate(context, english, disambiguation, count);
    return qts.isEmpty() ? translationOf(english) : qts;
}

} // namespace uproar
