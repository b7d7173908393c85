// From a view of the heatmap to its rows and the distances between them.
"use strict";
{
  const ANYONE = "*";
  const QUESTIONED = "?";

  // Whatever the address leaves out or gets wrong has a default. Among very many documents, that is a few authors'.
  const completed = (given, texts) => {
    const view = { order: "", filter: "", first: "", second: "", around: "", a: "", b: "", ...given };
    const crowded = texts.documents.length > texts.mostRows;
    if (view.by !== "document") view.by = texts.authors.length > 1 ? "author" : "document";
    if (
      !["words", "word-pairs", "char-4grams", "word-endings", "word-lengths", "punctuation"].includes(
        view.features,
      )
    )
      view.features = texts.features;
    if (!Object.hasOwn(inkseam.measures, view.measure)) view.measure = texts.measure;
    if (view.by === "document" && !view.first) {
      const owners = [view.a, view.b].map(
        (slug) => texts.documents.find((text) => text.slug === slug)?.owner,
      );
      [view.first, view.second] =
        crowded && texts.authors.length > 1 && !view.filter
          ? [owners[0] ?? texts.authors[0].slug, owners[1] ?? (owners[0] ? "" : texts.authors[1].slug)]
          : [ANYONE, ""];
    }
    return view;
  };

  const indexed = (texts) => {
    const slugs = new Map(texts.authors.map(({ name, slug }) => [name, slug]));
    texts.documents.forEach((text, place) =>
      Object.assign(text, { place, owner: slugs.get(text.author) ?? QUESTIONED }),
    );
    return texts;
  };

  // Each candidate row: an author or a document, with its `counts`.
  const candidates = async (view, texts, family, norms) => {
    const { unpack, pool, documents } = inkseam.counts;
    const passing = texts.documents.filter(
      ({ metadata }) =>
        !view.filter || Object.entries(metadata).some((pair) => pair.join("=") === view.filter),
    );
    const counted = (some) =>
      documents(
        family,
        some.map((text) => text.place),
        texts.rowsInAFile,
      );
    if (view.by === "document") {
      const chosen = passing.filter(
        ({ owner }) => [ANYONE, owner].includes(view.first) || owner === view.second,
      );
      return (await counted(chosen)).map((counts, at) => ({ ...chosen[at], counts }));
    }
    const works = Map.groupBy(passing, (text) => text.owner);
    const pooled = await unpack(norms.authors);
    const rows = texts.authors.map(
      async (author, at) =>
        works.has(author.slug) && {
          ...author,
          works: works.get(author.slug),
          counts: view.filter ? pool(await counted(works.get(author.slug))) : pooled[at],
        },
    );
    return (await Promise.all(rows)).filter(Boolean);
  };

  inkseam.select = async (given) => {
    const texts = indexed(await inkseam.data(`texts${given.suffix}`));
    const view = completed(given, texts);
    const family = view.features + view.suffix;
    const norms = await inkseam.data(family);
    const { scale, metric } = inkseam.measures[view.measure];
    const scaled = (row) => scale(inkseam.counts.percentages(row.counts), norms);
    const all = await candidates(view, texts, family, norms);

    let rows = all;
    if (all.length > texts.mostRows) {
      const centre = all.find(({ slug }) => slug === (view.around || view.a)) ?? all[0];
      const origin = scaled(centre);
      const near = all.map((row) => [
        [view.a, view.b].includes(row.slug) ? 0 : metric(origin, scaled(row)),
        row,
      ]);
      rows = near
        .sort(([a], [b]) => a - b)
        .slice(0, texts.mostRows)
        .map(([, row]) => row);
      view.around = centre.slug;
    }
    const points = rows.map(scaled);
    const distances = rows.map(() => new Array(rows.length).fill(0));
    points.forEach((point, a) => {
      for (let b = 0; b < a; b++) distances[a][b] = distances[b][a] = metric(point, points[b]);
    });
    return { view, texts, norms, all, rows, distances };
  };
}
