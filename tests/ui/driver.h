#pragma once

#include "tests/support/support.h"
#include "ui/player/video_view.h"
#include "ui/shell/main_window.h"
#include "ui/shell/notices.h"
#include "ui/shell/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>

#include <source_location>

namespace uproar {

/// Keeps settings and the default project inside `scratch`.
inline void isolateUser(const Scratch& scratch)
{
    qputenv("XDG_DATA_HOME", scratch.path("data").c_str());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, QString::fromStdString(scratch.path("settings")));
    QCoreApplication::setOrganizationName(u"uproar"_s);
    applyTheme();
}

/// The real window, worked by keys.
class Driver {
public:
    explicit Driver(const std::vector<std::string>& paths, const QString& assessor = {})
        : window(assessor)
    {
        window.show();
        window.activateWindow();
        waitFor([this] { return window.isActiveWindow(); });
        QStringList names;
        for (const std::string& path : paths)
            names << QString::fromStdString(path);
        window.opener().open(names);
        settle();
    }

    static void waitFor(const std::function<bool()>& condition,
                        std::source_location where = std::source_location::current())
    {
        if (!QTest::qWaitFor(condition, 120s))
            qFatal("Gave up waiting at %s:%u", where.file_name(), where.line());
    }

    /// Until files are loaded and the picture matches the time.
    void settle()
    {
        waitFor([this] {
            return !session().adding().isRunning() && !session().loading().isRunning()
                && (session().recording().id.empty() || !player().isBusy());
        });
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}, int times = 1)
    {
        for (int count = 0; count < times; ++count)
            QTest::keyClick(window.windowHandle(), key, modifiers);
        settle();
    }

    void press(std::initializer_list<Qt::Key> keys)
    {
        for (const Qt::Key key : keys)
            press(key);
    }

    void seek(MediaTime time)
    {
        player().seek(time);
        settle();
    }

    /// The one in front, once there is one.
    static QDialog& dialog()
    {
        waitFor([] { return QApplication::activeModalWidget() != nullptr; });
        return *qobject_cast<QDialog*>(QApplication::activeModalWidget());
    }

    /// The dialog's fields with this accessible name.
    template <class Field>
    static QList<Field*> fields(const QString& name)
    {
        QList<Field*> found = dialog().findChildren<Field*>();
        found.removeIf([&](const Field* field) { return field->accessibleName() != name; });
        return found;
    }

    /// Presses Enter in the dialog.
    void confirm()
    {
        QTest::keyClick(&dialog(), Qt::Key_Return);
        returnToWindow();
    }

    void answer(QMessageBox::ButtonRole role)
    {
        auto& question = dynamic_cast<QMessageBox&>(dialog());
        for (QAbstractButton* button : question.buttons()) {
            if (question.buttonRole(button) == role)
                QTest::keyClick(button, Qt::Key_Space);
        }
        returnToWindow();
    }

    /// With no window manager, nothing else gives the keyboard back.
    void returnToWindow()
    {
        settle();
        if (QApplication::activeModalWidget() != nullptr)
            return;
        window.activateWindow();
        waitFor([this] { return window.isActiveWindow(); });
    }

    template <class... Paths>
    void drop(const Paths&... paths)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QString::fromStdString(paths))...});
        QDragEnterEvent enter({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window, &enter);
        QCoreApplication::sendEvent(&window, &release);
        settle();
    }

    void waitForAnalysis()
    {
        waitFor([this] {
            return !session().training().isRunning() && !session().evaluating().isRunning()
                && !session().analysing().isRunning();
        });
    }

    /// From Review mode to Label mode, with the detector still in view.
    void labelAssisted()
    {
        waitFor([this] { return !session().analysis()->reIA.empty(); });
        press(Qt::Key_2, Qt::ControlModifier);
        press(Qt::Key_D, Qt::ControlModifier);
    }

    /// The number that a numbered clip shows on screen.
    int frameOnScreen()
    {
        const QImage screen = part<VideoView>().grab().toImage();
        const int width = player().picture().width();
        return frameNumber([&](double share) {
            return qGray(
                screen.pixel((screen.width() / 2) + static_cast<int>((share - 0.5) * width), screen.height() / 2));
        });
    }

    template <class Part>
    Part& part()
    {
        return *window.findChild<Part*>();
    }

    Session& session() { return window.session(); }
    Player& player() { return window.player(); }
    QString notices() { return part<Notices>().texts().join(u'\n'); }

    MainWindow window;
};

} // namespace uproar
