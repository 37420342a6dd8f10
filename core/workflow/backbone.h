#pragma once

#include "base/job.h"
#include "store/project.h"

#include <array>

namespace uproar {

/// What turns a segment's pictures into its action features.
struct Backbone {
    enum class Kind { motion, x3d, i3d };
    static constexpr std::array<std::string_view, 3> kindNames{"motion", "x3d", "i3d"};
    static constexpr std::array<std::string_view, 3> kindTitles{translatable("Motion"), "X3D-S", "I3D"};

    /// Its `file` is where this machine would keep the weights. Empty for features that this program cannot compute.
    [[nodiscard]] static std::optional<Backbone> withId(std::string_view id);
    /// What models, projects and the cache know it by.
    [[nodiscard]] std::string id() const;
    /// translatable("Motion"), or "X3D-S 3fa2b1c0".
    [[nodiscard]] Message title() const;
    /// Fails, saying how to get them, if it needs weights that this machine lacks.
    [[nodiscard]] Result<> checkAtHand() const;

    Kind kind = Kind::motion;
    std::string hash; // BLAKE2b-256 of the values that the network reads, so the same in any file format
    std::string file;
};

/// Where the weights are kept, for all of a user's projects.
[[nodiscard]] std::string backboneFolder();

/// `motion`, and then those in that folder, newest first.
[[nodiscard]] std::vector<Backbone> installedBackbones();
[[nodiscard]] Result<Backbone> newestBackbone(Backbone::Kind kind);

/// Copies a checkpoint into that folder, with the class names that lie beside it.
[[nodiscard]] Result<Backbone> installBackbone(const std::string& path, const Job& job);

/// Fetches the makers' checkpoint and class names, from UPROAR_MIRROR if that is set. It goes on from where an earlier
/// call stopped, and installs nothing that does not load.
[[nodiscard]] Result<Backbone> downloadBackbone(Backbone::Kind kind, const Job& job);
/// How many bytes of such a download are waiting.
[[nodiscard]] std::int64_t downloadedBytes(Backbone::Kind kind);

/// The one that the project retrains with, and scores with while no model is active. A model keeps its own.
[[nodiscard]] Result<Backbone> backboneOf(const Project& project);
[[nodiscard]] Result<> setBackbone(Project& project, const Backbone& backbone);
/// `installedBackbones`, after any that the project or its active model needs and this machine lacks.
[[nodiscard]] std::vector<Backbone> backbonesFor(const Project& project);
/// What the user must know: that weights or class names are missing, or that the active model has another backbone.
[[nodiscard]] std::vector<Message> backboneCaveats(const Project& project);

/// Changes none if one of them has no video.
[[nodiscard]] Result<> setRegion(Project& project, std::span<const Recording> recordings, Region region);

} // namespace uproar
