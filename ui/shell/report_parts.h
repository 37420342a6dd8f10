#pragma once

#include <QWidget>

class QTableWidget;

namespace uproar {

/// A framed column under a heading. `stretched`, or else empty space at the bottom, takes the room that is left.
[[nodiscard]] QWidget* cardOf(const QString& heading, std::initializer_list<QWidget*> parts,
                              const QWidget* stretched = nullptr);

/// At equal widths.
[[nodiscard]] QWidget* sideBySide(const QList<QWidget*>& cards);

/// Read-only, and as high as its first twelve rows.
[[nodiscard]] QTableWidget* tableOf(const QString& name, const QStringList& rows, const QStringList& columns);

} // namespace uproar
