#include "app/syntax.h"

#include "app/commands.h"

#include <CLI/CLI.hpp>

#include <format>

namespace uproar {
namespace {

void declareWindow(CLI::App& app, Arguments& to)
{
    CLI::App* open = app.add_subcommand("open", "Open the window (the default)");
    open->add_option("PATH", to.paths, "A project, or a video, a chat file or both");
    CLI::App* demo
        = app.add_subcommand("demo", "Open the window on a synthetic stream")->callback([&to] { to.demo = true; });
    for (CLI::App* command : {open, demo})
        command->add_option("--assessor", to.assessor, "Start in Label mode, blind, on this person's next recording");
}

class Subcommands {
public:
    Subcommands(CLI::App& app, Arguments& to)
        : m_app(app)
        , m_to(to)
    {
    }

    CLI::App* add(const char* name, decltype(Arguments::command) run, const char* description)
    {
        CLI::App* added = m_app.add_subcommand(name, description)->callback([&to = m_to, run] { to.command = run; });
        added->add_flag("--json", m_to.json, "Print one JSON object");
        return added;
    }

    CLI::App* onProject(const char* name, decltype(Arguments::command) run, const char* description)
    {
        CLI::App* added = add(name, run, description);
        added->add_option("PROJECT", m_to.project, "A .uproar file")->required();
        return added;
    }

private:
    CLI::App& m_app;
    Arguments& m_to;
};

/// An option for an enumeration, whose values from `first` on have these names. An optional one must be named.
template <class Enum = void, class Target>
CLI::Option* addChoice(CLI::App* command, const char* name, Target& to, const std::vector<std::string>& words,
                       const char* description, int first = 0)
{
    const auto choose = [&to, words, first](const std::string& word) {
        to = static_cast<std::conditional_t<std::is_void_v<Enum>, Target, Enum>>(
            first + (std::ranges::find(words, word) - words.begin()));
    };
    return command->add_option_function<std::string>(name, choose, description)->check(CLI::IsMember(words));
}

/// From the kind number `first` on.
CLI::Option* addBackbone(CLI::App* command, const char* name, std::optional<Backbone::Kind>& to,
                         const char* description, int first = 0)
{
    return addChoice<Backbone::Kind>(
        command, name, to, {Backbone::kindNames.begin() + first, Backbone::kindNames.end()}, description, first);
}

/// CLI11's own range lets "nan" through.
CLI::Validator between(double least, double most)
{
    const std::string range = std::format("from {} to {}", least, most);
    return {[=](const std::string& text) {
                double value = 0;
                return CLI::detail::lexical_cast(text, value) && value >= least && value <= most
                    ? ""
                    : text + " is not a number " + range;
            },
            range};
}

/// Its first value is a region.
CLI::Option* addRegion(CLI::App* command, Arguments& to, const char* description)
{
    const auto problem = [](const std::string& text) {
        const Result<Region> region = Region::parse(text);
        return region ? std::string() : region.error().message.shown();
    };
    return command->add_option("--region", to.region, description)
        ->check(CLI::Validator(problem, "").application_index(0));
}

CLI::Option* addWeights(CLI::App* command, Arguments& to, const char* description)
{
    return command->add_option("--weights", to.weights, description)->check([](const std::string& path) {
        return path.empty() ? "the file's name is empty" : "";
    });
}

void addVote(CLI::App* command, Arguments& to)
{
    command->add_option_function<std::string>(
        "--vote",
        [&to](const std::string& text) {
            const Result<VoteRule> rule = VoteRule::parse(text);
            if (!rule)
                throw CLI::ValidationError(rule.error().message.shown());
            to.labels.vote = *rule;
        },
        "Who must have marked a bin for the consensus: majority, all, any or a number");
}

void addLabelChoice(CLI::App* command, Arguments& to)
{
    CLI::Option* snapshot
        = command->add_option("--snapshot", to.labels.snapshot, "Use this snapshot, not the current labels");
    addChoice(command, "--round", to.labels.round, {"all", "pilot", "main"}, "Only the pilot round, or all but it")
        ->excludes(snapshot);
    command->add_option("--bin", to.bin, "The bins' length in seconds")
        ->check(between(0.01, 3600))
        ->capture_default_str();
    addVote(command, to);
}

enum class Columns { chat, timed };

void addChatAnswers(CLI::App* command, ChatAnswers& to, Columns columns = Columns::chat)
{
    CLI::App* group = command->add_option_group("Where a file is ambiguous");
    group->add_option("--time-column", to.timeColumn, "A heading, or a number from 1");
    if (columns == Columns::timed) {
        group->add_option("--value-column", to.textColumn, "The same for what is added up; 0 counts the rows");
    } else {
        group->add_option("--text-column", to.textColumn, "The same for the text");
        group->add_option("--sender-column", to.senderColumn, "The same for the sender; 0 for none");
    }
    group->add_option("--time-unit", to.timeUnit, "What a bare number counts; clock for times of day")
        ->check(CLI::IsMember({"s", "ms", "us", "min", "clock"}));
    group->add_option("--decimal", to.decimalMark, "What marks the decimals")->check(CLI::IsMember({"point", "comma"}));
    group->add_option("--encoding", to.encoding, "Of text that is not UTF-8, such as GB18030 or Shift_JIS");
}

void declareSources(Subcommands& commands, Arguments& to)
{
    CLI::App* chat = commands.add("chat", runChat, "Show what a chat file holds");
    chat->add_option("FILE", to.file, "From Bilibili, Twitch, YouTube, Niconico or DPlayer, or ASS, or a table")
        ->required();
    addChatAnswers(chat, to.answers);
    CLI::App* add = commands.onProject("add", runAdd, "Add videos, chat files and folders, paired by name");
    add->add_option("PATH", to.paths, "Files and folders")->required();
    add->add_flag("--separate", to.separate, "Do not join the consecutive parts of a broadcast");
    addChatAnswers(add, to.answers);

    CLI::App* sync = commands.onProject("sync", runSync, "Show or change where a recording's chat lies in its video");
    sync->add_option("RECORDING", to.recording, "Its name")->required();
    CLI::Option* offset
        = sync->add_option("--offset", to.offset, "Add this to the chat's times; negative if it comes too late");
    CLI::Option* start
        = sync->add_option("--start", to.start, "When the video began, for a chat of clock times")->excludes(offset);
    sync->add_flag("--auto", to.automatic, "Go back to what the files say")->excludes(offset, start);
    sync->add_option("--at", to.anchors, "CHAT=VIDEO: that time in the chat belongs here. Give one for each cut");
    sync->add_option("--nudge", to.nudge, "Move all of it by this much more");
}

void declareLive(Subcommands& commands, Arguments& to)
{
    CLI::App* watch = commands.onProject("watch", runWatch, "Record and score live streams");
    watch->add_option("SOURCE", to.paths, "An address, a channel's page, a growing file or a recorder's folder")
        ->required();
    watch->add_option("--chat", to.chats, "A growing file, twitch:CHANNEL, auto or none; one for each source")
        ->allow_extra_args(false);
    watch->add_option("--name", to.names, "The recording's name; one for each source")->allow_extra_args(false);
    watch->add_option("--idle-exit", to.idleExit, "End once nothing has come for this many seconds; 600 unless told")
        ->check(between(0.1, 604'800));
    watch->add_flag("--fixed", to.fixed, "Keep the model as it is, without the automatic update");
    addChatAnswers(watch, to.answers);
}

void declareDetection(Subcommands& commands, Arguments& to)
{
    CLI::App* scan = commands.add("scan", runScan, "Score one stream and store nothing");
    scan->add_option("VIDEO", to.file, "The video, if there is one");
    scan->add_option("--chat", to.chat, "The chat file, if there is one");
    scan->add_option("--offset", to.offset, "Add this to the chat's times, in place of what the files say");
    addChatAnswers(scan, to.answers);
    scan->add_option("--model", to.project, "Use this project's active model, and do not fit one to the stream");
    addBackbone(scan, "--backbone", to.backbone,
                "The action features; those of the weights or the model, or else motion");
    addWeights(scan, to, "A checkpoint or safetensors file, in place of the installed weights");
    addRegion(scan, to, "Look only at LEFT,TOP,RIGHT,BOTTOM, in percent of the picture")
        ->expected(1)
        ->allow_extra_args(false);
    CLI::Option* adapt = scan->add_flag("--adapt", to.adapt, "Run the automatic update as the stream goes on");
    CLI::Option* decide
        = scan->add_flag("--decide", to.decide, "Also list the segments whose RE_IA is above the threshold")
              ->excludes(adapt);
    addChoice(scan, "--filter", to.filter, {filterNames.begin(), filterNames.end()},
              "The bounds to try before the exact divergence; l1 unless told")
        ->needs(decide);
    CLI::App* backbones = commands.add("backbones", runBackbones, "List, install and choose the video networks");
    CLI::Option* project = backbones->add_option("PROJECT", to.project, "A .uproar file, to show or change its choice");
    CLI::Option* download = addBackbone(backbones, "--download", to.download, "Fetch the makers' weights", 1);
    addWeights(backbones, to, "Install this checkpoint or safetensors file")->excludes(download);
    addBackbone(backbones, "--use", to.backbone, "Make the project use this one, with the newest weights")
        ->needs(project);
    commands.onProject("analyze", runAnalyze, "Compute whatever is missing")
        ->add_flag("--adapt,!--no-adapt", to.adapt,
                   "Turn the automatic update on or off, for this project from now on");
}

void addTrainingChoices(CLI::App* command, TrainingChoices& to)
{
    command->add_option("--snapshot", to.snapshot, "Use this snapshot, not the current labels");
    addChoice(command, "--loss", to.recipe.loss, {actionLossNames.begin(), actionLossNames.end()},
              "The action branch's loss; js unless told");
    command->add_flag("--flip", to.recipe.flips, "Also train on the pictures' mirror images");
    command->add_option("--seed", to.recipe.seed, "For the random numbers")->capture_default_str();
    command->add_option("--vectors", to.vectors,
                        "A Word2Vec or fastText .vec file, or built-in; the active model's unless told");
    command->add_flag("--by-channel", to.byChannel, "Keep each channel's recordings in one fold");
}

void declareLearning(Subcommands& commands, Arguments& to)
{
    CLI::App* train
        = commands.onProject("train", runTrain, "Learn from the labels, and activate the result if it is better");
    train->add_flag("--incremental", to.incremental, "Update the active model from what it has not seen");
    train->add_flag("--untested", to.untested, "Skip the test, and activate the result");
    addTrainingChoices(train, to.training);
    CLI::App* evaluate
        = commands.onProject("evaluate", runEvaluate, "Compare the detectors on labels that they have not seen");
    evaluate->add_option("--folds", to.folds, "Cross-validate training, in place of the active model")
        ->check(CLI::Range(2, 100));
    addTrainingChoices(evaluate, to.training);

    CLI::App* models = commands.onProject("models", runModels, "List, switch, export and import the model versions");
    CLI::Option* use = models->add_option("--use", to.use, "Make this version active; 0 for none");
    models->add_flag("--back", to.back, "Roll back to the one that was active before")->excludes(use);
    models->add_option("--import", to.file, "Add the model in this file, or this project's active one");
    CLI::Option* output = models->add_option("--export", to.output, "Write the active model to this file");
    models->add_option("--model", to.model, "Export this version instead")->needs(output);

    CLI::App* recordings = commands.onProject("recordings", runRecordings,
                                              "List the recordings, and set their channels, regions and the test set");
    recordings->add_option("--pin", to.pinned, "Put these in the test set, on which nothing is trained");
    recordings->add_option("--unpin", to.unpinned, "Take these out of it");
    recordings->add_option("--unarchive", to.shelved[0], "Put these back into the library");
    recordings->add_option("--archive", to.shelved[1], "Take these out of the library, the queue and exports");
    recordings->add_option("--remove", to.shelved[2],
                           "Take these and their comments out of the project. No file is deleted");
    recordings->add_option("--channel", to.channel, "A channel's name, and then its recordings")
        ->expected(2, 1'000'000);
    addRegion(recordings, to, "The presenter's: LEFT,TOP,RIGHT,BOTTOM in percent, or whole, and then the recordings")
        ->expected(2, 1'000'000);
    commands.onProject("next", runNext, "List the stretches from which the model would learn most")
        ->add_option("--count", to.count, "How many")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
}

void declareStudy(Subcommands& commands, Arguments& to)
{
    CLI::App* setup = commands.onProject("setup", runSetup, "Show or change the assessors, the codebook and the rules");
    setup->add_option("--assessor", to.assessors, "Add these people");
    setup->add_option("--leave-out", to.leftOut,
                      "Keep these people's marks out of the ground truth; --assessor takes them in again");
    setup->add_option("--category", to.categories, "Add or redefine these: NAME or NAME=DEFINITION");
    setup->add_option("--rule", to.rule, "What to mark");
    addVote(setup, to);

    CLI::App* assign = commands.onProject("assign", runAssign, "Write or update a project for one assessor");
    assign->add_option("--assessor", to.assessor, "Whom it is for")->required();
    assign->add_option("--output", to.output, "The file to write")->required();
    CLI::Option* ranges
        = assign->add_option("--recording", to.ranges, "Only these: NAME, or NAME@10:00-40:00 for a part");
    assign->add_flag("--pilot", to.pilot, "This is the pilot round, which snapshots leave out")->needs(ranges);
    commands.onProject("merge", runMerge, "Bring in other projects' labels, recordings and analyses")
        ->add_option("OTHER", to.paths, "Assignments, or any projects")
        ->required();
    CLI::App* relink = commands.onProject("relink", runRelink, "Find missing videos by their fingerprints");
    relink->add_option("PATH", to.paths, "Files and folders")->required();
    relink->add_option("--recording", to.recording, "Use the one file named as a copy of this recording's video");

    CLI::App* agreement = commands.onProject("agreement", runAgreement, "Measure how well the assessors agree");
    addLabelChoice(agreement, to);
    agreement->add_option("--tolerance", to.tolerance, "Seconds between the starts of matching events")
        ->check(between(0, 3600))
        ->capture_default_str();
    commands.onProject("snapshot", runSnapshot, "Freeze the labels under a name, or list the snapshots")
        ->add_option("NAME", to.name, "The new snapshot's name");
}

void addRecordingChoice(CLI::App* command, Arguments& to)
{
    CLI::Option* named = command->add_option("--recording", to.recordings, "Only this one; give it once for each")
                             ->allow_extra_args(false);
    command->add_option("--channel", to.channel, "Only this channel's")
        ->expected(1)
        ->allow_extra_args(false)
        ->excludes(named);
    command->add_option("--from", to.from, "Only from this day on, such as 2024-01-05")->excludes(named);
    command->add_option("--to", to.to, "Only up to this day")->excludes(named);
}

void addMomentChoices(CLI::App* command, MomentRequest& to)
{
    CLI::App* group = command->add_option_group("For moments");
    addChoice(group, "--moments", to.choice, {"kept", "best", "all"},
              "Which; the kept ones unless told, or else the best", 1);
    group->add_option("--count", to.count, "How many of a recording are the best")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    group->add_option("--tag", to.tag, "Only those with this tag");
    for (const auto& margin : {std::pair("--before", &to.before), std::pair("--after", &to.after)})
        group
            ->add_option_function<double>(
                margin.first, [time = margin.second](double seconds) { *time = fromSeconds(seconds); },
                "Seconds to add to each")
            ->check(between(0, 600));
    group->add_option("--title", to.title, "Of a report or an edit list");
    group->add_flag("--copy", to.copies,
                    "Copy clips from the key frame before each, which is fast, and do not encode them");
    group->add_flag("--bullets", to.burnsBullets, "Burn the comments into clips");
    group->add_flag("--names", to.namesViewers, "Include viewers' names");
}

void declareBags(Subcommands& commands, Arguments& to)
{
    CLI::App* mil = commands.add("mil", runMil, "Learn from bags that are only labelled as a whole, and score others");
    mil->add_option("FEATURES", to.file, "A .npy file of bags by instances by features")->required();
    mil->add_option("INDEX", to.bags.index, "A table with a row for each bag")->required();
    addChoice(mil, "--model", to.mil.kind, {milKindNames.begin(), milKindNames.end()},
              "The network; context unless told");
    addChoice<MilLoss>(mil, "--loss", to.mil.loss, {milLossNames.begin(), milLossNames.end()},
                       "In place of the network's own");
    mil->add_option("--seed", to.mil.seed, "Of the weights, the batches and the held-out bags")->capture_default_str();

    CLI::App* bags = commands.add("bags", runBags, "Turn a folder of videos into bags for mil");
    bags->add_option("FOLDER", to.bags.folder, "It is searched to any depth")->required();
    bags->add_option("--output", to.bags.output, "The folder for features.npy and index.csv")->required();
    bags->add_option("--index", to.bags.index,
                     "Take the videos, labels and splits from this table, and not from the paths");
    std::vector<std::string> names(Backbone::kindNames.begin(), Backbone::kindNames.end());
    names.emplace_back("c3d");
    bags->add_option_function<std::string>(
            "--backbone",
            [&to, names](const std::string& name) {
                to.bags.isC3d = name == names.back();
                if (!to.bags.isC3d)
                    to.bags.backbone = static_cast<Backbone::Kind>(std::ranges::find(names, name) - names.begin());
            },
            "That of the weights unless told, or else motion")
        ->check(CLI::IsMember(names));
    bags->add_option("--weights", to.bags.weights, "A checkpoint, in place of the installed one. C3D needs it");
    bags->add_flag("--overwrite", to.bags.overwrites, "Replace files that exist");
}

void declareReview(Subcommands& commands, Arguments& to)
{
    CLI::App* review = commands.onProject("review", runReview, "List a recording's moments, and give verdicts");
    review->add_option("RECORDING", to.recording, "Its name")->required();
    for (const auto& [name, ranks] :
         std::views::zip(std::array{"--reopen", "--keep", "--skip", "--reject"}, to.decided))
        review->add_option(name, ranks, "Moments, by their numbers in the list");
    review->add_option("--tags", to.tags, "For those moments, joined by commas");
    review->add_option("--note", to.note, "For those moments");

    CLI::App* search = commands.onProject("search", runSearch, "Find the comments that hold a term");
    search->add_option("TERM", to.name, "Any text; a|b finds either")->required();
    addRecordingChoice(search, to);
    search->add_option("--count", to.count, "How many comments to list for each recording")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    CLI::Option* follow = search->add_flag("--follow", to.follow, "Give the term a lane, and a column in reports");
    search->add_flag("--unfollow", to.unfollow, "Take those away")->excludes(follow);

    CLI::App* mute = commands.onProject("mute", runMute, "List or change what the overlay and the detector leave out");
    mute->add_option("--word", to.words, "Words or phrases");
    mute->add_option("--sender", to.senders, "Senders");
    mute->add_flag("--remove", to.remove, "Unmute them");

    CLI::App* lane = commands.onProject("lane", runLane, "Make a lane of a timed table, such as orders");
    CLI::Option* file = lane->add_option("FILE", to.file, "A table with a time in each row");
    CLI::Option* name = lane->add_option("--name", to.name, "The lane's; the file's unless told");
    lane->add_option("--recording", to.recording, "Needed unless its times are dates");
    lane->add_flag("--remove", to.remove, "Remove the lane of that name")->needs(name)->excludes(file);
    addChatAnswers(lane, to.answers, Columns::timed);

    commands.onProject("cache", runCache, "Show the cache's size, and keep it to its limit")
        ->add_option("--limit", to.limit, "In gigabytes, from now on")
        ->check(between(0.001, 1'000'000));
}

void declareExchange(Subcommands& commands, Arguments& to)
{
    CLI::App* importing = commands.onProject("import", runImport, "Read labels");
    importing->add_option("FILE", to.file, "A label table, ELAN .eaf, BORIS aggregated events or Label Studio JSON")
        ->required();
    addChoice(importing, "--watched", to.watched, {"labels", "until-last", "all"},
              "What was watched, where the file does not say", 1);
    CLI::Option* assessor
        = importing->add_option("--assessor", to.assessor, "Who labelled, where the file does not say");
    importing->add_flag("--by-track", to.byTrack, "Each tier or observation is named after its assessor")
        ->excludes(assessor);
    importing->add_option("--recording", to.recording, "The recording, where the file has another name for it");

    CLI::App* exporting
        = commands.onProject("export", runExport, "Write the labels, or a report, clips or a list of the moments");
    std::vector<std::string> formats(labelFormatNames.begin(), labelFormatNames.end());
    formats.insert(formats.end(), momentFormatNames.begin(), momentFormatNames.end());
    addChoice(exporting, "--format", to.format, formats, "What to write")->required();
    exporting->add_option("--output", to.output, "The file to write, or a folder for several")->required();
    exporting->add_flag("--overwrite", to.moments.overwrites, "Replace files that exist");
    addRecordingChoice(exporting, to);
    addMomentChoices(exporting, to.moments);
    addLabelChoice(exporting, to);
    for (CLI::App* command : {importing, exporting})
        command->add_option("--fps", to.frameRate, "The frame rate of the Label Studio project, or of an edit list")
            ->check(between(1, 1000));

    commands.onProject("backups", runBackups, "List the backups of the labels");
    CLI::App* restore
        = commands.onProject("restore", runRestore, "Bring back a backup, or rebuild a damaged project from one");
    restore->add_option("BACKUP", to.name, "Its name; the newest unless told");
    restore->add_flag("--exact", to.exact, "Also forget what was made or merged since");
}

} // namespace

void declareCommands(CLI::App& app, Arguments& to)
{
    declareWindow(app, to);
    Subcommands commands(app, to);
    declareSources(commands, to);
    declareLive(commands, to);
    declareDetection(commands, to);
    declareLearning(commands, to);
    declareBags(commands, to);
    declareStudy(commands, to);
    declareReview(commands, to);
    declareExchange(commands, to);
    for (CLI::App* command : app.get_subcommands({}))
        addChoice<Language>(command, "--language", to.language, {"en", "zh"},
                            "Of messages and reports. JSON is always in English");
}

} // namespace uproar
