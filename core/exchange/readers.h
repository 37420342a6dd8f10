#pragma once

// Private to this module.

#include "exchange/label_file.h"
#include "table/text_file.h"
#include "table/time_text.h"

#include <functional>

namespace uproar {

constexpr std::size_t mostMarks = 1'000'000;

[[nodiscard]] bool looksLikeLabelTable(std::string_view opening);
[[nodiscard]] bool looksLikeBoris(std::string_view opening);

[[nodiscard]] Result<LabelFile> readLabelTable(TextFile& file);
[[nodiscard]] Result<LabelFile> readBoris(TextFile& file);
[[nodiscard]] Result<LabelFile> readElan(TextFile& file);
[[nodiscard]] Result<LabelFile> readLabelStudio(TextFile& file, std::optional<double> frameRate);

/// A mark from each row. An error gets the file and the line put before it.
[[nodiscard]] Result<LabelFile> readRows(const std::string& path, Table table,
                                         const std::function<Result<Mark>(const Table&)>& markIn);
[[nodiscard]] std::optional<MarkKind> kindNamed(std::string_view text);
[[nodiscard]] bool meansNo(std::string_view text);

/// The last part of a path from any system.
[[nodiscard]] std::string fileNameIn(std::string_view path);

/// For formats that round: the result still has a length.
[[nodiscard]] TimeSpan inMilliseconds(TimeSpan span);
[[nodiscard]] std::string secondsText(MediaTime time);

} // namespace uproar
