"""Names of folders and files, and values of cells, that are no author's name. The lists are model-written."""

import re
import unicodedata
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


QUESTIONED = _set(
    "unknown unknowns unknownauthor unknownauthors authorunknown disputed questioned anonymous unattributed "
    "secondaryset testset"
)
REFERENCE = _set("reference impostors background")
CONTAINERS = _set(
    "corpus texts known authors candidates primaryset referenceset trainingset trainset train training test "
    "testing dev val valid validation"
)
_NOBODY = QUESTIONED | _set("anon anonym anonyme anonimo unbekannt ismeretlen inconnu desconocido notknown")
# As R, pandas, databases and spreadsheets write an empty cell. The case matters: Na and Nan are names.
_MISSING = _set("NA <NA> NaN nan NULL null None none NONE \\N (blank) (null)")
_FAILED_CELL = re.compile(r"#?n[/.]a\.?|#(ref!|value!|name\?|null!|nv)|[\W_]*", re.IGNORECASE)
_KINDS = _set(
    "act appendix article assignment blog book case chap chapter ch copy data doc document draft email "
    "essay exam excerpt extract file final fragment homework hw img interview introduction item lecture "
    "letter mail manuscript memo message misc msg mystery new note novel old output page paper part play "
    "poem post preface problem report review sample scan scene section sermon sonnet speech statement story "
    "submission task term text transcript tweet txt untitled version vol volume week work drama fiction "
    "nonfiction poetry prose verse speeches stories correspondence diaries early late inbox sent aufsatz "
    "brief briefe gedicht gedichte kapitel romane teil texte chapitre lettre lettres romans capitulo "
    "capitolo carta cartas texto textos fejezet"
)
_ALSO_NAMES = _set("page story case post new blog book early")
FORENAMES = _set(
    "alexander alice ann anna anne arthur charles charlotte david edward elizabeth emily emma frank franz "
    "friedrich george hans henry jack james jane jean johann john jose joseph karl louis margaret maria "
    "marie mark mary michael paul peter pierre richard robert samuel sarah susan thomas virginia walter "
    "william"
)


@lru_cache(4096)
def plain(name: str) -> str:
    """What is left of a name without its case, dashes and spacing."""
    return re.sub(r"[\s_\-‐-―−]", "", unicodedata.normalize("NFKC", name).casefold())


def is_missing(cell: str) -> bool:
    return cell in _MISSING or (bool(_FAILED_CELL.fullmatch(cell)) and not re.search(r"[^\0-\u2060]", cell))


def is_nobody(name: str) -> bool:
    return is_missing(name) or plain(name).strip("?.[]()") in _NOBODY


def is_kind(name: str) -> bool:
    """Whether this names a sort of text, a part of one or a batch: `essays`, `Chapter 2`, `week1`."""
    word = plain(name).rstrip("0123456789")
    if word in _ALSO_NAMES and name.istitle() and name.isalpha():
        return False
    return word in _KINDS or word.removesuffix("s") in _KINDS
