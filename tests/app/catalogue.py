"""The texts that the sources can show, and their translations."""

import ast
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[2]
TOKEN = re.compile(
    r'R"\((?P<raw>.*?)\)"|(?P<text>"(?:[^"\\\n]|\\.)*")|\'(?:[^\'\\]|\\.)\'|//[^\n]*|(?P<word>\w+|\S)', re.DOTALL
)
CALLS = ("message", "failure", "tr", "phrase", "translatable")


def first_argument(tokens: list[re.Match[str]]) -> list[str]:
    """Its string literals, with neighbours joined. A choice between patterns has several."""
    texts, depth, continues = [], 0, False
    for token in tokens:
        word = token["word"]
        depth += (word in ("(", "{", "[")) - (word in (")", "}", "]"))
        if depth < 0 or (depth == 0 and word == ","):
            return texts
        if token.lastgroup in ("raw", "text"):
            text = token["raw"] or ast.literal_eval(token["text"])
            texts.append(texts.pop() + text if continues else text)
        continues = token.lastgroup in ("raw", "text")
    return texts


def source_texts() -> dict[str, Path]:
    """Each with the first file that has it."""
    found = {}
    for path in sorted(path for folder in ("app", "core", "ui") for path in (ROOT / folder).rglob("*.[ch]*")):
        tokens = list(TOKEN.finditer(path.read_text()))
        for place, token in enumerate(tokens):
            if token["word"] in CALLS and tokens[place + 1]["word"] == "(":
                for text in first_argument(tokens[place + 2 : place + 200]):
                    found.setdefault(text, path.relative_to(ROOT))
    return found


def translations(lconvert: str) -> dict[str, str]:
    xml = subprocess.check_output([lconvert, ROOT / "translations/zh_CN.po", "-of", "ts"])
    entries = ElementTree.fromstring(xml).iter("message")
    return {entry.findtext("source"): entry.findtext("translation") for entry in entries}
