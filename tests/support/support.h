#pragma once

#include "base/message.h"
#include "base/time.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

#define SKIP_WITHOUT_SHARED_DATA()                                                                                     \
    if (!QDir(QStringLiteral(UPROAR_SHARED_DATA)).exists())                                                            \
    QSKIP("../shared/data is missing")

namespace uproar {

/// The value of a result that must have one.
template <class T>
T must(Result<T> result)
{
    if (!result)
        qFatal("%s", result.error().message.text().c_str());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
std::string errorOf(const Result<T>& result)
{
    return result ? "no error" : result.error().message.text();
}

inline QByteArray contentsOf(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// A folder that goes with the test.
class Scratch {
public:
    [[nodiscard]] std::string path(const std::string& name) const { return m_folder.path().toStdString() + '/' + name; }

    std::string write(const std::string& name, QByteArrayView bytes) const
    {
        QFile file(QString::fromStdString(path(name)));
        QDir().mkpath(QFileInfo(file).path());
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes.toByteArray()) != bytes.size())
            qFatal("Could not write a test file");
        return path(name);
    }

    /// Runs the real ffmpeg, with the file as its last argument.
    std::string ffmpeg(const std::string& name, const QString& arguments) const
    {
        QStringList words = QProcess::splitCommand(u"-v error -y "_s + arguments);
        if (QProcess::execute(QStringLiteral(UPROAR_FFMPEG), words << QString::fromStdString(path(name))) != 0)
            qFatal("ffmpeg failed");
        return path(name);
    }

    /// A clip with sound, B-frames and few key frames. Frame n shows n in binary: 12 bars, the lowest bit on the left.
    std::string numberedClip(const std::string& name, int seconds, const QString& rate = u"25"_s,
                             const QString& options = {}) const
    {
        return ffmpeg(name,
                      u"-f lavfi -i \"color=s=12x2:r=%1,geq=lum='16+219*mod(floor(N/pow(2,X)),2)':cb=128:cr=128,"
                      "scale=192:108:flags=neighbor,setsar=1\" -f lavfi -i sine -t %2 -c:v libx264 -preset veryfast "
                      "-g 50 -sc_threshold 0 -c:a aac %3"_s.arg(rate)
                          .arg(seconds)
                          .arg(options));
    }

private:
    QTemporaryDir m_folder;
};

/// Reads a numbered clip's frame. `brightnessAt` takes a share of the width.
template <class Brightness>
int frameNumber(Brightness brightnessAt)
{
    int number = 0;
    for (int bit = 0; bit < 12; ++bit)
        number += brightnessAt((bit + 0.5) / 12) > 128 ? 1 << bit : 0;
    return number;
}

} // namespace uproar
