"""How soon the site's pages can be used in headless Chromium. Usage: python -m benchmarks.pages DATA"""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

import inkseam

RUNS = 5
LONG_WORDS = 300_000
SWITCHES = [("features", "char-4grams"), ("measure", "delta"), ("order", "name"), ("features", "words")]

# Both run in the page, and give milliseconds up to the frame that shows the result.
USABLE = """async (selector) => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector(selector)) await frame();
    await frame();
    return performance.now();
}"""
SWITCH = """async ([name, value]) => {
    const [figure, select] = [document.querySelector('figure'), document.querySelector(`[name=${name}]`)];
    const [before, start] = [figure.dataset.drawn, performance.now()];
    select.value = value;
    select.dispatchEvent(new Event('change'));
    do await new Promise(requestAnimationFrame); while (figure.dataset.drawn === before);
    return performance.now() - start;
}"""


def load_seconds(browser: Browser, address: str, ready: str) -> float:
    """The median time from navigation until `ready` is on the page, each run with an empty cache."""
    times = []
    for _ in range(RUNS):
        with browser.new_page() as page:
            page.goto(address, wait_until="commit")
            times.append(page.evaluate(USABLE, ready))
    return median(times) / 1000


def switch_seconds(browser: Browser, address: str) -> float:
    """The slowest kind of switch, at its median."""
    runs = []
    for _ in range(RUNS):
        with browser.new_page() as page:
            page.goto(address)
            page.evaluate(USABLE, "[data-drawn]")
            runs.append([page.evaluate(SWITCH, switch) for switch in SWITCHES])
    return max(map(median, zip(*runs, strict=True))) / 1000


def timings(browser: Browser, site: Path) -> Iterator[tuple[str, float]]:
    top = site.as_uri()
    yield "front page, findings", load_seconds(browser, f"{top}/index.html", ".colophon")
    yield "front page, with its heatmap", load_seconds(browser, f"{top}/index.html", "[data-drawn]")
    for by in ("author", "document"):
        yield f"heatmap by {by}", load_seconds(browser, f"{top}/similarity.html#by={by}", "[data-drawn]")
        yield f"switch of view by {by}", switch_seconds(browser, f"{top}/similarity.html#by={by}")
    yield "table of documents", load_seconds(browser, f"{top}/documents.html", ".paged")
    documents = json.loads((site / "results.json").read_bytes())["documents"]
    long = min((d for d in documents if d["words"] >= LONG_WORDS), key=lambda d: d["words"], default=None)
    if long:
        yield (
            f"{long['words']:,}-word document",
            load_seconds(browser, f"{top}/{long['url']}", ".cursor[style]"),
        )


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def main(data: Path) -> None:
    for name in ("novels-en", "news"):
        corpus = data / "corpora" / name
        with TemporaryDirectory() as scratch:
            site = inkseam.build_site(corpus, Path(scratch, "site"), cache=False).index.parent
            print(f"{name}: texts {megabytes(corpus):.0f} MB, site {megabytes(site):.0f} MB", flush=True)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                for page, seconds in timings(browser, site):
                    print(f"  {page}: {seconds:.2f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
