#pragma once

#include <QWidget>

namespace uproar {

/// Inline messages, newest last. Problems stay until they are dismissed; news goes by itself.
class Notices : public QWidget {
    Q_OBJECT
public:
    Notices();

    void showProblem(const QString& text);
    void showNews(const QString& text);
    /// News that replaces the last of its kind, for a key that is pressed again and again.
    void showState(const QString& text);
    void dismissAll();
    [[nodiscard]] QStringList texts() const;

private:
    QWidget* add(const QString& text, bool isProblem);

    QString m_state;
};

} // namespace uproar
