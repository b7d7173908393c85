"""How soon the site's pages can be used in headless Chromium. Usage: python -m benchmarks.pages DATA"""

import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec import json
from playwright.sync_api import Browser, sync_playwright

import inkseam

RUNS = 3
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


@dataclass(frozen=True)
class Seconds:
    elapsed: float
    processor: float  # of the page's process, on all its threads; other work on the machine hardly moves it

    def __str__(self) -> str:
        return f"{self.elapsed:.2f} s ({self.processor:.2f} s of processor time)"


def typical(runs: Sequence[Seconds]) -> Seconds:
    return Seconds(median(run.elapsed for run in runs), median(run.processor for run in runs))


def visit(browser: Browser, address: str, ready: str, switches: Sequence[tuple[str, str]]) -> list[Seconds]:
    """From navigation with an empty cache until `ready` is on the page, and then each switch of view."""
    with browser.new_page() as page:
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        page.goto(address, wait_until="commit")
        times, spent = [], 0.0
        for script, argument in [(USABLE, ready), *((SWITCH, switch) for switch in switches)]:
            elapsed = page.evaluate(script, argument) / 1000
            metrics = {
                metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]
            }
            times.append(Seconds(elapsed, metrics["ProcessTime"] - spent))
            spent = metrics["ProcessTime"]
    return times


def timings(browser: Browser, site: Path) -> Iterator[tuple[str, Seconds]]:
    def timed(address: str, ready: str, switches: Sequence[tuple[str, str]] = ()) -> list[Seconds]:
        runs = [visit(browser, f"{site.as_uri()}/{address}", ready, switches) for _ in range(RUNS)]
        return [typical(step) for step in zip(*runs, strict=True)]

    yield "front page, findings", timed("index.html", ".colophon")[0]
    yield "front page, with its heatmap", timed("index.html", "[data-drawn]")[0]
    for by in ("author", "document"):
        load, *switches = timed(f"similarity.html#by={by}", "[data-drawn]", SWITCHES)
        yield (
            f"heatmap by {by}, to read and click",
            timed(f"similarity.html#by={by}", ".sketch, [data-drawn]")[0],
        )
        yield f"heatmap by {by}, with its tree and hovers", load
        yield f"slowest switch of view by {by}", max(switches, key=lambda switch: switch.elapsed)
    yield "table of documents", timed("documents.html", ".paged")[0]
    documents = json.decode((site / "results.json").read_bytes())["documents"]
    long = min((d for d in documents if d["words"] >= LONG_WORDS), key=lambda d: d["words"], default=None)
    if long:
        yield f"{long['words']:,}-word document", timed(long["url"], ".cursor[style]")[0]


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
                    print(f"  {page}: {seconds}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
