#pragma once

#include "tests/support/support.h"
#include "workflow/add.h"
#include "workflow/synthetic_chat.h"

namespace uproar {

/// A project at `path` with these files.
inline Project projectWith(const std::string& path, const std::vector<std::string>& files)
{
    must(addRecordings(path, pairByName(files), {}));
    return must(Project::open(path));
}

/// Synthetic, and with one eruption if it lasts long enough.
inline std::string chatFile(const Scratch& scratch, const std::string& name, MediaTime length = 600s, unsigned seed = 1)
{
    must(writeBilibiliXml(scratch.path(name), syntheticChat({length, 2, {{300s, Mood::laughter, 6}}, seed})));
    return scratch.path(name);
}

/// Adds synthetic chats of 20 minutes, "taught1" and so on, in which Ann has labelled every burst of laughter and none
/// of the larger bursts of surprise. So only what the labels teach can rank them right.
inline Project addTaughtRecordings(const Scratch& scratch, const std::string& path, unsigned first, unsigned last,
                                   bool blind = true, MediaTime lead = 0s)
{
    for (unsigned seed = first; seed <= last; ++seed) {
        ChatRecipe recipe{1200s, 1, {}, seed};
        for (unsigned cue = 0; cue < 10; ++cue) {
            const bool isLaughter = (cue + seed) % 2 == 0;
            recipe.cues.push_back({std::chrono::seconds(70 + (110 * cue) + (seed * cue * 7 % 20)),
                                   isLaughter ? Mood::laughter : Mood::surprise, isLaughter ? 4.0 : 6.0});
        }
        const std::string chat = scratch.path("taught" + std::to_string(seed) + ".xml");
        must(writeBilibiliXml(chat, syntheticChat(recipe)));
        const Recording recording = must(addRecordings(path, pairByName({chat}), {})).recordings.at(0);
        std::vector<Mark> marks{
            {newId(), recording.id, "Ann", MarkKind::watched, recording.watchable(), {}, {}, blind}};
        for (const Cue& cue : recipe.cues) {
            if (cue.mood == Mood::laughter)
                marks.push_back({newId(),
                                 recording.id,
                                 "Ann",
                                 MarkKind::anomaly,
                                 {cue.time - lead, cue.time - lead + 10s},
                                 {},
                                 {},
                                 blind});
        }
        must(must(Project::open(path)).edit(marks));
    }
    return must(Project::open(path));
}

/// On the project's first recording.
inline Mark addMark(Project& project, const std::string& assessor, TimeSpan span, MarkKind kind = MarkKind::anomaly)
{
    const Mark mark{newId(), must(project.recordings()).at(0).id, assessor, kind, span};
    must(project.edit({{mark}}));
    return mark;
}

/// Through a connection of its own, so only what has been committed.
inline std::vector<Mark> storedIn(const std::string& path, MarkKind kind = MarkKind::anomaly)
{
    std::vector<Mark> marks = must(must(Project::openToRead(path)).marks());
    std::erase_if(marks, [kind](const Mark& mark) { return mark.kind != kind; });
    return marks;
}

inline void copyOver(const std::string& from, const std::string& to)
{
    std::filesystem::copy_file(from, to, std::filesystem::copy_options::overwrite_existing);
}

} // namespace uproar
