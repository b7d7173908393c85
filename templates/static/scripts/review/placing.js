// Which marks stand on this document's page, and where: the published ones, and this browser's own.
"use strict";
{
  const [BEFORE, AFTER] = [120, 160]; // characters that anchor a mark
  const { marks, text } = inkseam;
  const { record, stops, isPoint } = inkseam.reader;
  const found = new Map(); // offsets in a changed text, by the place that a mark was made at
  let find, unchanged;

  // Marks on one point, part or claim share a key, which is its anchor on the page.
  const keyOf = (stop) => (isPoint(stop) ? `at-${stop.offset}` : stop.id);

  // What a mark on a stop records, so that it can be found again.
  const anchor = (stop) => {
    const { offset } = stop;
    const seal =
      text.seals.find(([at]) => at === offset)?.slice(1) ??
      record.marks.find((mark) => mark.offset === offset)?.seal;
    return {
      subject: isPoint(stop) ? "breach" : stop.kind,
      author: stop.author || null,
      path: record.path,
      sha256: record.sha256,
      offset,
      before: text.between(offset - BEFORE, offset),
      after: text.between(offset, offset + AFTER),
      seal: seal ?? null,
    };
  };

  const search = (mark) => {
    const renamed = !marks.isNamed(record, mark);
    if (mark.seal)
      return text.seals.find(
        ([, before, after]) => after === mark.seal[1] && (!renamed || before === mark.seal[0]),
      )?.[0];
    return (find ??= inkseam.finder(text.whole(), record.body[0], text.sentences))(mark, renamed);
  };

  const offsetOf = (mark) => {
    const same = mark.path === record.path && mark.sha256 === record.sha256 ? record : unchanged?.(mark);
    if (same) return same.path === record.path ? mark.offset : undefined;
    if (!unchanged) return undefined;
    const made = `${mark.path} ${mark.sha256} ${mark.offset}`;
    if (!found.has(made)) found.set(made, search(mark));
    return found.get(made) ?? record.marks.find(({ id }) => id === mark.id)?.offset;
  };

  const keyFor = ({ subject, author }, offset) => {
    if (!(offset >= record.body[0] && offset < record.body[1])) return undefined;
    if (subject === "breach") return `at-${offset}`;
    const stop = stops.findLast(({ kind, card }) => kind === subject && card.dataset.start <= offset);
    return stop && (stop.author || null) === author ? stop.id : undefined;
  };

  // A mark of this browser's stands in for the state of it that was published, unless that is later.
  const placed = () => {
    const published = new Map(record.marks.map((mark) => [mark.id, mark]));
    const [own, unplaced] = [[], []];
    for (const mark of marks.all()) {
      if (published.get(mark.id)?.revision > mark.revision) continue;
      published.delete(mark.id);
      if (mark.decision === "withdrawn") continue;
      const stop = keyFor(mark, offsetOf(mark));
      const home = unchanged?.(mark);
      if (stop) own.push({ mark, stop });
      else if (unchanged && (home ? home.path === record.path : marks.isNamed(record, mark)))
        unplaced.push(mark);
    }
    return { own, published: [...published.values()].map((mark) => ({ mark, stop: mark.stop })), unplaced };
  };

  // The list of texts is loaded only if some mark might have been made on another state of this one.
  const prepare = async () => {
    const here = (mark) =>
      mark.sha256 === record.sha256 && mark.path === record.path && keyFor(mark, mark.offset);
    if (!marks.standing().every(here)) ({ unchanged } = await marks.catalogue());
  };

  inkseam.placing = { keyOf, anchor, placed, prepare };
}
