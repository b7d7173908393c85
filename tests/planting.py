"""Corpora of every form, with a rare word in each place that input can come from. Model-written."""

import base64
import csv
import hashlib
import io
import json
import random
import re
import textwrap
import zipfile
import zlib
from email.message import EmailMessage

from tests.conftest import SPEAKERS
from tests.reading import samples
from tests.report.examples import address, export, write_files


class Plants(dict):
    """A new rare word for each place that is asked for."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def __missing__(self, place):
        self[place] = "".join(self.random.choice(letters) for letters in ["bdgkqvxz", "aeiou"] * 6)
        return self[place]

    def names(self):
        """The places whose words may stay unless names are withheld as well."""
        return {place for place in self if place.startswith("name of ")}

    def found_in(self, site):
        files = [file for file in site.rglob("*") if file.is_file() and "plotly" not in file.name]
        everything = b"\n".join(bytes(file.relative_to(site)) + file.read_bytes() for file in files)
        deflated = re.findall(rb'inkseam.inflate\("([^"]+)"\)', everything)
        everything = b"\n".join([everything, *map(zlib.decompress, map(base64.b64decode, deflated))]).lower()
        return {place for place, word in self.items() if word.encode() in everything}


def texts(plant):
    """Two texts each by three writers, then a questioned one by two of them, and a stranger's."""
    speeches = [f"{year}-{name}-1" for name, years in SPEAKERS.items() for year in years[:2]]
    known = [address(speech)[:7000] for speech in speeches]
    mixed = f"{address('1803-Jefferson-1')[:7000]}\n\n{address('2012-Obama-1')[:7000]}"
    signed = f"We thank {plant['common word in lower case']} and {plant['common name'].title()} for it."
    signed += f" Write to {plant['address in a text']}@example.org."
    for number, text in enumerate([*known, mixed, address("1902-Roosevelt-1")[:7000]]):
        rare = f"{plant['first word']} of the {plant['rare word']}. " * (number % 2 + 1)
        yield rare + text.replace(". The ", f". {signed} The ") + f" {signed}" * 4


def table(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def mail(plant, text, addressed):
    message = EmailMessage()
    message["From"] = f"{plant['sender'].title()} <{plant['address']}@{plant['domain']}.example>"
    if not addressed:  # some programs export the name alone
        message.replace_header("From", plant["sender without an address"].title())
    message["To"] = f"{plant['recipient']}@example.org"
    message["Subject"] = f"About {plant['subject']}"
    message["Message-ID"] = f"<{plant['message id']}.{len(text)}@example.org>"
    message.set_content(f"{text}\n\n> {plant['quoted reply']}\n\n-- \n{plant['signature']}\n")
    message.add_attachment(plant["attachment"], filename=f"{plant['attached file']}.txt")
    return message.as_string()


def files(plant):
    *known, mixed, stranger = texts(plant)
    ann, bob, letter = (plant[f"name of {what}"] for what in ("an author", "a second author", "a file"))
    chapters = "".join(
        f"<h2>{plant['heading']}</h2><p>{mixed[at : at + 4000]}</p>" for at in range(0, len(mixed), 4000)
    )
    return {
        f"{ann}/{letter}.txt": known[0],
        f"{ann}/b.md": f"---\ntitle: {plant['title in Markdown']}\n---\n# {plant['heading']}\n\n{known[1]}",
        f"{bob}/c.txt": known[2],
        f"{bob}/d.txt": f"Title: {plant['Gutenberg title']}\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK X ***\n{known[3]}",
        f"{plant['subject as a file name']}.eml": mail(plant, known[4], True),
        "box.mbox": f"From {plant['envelope']} Thu Jan  1 00:00:00 2020\n{mail(plant, known[5], False)}",
        "unknown/mixed.html": f"<title>{plant['title in HTML']}</title>"
        f"<p hidden>{plant['hidden text']}</p>{chapters}",
        "unknown/claimed.txt": stranger[:3000],
        f"unknown/{plant['unreadable file']}.xml": f"<{plant['damaged markup']}><a></b>",
        f"{plant['other file']}.jpg": "",
        f"reference/{plant['reference writer']}/{plant['reference text']}.txt": stranger[3000:],
        "metadata.csv": table(
            [
                ["file", "title", plant["heading of a column"], "year", "claimed", "language"],
                [f"{letter}.txt", plant["title in the metadata"], plant["cell"], plant["year"], "", ""],
                ["c.txt", "", plant["cell"], "1947", "", plant["unknown language"]],
                ["mixed.html", "", "", "", ann, ""],
                ["claimed.txt", "", "", "", plant["name of a claimed author"], ""],
                [f"{plant['row without a file']}.txt", plant["title without a file"], "", "", "", ""],
            ]
        ),
    }


def folder(plant, top):
    texts = files(plant)
    mark = {
        "path": "unknown/claimed.txt",
        "sha256": hashlib.sha256(texts["unknown/claimed.txt"].encode()).hexdigest(),
        "offset": 5,
        "decision": "added",
        **{field: plant[field] for field in ("comment", "reviewer", "excerpt")},
    }
    revision = {"id": "1" * 16, "maker": "2" * 16, "revision": 1, "path": "unknown/claimed.txt"}
    revision |= {field: plant[f"mark's {field}"] for field in ("time", "author", "before", "after", "sha256")}
    owners = {
        "_reviews/second.json": export(
            mark | revision, mark | revision | {"id": "3" * 16, "sha256": mark["sha256"]}, version=2
        ),
        "inkseam.toml": f"drop_words = {json.dumps([plant['word list']])}",
        "_notes/index.md": f"On {plant['name of somebody in a note']}.",
        "_notes/documents/withdrawn.md": f"{plant['withdrawn note']} ![]({plant['picture name']}.png)",
        f"_notes/documents/{plant['picture name']}.png": plant["picture"],
        f"_reviews/{plant['file of marks']}.json": export(
            mark, mark | {"path": f"{plant['withdrawn text']}.txt", "sha256": "0" * 64}
        ),
    }
    return write_files(top / plant["folder of the corpus"], texts | owners)


def formats(plant, top):
    """A text in each format that has properties, headings or matter that is set aside."""
    word, writer, book, printed, rich, encoded, mixed, stranger = (
        re.sub(r"[^\w\s.,;@]", " ", text, flags=re.ASCII) for text in texts(plant)
    )
    ann, bob, run = plant["name of an author"], plant["name of a second author"], samples.run
    title, creator, heading, note, hidden = (
        plant[place] for place in ("title", "creator", "heading", "note", "hidden text")
    )
    properties = f"<title>{title}</title><creator>{creator}</creator>"
    lines = [(line, 50, 800 - 6 * at, 5) for at, line in enumerate(textwrap.wrap(printed, 150))]
    chapter = f"<div><head>{heading}</head><p>&{plant['entity']};<note>{note}</note> {mixed}</p></div>"
    body = (
        f'<w:p><w:pPr><w:outlineLvl w:val="0"/></w:pPr>{run(heading)}</w:p>'
        f'<w:p>{run(word)}{run(hidden, "<w:vanish/>")}<w:ins w:author="{creator}">{run(" So.")}</w:ins></w:p>'
    )
    comment = f"<w:a {samples.WORD}><w:comment><w:p>{run(note)}</w:p></w:comment></w:a>"
    files = {
        f"{ann}/a.docx": samples.docx(body, **{"comments.xml": ("comments", comment)}),
        f"{ann}/b.odt": samples.odt(
            f"<text:h>{heading}</text:h><text:p>{writer}<text:note>{note}</text:note></text:p>",
            **{"meta.xml": f"<meta>{properties}</meta>"},
        ),
        f"{bob}/c.epub": samples.epub(
            {f"{plant['page']}.xhtml": f"<h1>{heading}</h1><p>{book}</p><p hidden>{hidden}</p>"},
            metadata=properties,
        ),
        f"{bob}/d.pdf": samples.pdf(
            [[(heading, 50, 820, 14), *lines]], trailer=f"/Info << /Title ({title}) /Author ({creator}) >>"
        ),
        f"{bob}/e.rtf": rf"{{\rtf1{{\info{{\title {title}}}{{\author {creator}}}}}{rich}{{\v {hidden}}}}}",
        "f.xml": samples.tei(f"<p>{encoded}</p>", plant["name of a TEI author"]).replace("The Mill", title),
        "unknown/g.xml": samples.tei(chapter, creator).replace("The Mill", title),
        "unknown/h.txt": stranger,
    }
    return write_files(top / "corpus", files)


def archive(plant, top):
    with zipfile.ZipFile(top / "corpus.zip", "w") as packed:
        packed.comment = plant["comment of an archive"].encode()
        for path, content in files(plant).items():
            packed.writestr(path, content)
    return top / "corpus.zip"


def export_table(plant, top):
    authors = [plant["name of an author"]] * 2 + [plant["name of a second author"]] * 2
    authors += [f"{plant['address of an author']}@example.org"] * 2 + [""] * 2
    rows = [
        [f"{plant['name of a row']}{number}", author, plant["title"], plant["cell"], plant["account"], text]
        for number, (author, text) in enumerate(zip(authors, texts(plant), strict=True))
    ]
    rows.append([plant["row without a text"], plant["author without a text"], "", "", "", ""])
    (top / "inkseam.toml").write_text(f'pool = "{plant["heading of the accounts"]}"')
    headings = [
        "id",
        "author",
        "title",
        plant["heading of a column"],
        plant["heading of the accounts"],
        "text",
    ]
    return (
        write_files(top, {"export.csv": table([[plant["title of a table"]], headings, *rows])}) / "export.csv"
    )
