#pragma once

#include "base/job.h"

#include <QUrl>

namespace uproar {

/// Completes the file at `partial`. What it holds is kept if the server can go on from there and still has the same
/// file, and stays there after a failure or a cancel.
[[nodiscard]] Result<> download(const QUrl& address, const QString& partial, qint64 mostBytes, const Job& job);

/// Removes such a file, and what was noted about it.
void discardDownload(const QString& partial);

} // namespace uproar
