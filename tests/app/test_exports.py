"""The analyst's exports against the programs that read them. The chat and the videos are synthetic."""

import csv
import json
import random
import re
import subprocess
import sys
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import opentimelineio as otio

PROGRAM = sys.argv.pop(1)
LENGTH = 380
CUES = (101, 213, 327)
HOSTILE = (
    '<script>alert("口红")</script><img src=x onerror=1>',
    '=HYPERLINK("../../x","a,b") @Secret_Ida',
    "{\\an8}../..\\x --> 00:01\n* LOC: 'y'",
)
# Frame n shows n in 16 bars. A beep starts with every whole second.
PICTURE = "color=s=16x2:r={},geq=lum='16+219*mod(floor(N/pow(2,X)),2)':cb=128:cr=128,scale={}:flags=neighbor,setsar=1"
SOUND = "aevalsrc='0.5*sin(6283*t)*lt(mod(t,1),0.1)':s=16000"


def run(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def ffmpeg(*arguments):
    return run("ffmpeg", "-v", "error", *arguments)


def probe(path, entries, *options):
    return json.loads(run("ffprobe", "-v", "error", *options, "-show_entries", entries, "-of", "json", path))


def frames(path):
    raw = ffmpeg(
        "-i",
        path,
        "-vf",
        "scale=16:1:flags=area",
        "-fps_mode",
        "passthrough",
        "-pix_fmt",
        "gray",
        "-f",
        "rawvideo",
        "-",
    )
    return ((np.frombuffer(raw, np.uint8).reshape(-1, 16) > 128) @ (1 << np.arange(16))).tolist()


def beeps(path):
    """In seconds after the first frame."""
    raw = ffmpeg(
        "-copyts",
        "-i",
        path,
        "-af",
        "aresample=16000:async=1:first_pts=0:min_hard_comp=0.001",
        "-ac",
        "1",
        "-f",
        "f32le",
        "-",
    )
    loud = np.flatnonzero(np.abs(np.frombuffer(raw, np.float32)) > 0.15) / 16000
    first = float(probe(path, "stream=start_time", "-select_streams", "v")["streams"][0]["start_time"])
    return loud[1:][np.diff(loud) > 0.5] - first


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


class Exports(unittest.TestCase):
    RECORDINGS = (("wide", ".mp4", "25", "256:144", "16000"), ("tall", ".mkv", "30000/1001", "96:160", "22050"))

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = cls.folder / "p.uproar"
        for seed, (name, ending, rate, size, samples) in enumerate(cls.RECORDINGS):
            rng = random.Random(seed)
            rows = [(rng.uniform(0, LENGTH), rng.choice(["hello", "nice", "ok then"])) for _ in range(LENGTH)]
            for cue, text in zip(CUES, HOSTILE, strict=True):
                rows += [
                    (rng.uniform(cue, cue + 8), rng.choice([text, text, "lol", "wow", "哈哈哈"])) for _ in range(90)
                ]
            with (cls.folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(
                    [
                        ("time", "user", "text"),
                        *((f"{t:.3f}", f"Secret_{rng.randrange(999)}", text) for t, text in sorted(rows)),
                    ]
                )
            ffmpeg(
                *f"-f lavfi -i {PICTURE.format(rate, size)} -f lavfi -i {SOUND} -t {LENGTH} -c:v libx264 "
                f"-preset veryfast -g 70 -sc_threshold 0 -c:a aac -aac_coder fast -ar {samples}".split(),
                cls.folder / (name + ending),
            )
        cls.uproar("add", cls.project, cls.folder)
        cls.spans = {}
        for name, *_ in cls.RECORDINGS:
            for number, text in enumerate(HOSTILE, 1):
                listed = cls.uproar("review", cls.project, name, "--keep", str(number), "--note", text)["moments"]
            cls.spans[name] = sorted((each["start"] - 0.5, each["end"]) for each in listed[:3])

    @classmethod
    def uproar(cls, *arguments):
        environment = {"XDG_DATA_HOME": str(cls.folder / "data"), "HOME": str(cls.folder), "LC_ALL": "C.UTF-8"}
        done = subprocess.run(
            [PROGRAM, *arguments, "--json"], capture_output=True, text=True, env=environment, check=False
        )
        if done.returncode != 0:
            raise RuntimeError(done.stderr + done.stdout)
        return json.loads(done.stdout)

    def export(self, form, name, *options):
        self.done = self.uproar(
            "export", self.project, "--format", form, "--output", self.folder / name, "--before", "0.5", *options
        )
        return self.folder / name

    def assert_in_sync(self, clip, start):
        times = beeps(clip) + start
        self.assertGreater(len(times), 2)
        self.assertLess(np.abs(times - times.round()).max(), 0.015)

    def test_clips_start_on_their_frame_with_sound_in_sync(self):
        for options in ([], ["--copy"]):
            folder = self.export("clips", f"clips{len(options)}", *options)
            self.assertEqual(sorted(folder.rglob("*")), sorted(Path(clip["file"]) for clip in self.done["clips"]))
            for clip, (start, end) in zip(self.done["clips"], [*self.spans["tall"], *self.spans["wide"]], strict=True):
                with self.subTest(clip=clip):
                    rate = 25 if clip["recording"] == "wide" else 30000 / 1001
                    seen, first = frames(clip["file"]), int(start * rate + 0.03)
                    self.assertEqual(seen[0], first // 70 * 70 if options else first)
                    self.assertEqual(seen, list(range(seen[0], seen[0] + len(seen))))
                    self.assertAlmostEqual(seen[-1] / rate, end, delta=0.3 if options else 0.05)
                    self.assertAlmostEqual(clip["start"], seen[0] / rate, delta=0.03)
                    self.assert_in_sync(clip["file"], seen[0] / rate)
                    size = probe(clip["file"], "stream=width,height", "-select_streams", "v")["streams"][0]
                    self.assertEqual(size["height"] > size["width"], clip["recording"] == "tall")

    def test_a_reel_joins_its_clips_in_sync(self):
        reel = self.export("reel", "reel.mp4", "--recording", "wide")
        seen = frames(reel)
        self.assertEqual(
            seen, [n for start, end in self.spans["wide"] for n in range(int(start * 25), round(end * 25))]
        )
        heard = np.array([(seen[int(time * 25)] - int(time * 25)) / 25 + time for time in beeps(reel)])
        self.assertLess(np.abs(heard - heard.round()).max(), 0.015)
        mixed = self.export("reel", "mixed.mp4", "--bullets")
        total = sum(clip["end"] - clip["start"] for clip in self.done["clips"])
        for stream in probe(mixed, "stream=duration")["streams"]:
            self.assertAlmostEqual(float(stream["duration"]), total, delta=0.3)

    def test_bullets_are_burned_in_only_when_asked(self):
        def unevenness(folder):  # the bars are the same all the way down
            raw = ffmpeg("-i", min(folder.iterdir()), "-pix_fmt", "gray", "-f", "rawvideo", "-")
            return np.frombuffer(raw, np.uint8).reshape(-1, 144, 256).std(1).mean()

        self.assertLess(unevenness(self.export("clips", "plain", "--recording", "wide")), 0.5)
        self.assertGreater(unevenness(self.export("clips", "burned", "--recording", "wide", "--bullets")), 3)

    def test_opentimelineio_reads_the_edit_lists(self):
        for form, options in (("otio", {}), ("edl", {"rate": 25})):
            timeline = otio.adapters.read_from_file(
                str(self.export(form, f"cut.{form}", "--recording", "wide")), **options
            )
            clips = list(timeline.video_tracks()[0].find_clips())
            ranges = [
                (clip.source_range.start_time.to_frames(), clip.source_range.end_time_exclusive().to_frames())
                for clip in clips
            ]
            self.assertEqual(ranges, [(int(start * 25), round(end * 25)) for start, end in self.spans["wide"]])
            for clip in clips:
                self.assertTrue((clip.name if form == "edl" else clip.media_reference.target_url).endswith("wide.mp4"))
                self.assertLessEqual(len(clip.markers), 1)
        self.assertEqual(
            len(
                otio.adapters.read_from_file(
                    str(self.export("edl", "ntsc.edl", "--recording", "tall")), rate=30000 / 1001
                ).video_tracks()[0]
            ),
            3,
        )

    def test_media_paths_are_relative_to_the_export(self):
        table = self.folder / "labels.txt"
        table.write_text("recording,assessor,kind,start,end\nwide,Ann,watched,0,9\n")
        self.uproar("import", self.project, table)
        (directory := self.folder / "out").mkdir()
        for form in ("eaf", "boris", "label-studio", "otio", "edl", "html", "moments", "losslesscut"):
            output = directory / f"wide.{form}"
            self.uproar("export", self.project, "--format", form, "--output", output, "--recording", "wide")
            self.assertNotIn(f"{self.folder.name}/", output.read_text(encoding="utf-8"))
        clip = otio.adapters.read_from_file(str(directory / "wide.otio")).find_clips()[0]
        self.assertEqual(otio.url_utils.filepath_from_url(clip.media_reference.target_url), "../wide.mp4")
        self.assertIn('RELATIVE_MEDIA_URL="../wide.mp4"', (directory / "wide.eaf").read_text(encoding="utf-8"))
        self.assertIn("\t../wide.mp4\t", (directory / "wide.boris").read_text(encoding="utf-8"))

    def test_scan_and_review_quote_no_name_and_no_muted_comment(self):
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rng = random.Random(1)
        rows = [(rng.uniform(0, 900), f"u{index}", "hello") for index in range(900)] + [(1, "Winner_7", "hi")]
        rows += [(rng.uniform(400, 408), f"u{index}", "wow Winner_7") for index in range(90)]
        chat, project = directory / "show.csv", directory / "p.uproar"
        chat.write_text("time,user,text\n" + "".join(f"{t:.3f},{user},{text}\n" for t, user, text in sorted(rows)))
        scanned = self.uproar("scan", "--chat", chat)
        self.assertEqual(scanned["moments"][0]["comment"], "wow @…")
        self.assertLessEqual({"candidates", "excluded"}, scanned.keys())
        self.uproar("add", project, chat)
        self.assertEqual(self.uproar("review", project, "show", "--keep", "1")["moments"][0]["comment"], "wow @…")
        self.uproar("mute", project, "--word", "wow")
        reviewed = self.uproar("review", project, "show")
        kept = [item for item in reviewed["moments"] + reviewed["candidates"] if item["verdict"] == "kept"]
        self.assertEqual([item["comment"] for item in kept], ["hello"])

    def test_ffprobe_reads_the_cues_and_finds_no_command_in_them(self):
        path = self.export("vtt", "cues") / "wide.vtt"
        cues = probe(path, "packet=pts_time,duration_time")["packets"]
        self.assertEqual(
            [(float(cue["pts_time"]), float(cue["pts_time"]) + float(cue["duration_time"])) for cue in cues],
            self.spans["wide"],
        )
        events = ffmpeg("-i", path, "-f", "ass", "-").decode().split("[Events]")[1]
        self.assertIn('<script>alert("口红")', events)
        self.assertNotIn("{", events)

    def test_chapters_keep_to_youtubes_rules(self):
        lines = self.export("chapters", "chapters.txt", "--recording", "wide").read_text().splitlines()
        times = [int(m) * 60 + int(s) for line in lines for m, s in re.findall(r"(\d+):(\d\d)", line)]
        self.assertEqual((times[0], len(times)), (0, len(lines)))
        self.assertGreaterEqual(min(np.diff([*times, LENGTH])), 10)
        self.assertGreaterEqual(len(times), 3)

    def test_spreadsheets_hold_chinese_and_no_formula(self):
        path = self.export("moments", "moments.csv")
        self.assertTrue(path.read_bytes().startswith(b"\xef\xbb\xbf"))
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual({row["note"].lstrip("'") for row in rows}, set(HOSTILE))
        with self.export("losslesscut", "cut.csv", "--recording", "wide").open(encoding="utf-8") as file:
            cuts = list(csv.DictReader(file))
        self.assertEqual([(float(cut["Start"]), float(cut["End"])) for cut in cuts], self.spans["wide"])
        self.assertFalse([cell for row in rows + cuts for cell in row.values() if cell.startswith(tuple("=+-@"))])

    def test_the_report_is_one_file_in_which_comments_stay_text_and_nameless(self):
        page = Page(self.export("html", "report.html", "--title", "<b>Q1</b>").read_text(encoding="utf-8"))
        self.assertFalse({"script", "link", "b"} & {tag for tag, _ in page.tags})
        sources = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
        self.assertEqual([source[:11] for source in sources], ["data:image/"] * 8)
        for text in (HOSTILE[0], "<b>Q1</b>", "its usual rate", "哈哈哈"):
            self.assertIn(text, page.text)
        self.assertNotRegex(page.text, r"Secret_\d")
        self.assertIn("@…", page.text)
        self.assertRegex(self.export("html", "named.html", "--names").read_text(encoding="utf-8"), r"Secret_\d")
        pdf = self.export("pdf", "report.pdf").read_bytes()
        self.assertTrue(pdf.startswith(b"%PDF") and pdf.count(b"/DCTDecode") >= 6)

    def test_nothing_is_replaced_unasked_or_left_half_written(self):
        (self.folder / "mine.html").write_text("mine")
        self.assertRaisesRegex(RuntimeError, "--overwrite", self.export, "html", "mine.html")
        self.assertEqual((self.folder / "mine.html").read_text(), "mine")
        self.assertIn("<html", self.export("html", "mine.html", "--overwrite").read_text(encoding="utf-8"))
        self.assertRaisesRegex(RuntimeError, "own file", self.export, "reel", "wide.mp4", "--overwrite")
        (folder := self.folder / "stopped").mkdir()
        with subprocess.Popen(
            [PROGRAM, "export", self.project, "--format", "reel", "--after", "300", "--output", folder / "reel.mp4"],
            stderr=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        ) as process:
            while process.poll() is None and not any(folder.iterdir()):
                pass
            process.terminate()
        self.assertEqual(list(folder.iterdir()), [])


unittest.main()
