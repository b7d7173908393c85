// Finding a mark's words in a text that has changed since. This is the twin of rendering/anchors.py, which
// explains the numbers; it serves marks that no build has seen.
"use strict";
{
  const [RUN, OPENING, FEWEST, TELLING, SLACK, MOST_TRIED] = [8, 48, 12, 40, 60, 20];
  const RENAMED = 0.7;
  const WORD = /[\p{L}\p{N}]+/gu;
  const lettersOf = (text) => text.match(WORD)?.join("") ?? "";
  const range = (from, to, step = 1) =>
    Array.from({ length: Math.max(0, Math.ceil((to - from) / step)) }, (_, at) => from + at * step);
  const nearest = (numbers, target) =>
    numbers.toSorted((a, b) => Math.abs(a - target) - Math.abs(b - target))[0];

  const occurrences = (text, piece) => {
    const found = [];
    for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) found.push(at);
    return found;
  };

  const openingOf = (after) => {
    let length = 0;
    for (const sentence of after.split(/(?<=[.!?。])/))
      if (length < FEWEST) length += lettersOf(sentence).length;
    return Math.min(OPENING, length);
  };

  const compare = (letters, wanted, cut, opening, begin) => {
    const low = Math.max(0, begin - SLACK);
    const window = letters.slice(low, Math.max(0, begin + wanted.length + SLACK));
    const run = (first) => wanted.slice(first, first + RUN);
    const runs = range(0, wanted.length - RUN + 1).filter((first) => window.includes(run(first)));
    const agreeing = new Set(runs.flatMap((first) => range(first, first + RUN)));
    const kept = range(cut, cut + opening).filter((at) => agreeing.has(at));
    if (!kept.length || 2 * kept.length < opening || agreeing.size < Math.min(TELLING, wanted.length / 2))
      return [];
    const first = runs.findLast((one) => one <= kept[0]);
    const hit = low + nearest(occurrences(window, run(first)), begin + first - low);
    return [{ at: hit + kept[0] - first, lost: kept[0] - cut, agreeing: agreeing.size }];
  };

  // `text` starts at the offset `start`, and `sentences(offset)` gives their starts around an offset.
  // The result gives a mark's offset in the text, if its words are there. A `renamed` text must agree more.
  inkseam.finder = (text, start, sentences) => {
    const letters = lettersOf(text);
    const offsets = []; // of each letter
    let next = start;
    for (const [, gap, word] of text.matchAll(/([^\p{L}\p{N}]*)([\p{L}\p{N}]*)/gu)) {
      next += [...gap].length;
      for (const letter of word) offsets.push(...Array(letter.length).fill(next++));
    }
    const letterAt = (offset) => {
      let [low, high] = [0, offsets.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        [low, high] = offsets[middle] < offset ? [middle + 1, high] : [low, middle];
      }
      return low;
    };

    return ({ before, after, offset }, renamed) => {
      const [cut, wanted, opening] = [lettersOf(before).length, lettersOf(before + after), openingOf(after)];
      if (wanted.length < FEWEST) return undefined;
      const near = letterAt(offset) - cut;
      const exact = occurrences(letters, wanted);
      const begins = exact.length
        ? exact
        : range(
            Math.max(0, cut - 3 * RUN),
            Math.min(cut + opening, wanted.length - RUN + 1),
            RUN / 2,
          ).flatMap((first) =>
            occurrences(letters, wanted.slice(first, first + RUN)).map((hit) => hit - first),
          );
      const [match] = [...Map.groupBy(begins, (begin) => begin).values()]
        .sort((a, b) => b.length - a.length || Math.abs(a[0] - near) - Math.abs(b[0] - near) || a[0] - b[0])
        .slice(0, MOST_TRIED)
        .flatMap(([begin]) => compare(letters, wanted, cut, opening, begin))
        .sort((a, b) => b.agreeing - a.agreeing);
      if (!match || (renamed && match.agreeing < Math.max(TELLING, RENAMED * wanted.length)))
        return undefined;
      const found = offsets[match.at];
      const sentence = sentences(found).findLast((place) => place <= found);
      return sentence >= 0 && match.at - letterAt(sentence) <= (match.lost && match.lost + FEWEST)
        ? sentence
        : found;
    };
  };
}
