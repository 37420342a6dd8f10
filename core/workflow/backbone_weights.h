#pragma once

#include "neural/video_net.h"
#include "workflow/backbone.h"

namespace uproar {

/// Not for `motion`.
[[nodiscard]] constexpr Architecture architectureOf(Backbone::Kind kind)
{
    return kind == Backbone::Kind::x3d ? Architecture::x3d : Architecture::i3d;
}

struct LoadedBackbone {
    Backbone backbone;
    VideoNet net;
};

/// Tells the network by the file's keys, unless `kind` says which it must be.
[[nodiscard]] Result<LoadedBackbone> readBackbone(const std::string& path, std::optional<Backbone::Kind> kind,
                                                  const Job& job, const std::string& shownName = {});

/// Fails if its file no longer holds those weights. An installed file is then set aside, so that it counts as missing.
[[nodiscard]] Result<VideoNet> netOf(const Backbone& backbone, const Job& job);

/// Where the class names for these weights would lie.
[[nodiscard]] std::string classNamesBeside(const std::string& weightsFile);

/// Those beside its weights, or else the installed ones. Empty if there are none, or for `motion`.
[[nodiscard]] Result<std::vector<std::string>> classNamesOf(const Backbone& backbone);

} // namespace uproar
