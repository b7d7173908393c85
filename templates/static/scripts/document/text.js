// Between offsets into a document and places on its page. Offsets count code points; the browser counts UTF-16.
"use strict";
{
  const LINE = 0.3; // of the window's height: where the reader is taken to be looking
  const blocks = [...document.querySelectorAll(".block")];
  const length = (string) => [...string].length;
  const span = (block) => [Number(block.dataset.start), Number(block.dataset.end)];

  // The last block that passes a test which all earlier ones pass too.
  const last = (test) => {
    let [low, high] = [0, blocks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (test(blocks[middle])) low = middle;
      else high = middle - 1;
    }
    return blocks[low];
  };
  const blockAt = (offset) => last((block) => span(block)[0] <= offset);

  const textNodes = (element) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes;
  };

  const insert = (offset, element) => {
    const block = blockAt(offset);
    let left = offset - span(block)[0];
    for (const node of textNodes(block)) {
      const letters = [...node.data];
      if (left < letters.length)
        return node.splitText(letters.slice(0, left).join("").length).before(element);
      left -= letters.length;
    }
    block.append(element);
  };

  // Far-off blocks have only a guessed height, so those around the place are laid out before the jump.
  const jump = (offset, element) => {
    const at = blocks.indexOf(blockAt(offset));
    for (const block of blocks.slice(Math.max(0, at - 3), at + 3)) block.style.contentVisibility = "visible";
    element.scrollIntoView();
  };

  const offsetOf = (node, at) => {
    const block = (node.parentElement ?? node).closest?.(".block");
    if (!block) return undefined;
    const before = new Range();
    before.setStart(block, 0);
    before.setEnd(node, at);
    return span(block)[0] + length(before.toString());
  };

  const reading = () => {
    const line = innerHeight * LINE;
    const block = last((one) => one.getBoundingClientRect().top <= line);
    const { top, height } = block.getBoundingClientRect();
    const [start, end] = span(block);
    return Math.round(start + (end - start) * Math.min(1, Math.max(0, (line - top) / (height || 1))));
  };

  // Where the analysis takes sentences to start, in the block that holds an offset and in those beside it.
  const sentences = (offset) => {
    const at = blocks.indexOf(blockAt(offset));
    return blocks.slice(Math.max(0, at - 1), at + 2).flatMap((block) => {
      let place = span(block)[0];
      return (block.dataset.sentences?.split(" ") ?? []).map((step) => (place += Number(step)));
    });
  };

  const between = (from, to) =>
    blocks
      .filter((block) => span(block)[0] < to && span(block)[1] > from)
      .map((block) =>
        [...block.textContent].slice(Math.max(0, from - span(block)[0]), to - span(block)[0]).join(""),
      )
      .join("");

  const whole = () => blocks.map((block) => block.textContent).join("");

  // Where the text is withheld: [offset, checksum before, checksum after] for each place that can be marked.
  const seals = blocks.flatMap((block) => JSON.parse(block.dataset.seals ?? "[]"));

  // Habits are named by their normalised forms, so one quotation mark or dash stands for all kinds.
  const MARKS = {
    '"': "[\"“”„‟«»‹›「」『』]|(?<!\\p{L})['‘’‚]|['‘’](?!\\p{L})",
    "—": "[‒–—―−]+|--+|(?<!\\p{L})-|-(?!\\p{L})",
    "…": "…|\\.{2,}",
    ".": "(?<!\\.)\\.(?!\\.)",
  };
  const UNSPACED =
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  const patternOf = (label) => {
    const spellings = [label, label.normalize("NFD")].map((form) =>
      form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("'", "['’‘ʼ]"),
    );
    const word = /\p{L}/u.test(label) && !UNSPACED.test(label);
    const [before, after] = word
      ? ["(?<![\\p{L}\\p{M}]|\\p{L}-)", label.endsWith("'") ? "" : "(?![\\p{L}\\p{M}]|['’-]\\p{L})"]
      : ["", ""];
    return new RegExp(
      Object.hasOwn(MARKS, label) ? MARKS[label] : `${before}(?:${spellings.join("|")})${after}`,
      "giu",
    );
  };

  // A block is searched only as it comes near the window.
  let pattern;
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting && pattern)) {
        nearing.unobserve(target);
        for (const node of textNodes(target)) {
          for (const { 0: found, index } of [...node.data.matchAll(pattern)].reverse()) {
            const match = node.splitText(index);
            match.splitText(found.length);
            match.replaceWith(inkseam.make("mark", {}, found));
          }
        }
      }
    },
    { rootMargin: "100% 0px" },
  );

  const highlight = (label) => {
    const marks = [...document.querySelectorAll(".block mark")];
    const paragraphs = new Set(marks.map((mark) => mark.parentNode));
    for (const mark of marks) mark.replaceWith(...mark.childNodes);
    for (const paragraph of paragraphs) paragraph.normalize();
    nearing.disconnect();
    pattern = label && patternOf(label);
    if (label) for (const block of blocks) nearing.observe(block);
  };

  inkseam.text = { insert, jump, offsetOf, reading, sentences, between, whole, seals, highlight };
}
