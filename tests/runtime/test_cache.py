import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import inkseam
from inkseam.reading.document import Heading
from inkseam.reading.files import from_text
from inkseam.resources import resource
from inkseam.runtime import cache
from inkseam.runtime.cache import Cache, user_cache
from inkseam.runtime.serialisation import Records, pack


def test_entries_come_back_and_only_their_owner_can_read_them(tmp_path):
    cache = Cache(tmp_path / "cache")
    cache.put("key", b"content")
    assert (cache.get("key"), cache.get("other")) == (b"content", None)
    assert not any(path.stat().st_mode & 0o077 for path in (cache.folder, cache.folder / "key"))


def test_a_damaged_or_misplaced_entry_is_a_miss(tmp_path):
    cache = Cache(tmp_path)
    cache.put("key", b"content")
    whole = (tmp_path / "key").read_bytes()
    for key, damaged in [("key", whole[:-1]), ("key", b""), ("key", whole[:-1] + b"x"), ("other", whole)]:
        (tmp_path / key).write_bytes(damaged)
        assert cache.get(key) is None


def test_only_missing_results_are_computed(tmp_path):
    cache = Cache(tmp_path)
    assert cache.results(["b"], str, lambda missing: ["kept"]) == ["kept"]
    assert cache.results(["a", "b", "c"], str, lambda missing: list(map(str, missing))) == ["0", "kept", "2"]


def test_many_results_share_few_files_and_a_change_recomputes_few(tmp_path):
    def compute(missing):
        computed.append(len(missing))
        return [keys[place] for place in missing]

    keys, computed = [cache.key_of(number) for number in range(1000)], []
    assert Cache(tmp_path).results(keys, str, compute) == keys
    assert len(list(tmp_path.iterdir())) <= 256
    keys[7] = cache.key_of("changed")
    assert Cache(tmp_path).results(keys, str, compute) == keys
    assert 1 <= computed[1] < 20


def test_a_cache_that_cannot_be_written_stays_empty(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    cache.put("key", b"content")
    cache.prune()
    assert cache.get("key") is None


def test_the_entries_used_longest_ago_go_first(tmp_path):
    cache = Cache(tmp_path, limit=2500)
    for age, key in enumerate("abc"):
        cache.put(key, bytes(1000))
        os.utime(tmp_path / key, (age, age))
    cache.get("a")
    cache.prune()
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_writers_at_once_never_show_half_an_entry(tmp_path):
    def write_and_read(number):
        Cache(tmp_path).put("key", bytes([number]) * 200_000)
        return Cache(tmp_path).get("key")

    with ThreadPoolExecutor(4) as pool:
        assert all(len(set(content)) == 1 for content in pool.map(write_and_read, range(20)))


def test_the_cache_is_never_inside_the_corpus(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSEAM_CACHE_DIR", str(tmp_path / "corpus" / "cache"))
    assert user_cache(tmp_path / "corpus").folder is None


def test_a_change_in_any_shipped_file_changes_every_key(monkeypatch):
    def key():
        cache._program.cache_clear()
        return cache.key_of("the same")

    package = Path(inkseam.__file__).parent
    shipped = [*package.rglob("*"), *resource("templates").rglob("*")]
    shipped = {file for file in shipped if file.is_file() and file.suffix != ".pyc"}
    first, read, read_bytes = key(), set(), Path.read_bytes
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", lambda file: read.add(file) or read_bytes(file))
        assert key() == first and shipped <= read
        for changed in {file.suffix: file for file in sorted(shipped)}.values():
            patch.setattr(
                Path, "read_bytes", lambda file, one=changed: read_bytes(file) + b" " * (file == one)
            )
            assert key() != first, changed
    assert key() == first


def test_texts_from_one_file_have_keys_of_their_own():
    one, other = (
        replace(from_text(text, language="en"), sha256="same") for text in ("Yes, sir.", "No, then.")
    )
    variants = [one, other, replace(one, metadata={"hands": "2"}), replace(one, headings=(Heading(0, 3),))]
    assert len(set(map(cache.content_key, variants))) == 4
    assert cache.content_key(replace(one, path="moved.txt", author="Ann")) == cache.content_key(one)


@given(st.dictionaries(st.text(), st.lists(st.text() | st.floats(-1, 1) | st.none())))
def test_packed_records_come_back_whole(records):
    assert dict(Records(pack(records))) == records
