"""The Chinese catalogue against the sources, and the command line in both languages. The chat is synthetic."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import catalogue

PROGRAM, LCONVERT = sys.argv.pop(1), sys.argv.pop(1)
PLACEHOLDER = re.compile(r"%L?\d|%\.0f")


class Catalogue(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.texts, cls.chinese = catalogue.source_texts(), catalogue.translations(LCONVERT)

    def test_every_text_with_words_is_translated(self):
        worded = [text for text in self.texts if re.search("[A-Za-z]", PLACEHOLDER.sub("", text))]
        self.assertGreater(len(worded), 1000)
        self.assertEqual({text: self.texts[text] for text in worded if not self.chinese.get(text)}, {})

    def test_no_translation_is_left_over(self):
        self.assertEqual(self.chinese.keys() - self.texts.keys(), set())

    def test_translations_keep_placeholders_options_and_file_patterns(self):
        kept = re.compile(PLACEHOLDER.pattern + r"|--[a-z-]+|\*\.[a-z-]+|;;|&")
        for english, chinese in self.chinese.items():
            self.assertEqual(set(kept.findall(english)), set(kept.findall(chinese)), english)


class Console(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        rng = random.Random(1)
        times = sorted([rng.uniform(0, 900) for _ in range(900)] + [rng.uniform(600, 612) for _ in range(150)])
        rows = [f"{time:.2f},u{rng.randrange(999)},{'hahaha' if 600 < time < 612 else 'tea'} {time}" for time in times]
        (self.folder / "Keep.csv").write_text("\n".join(["time,user,text", *rows]))

    def uproar(self, *arguments, system="zh_CN.UTF-8"):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8", "LANGUAGE": system}
        done = subprocess.run(
            [PROGRAM, *arguments], capture_output=True, text=True, cwd=self.folder, env=environment, check=False
        )
        return done.stdout or done.stderr

    def test_messages_follow_the_system_unless_told(self):
        self.assertEqual(self.uproar("chat", "none.csv"), "uproar: none.csv：没有这个文件\n")
        english = "uproar: none.csv: no such file\n"
        self.assertEqual(self.uproar("chat", "none.csv", "--language", "en"), english)
        self.assertEqual(self.uproar("--language", "en", "chat", "none.csv"), english)
        self.assertIn("needs a display", self.uproar("--language=en"))
        self.assertEqual(self.uproar("chat", "none.csv", system="de_DE:en_GB:zh_CN"), english)

    def test_a_message_inside_another_is_translated_and_a_name_is_not(self):
        self.assertIn("Keep：", self.uproar("add", "p.uproar", "Keep.csv"))
        (self.folder / "labels.csv").write_text("recording,assessor,kind,start,end\nKeep,Ann,Skip,1,2\n")
        self.assertIn("第 2 行：类型“Skip”不是", self.uproar("import", "p.uproar", "labels.csv"))

    def test_json_is_the_same_in_both(self):
        chinese = json.loads(self.uproar("scan", "--chat", "Keep.csv", "--json"))
        self.assertIn("its usual rate", chinese["moments"][0]["reason"])
        self.assertEqual(chinese, json.loads(self.uproar("scan", "--chat", "Keep.csv", "--json", system="en")))

    def test_a_verdict_given_in_english_is_reported_in_chinese(self):
        self.uproar("add", "p.uproar", "Keep.csv")
        self.uproar("review", "p.uproar", "Keep", "--keep", "1", "--language", "en")
        self.uproar("export", "p.uproar", "--format", "html", "--output", "report.html")
        page = (self.folder / "report.html").read_text()
        self.assertIn("<html lang=zh-Hans>", page)
        self.assertIn("弹幕是平时的", page)
        words = set(re.findall("[A-Za-z_]{2,}", re.sub("(?s)<style>.*?</style>|<[^>]*>", "", page)))
        self.assertLessEqual(words, {"Keep", "hahaha", "tea", "Uproar", "RE_IA"})

    def test_chinese_in_a_pdf_is_named_by_its_characters_and_not_by_radicals(self):
        self.uproar("add", "p.uproar", "Keep.csv")
        self.uproar("export", "p.uproar", "--format", "pdf", "--output", "report.pdf")
        maps = b"".join(re.findall(b"(?s)beginbfrange.*?endbfrange", (self.folder / "report.pdf").read_bytes()))
        letters = {chr(int(code, 16)) for code in re.findall(b"<(....)>", maps)}
        self.assertLessEqual(set("高光时长方法"), letters)


if __name__ == "__main__":
    unittest.main()
