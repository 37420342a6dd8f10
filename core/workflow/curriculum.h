#pragma once

#include "learn/lesson.h"
#include "workflow/backbone.h"
#include "workflow/label_choice.h"
#include "workflow/provenance.h"
#include "workflow/workspace.h"

namespace uproar {

struct StreamFeatures;

/// A project's recordings and labels, as training and evaluation see them.
struct Curriculum {
    /// How the recordings are to be heard and seen.
    struct Senses {
        const WordTable* words = nullptr;
        Backbone backbone;
        bool flips = false; // whether the mirror images are needed too
    };

    struct Entry {
        Recording recording;
        bool isPinned = false;
        int labels = 0; // of single assessors
        Lesson lesson; // it has no stream until it is loaded

        [[nodiscard]] bool judges() const { return std::ranges::any_of(lesson.truth, isKnown); }
    };

    [[nodiscard]] static Result<Curriculum> read(const Project& project, const std::string& snapshot);

    /// Drops some of the entries for which `holds` does, evenly, until about `most` of them is left.
    void thin(const std::function<bool(const Entry&)>& holds, MediaTime most);
    /// That for the unlabelled ones, down to several times what the network can take in.
    void thinUnlabelled();
    /// Warns that a pinned recording does not serve as a test.
    void passOverPinned(const Entry& entry, int activeModel);
    /// Gives every entry its stream. A video that cannot be read is a warning, since its chat still counts,
    /// but missing weights are a failure.
    [[nodiscard]] Result<> load(const Workspace& workspace, const Senses& senses, const Job& job);
    /// Fails if a stream has found its features gone from the cache.
    [[nodiscard]] Result<> checkIntact() const;

    [[nodiscard]] std::vector<Lesson> lessonsWhere(const std::function<bool(const Entry&)>& holds) const;
    [[nodiscard]] const Recording& recordingOf(const Lesson& lesson) const;
    /// What `version`, or the label-free detector, makes of the lessons, whether or not it has learned from them.
    [[nodiscard]] Result<Detections> detect(const std::optional<ModelVersion>& version, std::span<const Lesson> lessons,
                                            const Workspace& workspace, const Job& job) const;

    std::vector<Entry> entries;
    std::string snapshot; // its name
    std::map<std::string, Curve> heat; // comments a second, of the loaded recordings that judge
    std::vector<Message> warnings;
    std::vector<std::shared_ptr<const StreamFeatures>> streams;
};

/// The table in `file`; none for "built-in"; and that of `active` if it is empty.
[[nodiscard]] Result<std::shared_ptr<const WordTable>> chooseWords(const std::string& file,
                                                                   const std::optional<Model>& active, const Job& job);

} // namespace uproar
