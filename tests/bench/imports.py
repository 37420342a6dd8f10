"""Reading chat into a project, and checking a video's clock. All inputs are synthetic."""

import base64
import json
import random
import shutil
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from common import Bench, Run, run
from speed import test_pattern

WORDS = ["LUL", "what", "a", "play", "哈哈哈", "草", "no way", "😂", "Kappa", "好耶", "that was close", "gg"]
EPOCH = 1_700_000_000
Line = Callable[[float, str, str], str]


def clock(seconds: float) -> str:
    return f"{int(seconds // 3600)}:{int(seconds // 60 % 60):02}:{int(seconds % 60):02}"


def twitch_comment(time: float, user: str, text: str) -> str:
    """With the fields that TwitchDownloader writes, about 800 bytes."""
    date = "2024-01-05T20:00:00.123456Z"
    logo = f"profile-pictures/{user}-2989446d-9b33-4ad4-89c1-9d81e3c07ccb-profile_image-300x300.png"
    return (
        f'{{"_id":"ca561310-6855-43b3-8325-3ea7418359a2","created_at":"{date}","channel_id":"14371185",'
        f'"content_type":"video","content_id":"1087079172","content_offset_seconds":{int(time)},"commenter":'
        f'{{"display_name":"{user}","_id":"146643317","name":"{user}","bio":"{"words " * 18}","created_at":"{date}",'
        f'"updated_at":"{date}","logo":"{logo}"}},"message":{{"body":"{text}","bits_spent":0,"fragments":'
        f'[{{"text":"{text}","emoticon":null}}],"user_badges":[{{"_id":"subscriber","version":"2"}},'
        f'{{"_id":"premium","version":"1"}}],"user_color":"#8A2BE2","emoticons":[]}}}},'
    )


def youtube_line(time: float, user: str, text: str) -> str:
    """About 1,500 bytes."""
    item = {
        "id": f"{user}{time}",
        "message": {"runs": [{"text": text}]},
        "authorName": {"simpleText": user},
        "authorPhoto": {"thumbnails": [{"url": "u" * 110, "width": side, "height": side} for side in (32, 64)]},
        "contextMenuEndpoint": {"liveChatItemContextMenuEndpoint": {"params": "p" * 700}},
        "timestampUsec": str(int((EPOCH + time) * 1e6)),
        "timestampText": {"simpleText": clock(time)},
    }
    actions = [{"addChatItemAction": {"item": {"liveChatTextMessageRenderer": item}, "clientId": "c" * 30}}]
    return json.dumps({"replayChatItemAction": {"actions": actions, "videoOffsetTimeMsec": str(int(time * 1e3))}})


# What comes before the comments, a comment, and what follows them.
FORMATS: dict[str, tuple[str, Line, str]] = {
    "csv": ("time,user,text", lambda t, user, text: f"{t:.3f},{user},{text}", ""),
    "bili-xml": ("<i>", lambda t, user, text: f'<d p="{t:.3f},1,25,16777215,{EPOCH},0,{user},1">{text}</d>', "</i>"),
    "ass": (
        "[Script Info]",
        lambda t, _, text: f"Dialogue: 0,{clock(t)}.50,{clock(t + 9)}.50,R2L,,0,0,0,,{{\\move(979,1,-79,1)}}{text}",
        "",
    ),
    "twitch-text": ("", lambda t, user, text: f"[{clock(t)}] {user}: {text}", ""),
    "twitch-irc": (
        "",
        lambda t, user, text: (
            f"@badge-info=subscriber/5;badges=subscriber/3;color=#FFFFFF;display-name={user};emotes=;flags=;"
            f"id=ca561310-6855-43b3-8325-3ea7418359a2;mod=0;room-id=71092938;subscriber=1;"
            f"tmi-sent-ts={int((EPOCH + t) * 1e3)};turbo=0;user-id=48215771 :{user}!{user}@host PRIVMSG #den :{text}"
        ),
        "",
    ),
    "chatdl-json": (
        "",
        lambda t, user, text: json.dumps(
            {"author": {"id": "i" * 24, "name": user}, "message": text, "message_type": "text_message"}
            | {"message_id": "m" * 40, "time_in_seconds": round(t, 3), "timestamp": int((EPOCH + t) * 1e6)}
        ),
        "",
    ),
    "twitch-vod": ('{"video":{"start":0},"comments":[', twitch_comment, "null]}"),
    "ytdlp": ("", youtube_line, ""),
}


def lines_of(line: Line, count: int) -> Iterator[str]:
    draw = random.Random(1)
    for index in range(count):
        text = " ".join(draw.choices(WORDS, k=draw.randint(1, 4)))
        yield line(index / 20, f"viewer{draw.randrange(50_000)}", text) + "\n"


def write(path: Path, name: str, count: int, image_megabytes: int = 0) -> Path:
    head, line, tail = FORMATS[name]
    with path.open("w", encoding="utf-8") as file:
        file.write(head + "\n")
        file.writelines(lines_of(line, count))
        if image_megabytes:
            image = base64.b64encode(random.Random(1).randbytes(750_000)).decode()
            file.write('null],"embeddedData":{"thirdParty":[')
            file.writelines(f'{{"id":"{index}","data":"{image}"}},' for index in range(image_megabytes))
            tail = "null]}}"
        file.write(tail)
    return path


def add(bench: Bench, path: Path) -> Run:
    folder = bench.scratch / "project"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return bench.uproar("add", folder / "bench.uproar", path)


def seconds_to_add(bench: Bench, path: Path) -> float:
    return statistics.median(add(bench, path).seconds for _ in range(3))


def chat(bench: Bench) -> None:
    path = bench.scratch / "chat"
    start_up = seconds_to_add(bench, write(path, "csv", 1))
    for name in FORMATS:
        tenth = seconds_to_add(bench, write(path, name, 100_000))
        whole = seconds_to_add(bench, write(path, name, 1_000_000))
        bench.show(f"{name}, {path.stat().st_size / 1e6:.0f} MB: seconds for a million comments", whole, most=5)
        bench.show("  over a tenth of them, each less the start-up", (whole - start_up) / (tenth - start_up), most=12)
    for comments, images in [(100_000, 525), (750_000, 15)]:
        write(path, "twitch-vod", comments, images)
        title = f"Twitch JSON, {path.stat().st_size / 1e6:.0f} MB, {comments:,} comments: peak megabytes of"
        bench.show(f"{title} add", add(bench, path).peak_megabytes, most=300)
        bench.show(f"{title} chat", bench.uproar("chat", path, "--json").peak_megabytes, most=300)


def video(bench: Bench) -> None:
    film = test_pattern(bench.scratch / "stream.mp4", "1280x720", 30, 10, 360)
    for ending in ["mp4", "mkv", "flv", "ts"]:
        path = bench.scratch / f"hour.{ending}"
        run(*"ffmpeg -v error -y -i".split(), film, "-c", "copy", path)
        peer = statistics.median(run("ffmpeg", "-i", path, *"-c copy -f null -".split()).seconds for _ in range(3))
        seconds = seconds_to_add(bench, path)
        bench.show(f"an hour of {ending}, {path.stat().st_size / 1e6:.0f} MB: seconds to add", seconds)
        bench.show("  over ffmpeg's reading of its packets", seconds / peer)
        path.unlink()
