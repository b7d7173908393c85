"""The public texts that the breach detector learns from, and those it must never see.

    corpora/novels-en, novels-de   cophi-wue/refcor (Evert et al. 2017), as Author_Title.txt
    corpora/novels-hu              COST-ELTeC/ELTeC-hun, in TEI
    attribution/news/c50           Reuters C50 (UCI Reuter_50_50), a folder an author
    attribution/fanfiction-open    PAN 2019 cross-domain attribution, a folder a problem and candidate
    breach/pan17, pan18            PAN 2017 and 2018 style change tasks, as NAME.txt and NAME.truth

Those lie in one data folder. Another holds the tagged Brown Corpus (Francis and Kučera 1964), as NLTK has it.
"""

import json
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from lxml import etree

from inkseam.reading.files import from_text
from inkseam.text.paragraphs import paragraph_starts
from inkseam.text.tokens import tokenise

NOVEL_LANGUAGES = ("en", "de", "hu")
COLLABORATORS = {"dickens", "collins", "gaskell", "james"}  # they wrote parts of the two test collaborations


@dataclass(frozen=True, eq=False)
class Work:
    author: str
    language: str
    paragraphs: list[str]

    @property
    def body(self) -> list[str]:
        """A novel without the ends, where another hand may have written a preface or notes."""
        margin = len(self.paragraphs) // 40
        return self.paragraphs[margin : len(self.paragraphs) - margin]


@dataclass(frozen=True)
class Problem:
    """A text, and the offsets at which its writer changes."""

    name: str
    text: str
    borders: tuple[int, ...]
    authors: tuple[str, ...] = ()  # of each part, where they are known


def novels(data: Path, language: str) -> list[Work]:
    files = sorted((data / "corpora" / f"novels-{language}").iterdir())
    works = [_tei(file, language) for file in files if file.suffix == ".xml"] + [
        _plain(file.read_text("utf-8-sig"), file.name.partition("_")[0], language)
        for file in files
        if file.suffix == ".txt"
    ]
    return [work for work in works if work.author not in COLLABORATORS and len(work.paragraphs) > 150]


def news(data: Path) -> list[Work]:
    """The articles that share no paragraph with a test essay: Reuters often sent a story twice."""
    tested = {
        paragraph
        for problem in problems(data, "one-author-essays")
        for paragraph in _plain(problem.text, "", "en").paragraphs
        if len(paragraph) > 80
    }
    files = sorted((data / "attribution" / "news" / "c50").glob("[A-Z]*/*.txt"))
    works = [_plain(file.read_text("utf-8"), file.parent.name, "en") for file in files]
    return [work for work in works if tested.isdisjoint(work.paragraphs)]


def fan_fiction(data: Path) -> list[list[Work]]:
    """Stories in English, French, Italian and Spanish, in groups of one language."""
    groups = []
    for folder in sorted((data / "attribution" / "fanfiction-open").glob("*/")):
        stories = [(file.parent.name, file.read_text("utf-8")) for file in sorted(folder.glob("c*/*.txt"))]
        language = from_text(stories[0][1]).language
        groups.append([_plain(text, author, language) for author, text in stories])
    return groups


def essays(folder: Path) -> list[list[Work]]:
    """The Brown Corpus's samples of non-fiction that come from a single source, in groups of one genre."""
    entries = re.split(r"^([A-R]\d\d)\.", (folder / "CONTENTS").read_text("latin-1"), flags=re.MULTILINE)
    composite = re.compile(r"^\s*B[.,]\s|et al", re.MULTILINE)
    single = [
        name for name, entry in zip(entries[1::2], entries[2::2], strict=True) if not composite.search(entry)
    ]
    return [
        [_untagged(folder / f"c{name.lower()}") for name in single if name[0] == genre] for genre in "DEFGJ"
    ]


def problems(data: Path, name: str) -> list[Problem]:
    found = []
    for file in sorted((data / "breach" / name).glob("*.txt")):
        truth = json.loads(file.with_suffix(".truth").read_text())
        text = file.read_bytes().decode()
        found.append(Problem(file.stem, text, tuple(truth["borders"]), tuple(truth.get("authors", ()))))
    return found


def _plain(text: str, author: str, language: str) -> Work:
    tokens = tokenise(text, language)
    edges = [0, *tokens.starts[paragraph_starts(text, tokens)[1:]].tolist(), len(text)]
    return Work(author, language, [" ".join(text[start:end].split()) for start, end in pairwise(edges)])


def _untagged(file: Path) -> Work:
    paragraphs = []
    for block in re.split(r"\n\s*\n", file.read_text("latin-1").strip()):
        text = " ".join(token.rpartition("/")[0] for token in block.split())
        text = re.sub(r"([;?!]) \1", r"\1", text)  # the tagged edition doubles these
        text = re.sub(r" (?=[,.;:?!)]|'')|(?<=\() |(?<=``) ", "", text)
        paragraphs.append(re.sub("``|''", '"', text))
    return Work(file.name, "en", paragraphs)


def _tei(file: Path, language: str) -> Work:
    tree = etree.parse(file)
    name = tree.findtext(".//{*}author").partition("(")[0]
    blocks = tree.find(".//{*}body").iter("{*}p", "{*}head", "{*}l")
    texts = (" ".join(block.xpath("string()").split()) for block in blocks)
    return Work(" ".join(name.split()), language, [text for text in texts if text])
