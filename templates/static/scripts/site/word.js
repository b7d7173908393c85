// A click on a word, anywhere, shows its rate by author and passages where it occurs.
"use strict";
{
  const { make, root } = inkseam;
  let parts;

  const build = () => {
    const [title, passages] = [make("h2", { id: "word-title", dir: "auto" }), make("div")];
    const chart = make(
      "figure",
      { class: "chart", "data-kind": "rates", "data-script": "curves", "data-name": "" },
      make(
        "figcaption",
        {},
        make("b", {}, "How often each author uses it"),
        "A question mark shows a questioned text.",
      ),
    );
    const close = make(
      "button",
      { type: "button", class: "close", "aria-label": "Close", click: () => dialog.close() },
      "×",
    );
    const dialog = make(
      "dialog",
      {
        "aria-labelledby": "word-title",
        closedby: "any",
        close: () => dialog.open || inkseam.showWord("", "", ""),
      },
      close,
      title,
      chart,
      passages,
    );
    document.body.append(dialog);
    return { dialog, title, passages, chart, figure: inkseam.figure(chart) };
  };

  const fromLexicon = async (word, suffix) => {
    const { words, wordsInAFile, groups, language } = await inkseam.data(`lexicon${suffix}`);
    const place = words.indexOf(word);
    if (place < 0) return undefined;
    const { counts, passages, sources } = await inkseam.data(
      `lexicon${suffix}-${Math.floor(place / wordsInAFile)}`,
    );
    const quote = ([row, offset, before, spelt, after]) => {
      const [title, author, url] = sources[row];
      return make(
        "blockquote",
        {},
        make(
          "p",
          { lang: language.code, dir: language.direction },
          "…",
          before,
          make("mark", {}, spelt),
          after,
          "…",
        ),
        make(
          "a",
          { href: `${root}${url}#at-${offset}&${new URLSearchParams({ habit: word })}`, dir: "auto" },
          author ? `${author}, ${title}` : `Questioned: ${title}`,
        ),
      );
    };
    return {
      rates: groups.map(({ title, questioned, words }, at) => [
        questioned ? `? ${title}` : title,
        (1000 * counts[place % wordsInAFile][at]) / Math.max(words, 1),
        questioned,
      ]),
      quotes: passages[place % wordsInAFile].map(quote),
    };
  };

  const fromTable = async (label, family, suffix) => {
    const [{ authors }, table] = await Promise.all([
      inkseam.data(`texts${suffix}`),
      inkseam.data(family + suffix),
      inkseam.scripts("counts"),
    ]);
    const column = table.labels.indexOf(label);
    const rows = column < 0 ? [] : await inkseam.counts.unpack(table.authors);
    return {
      rates: rows.map(({ counts, total }, at) => [
        authors[at].name,
        (1000 * counts[column]) / Math.max(total, 1),
        false,
      ]),
      quotes: [],
    };
  };

  inkseam.showWord = (word, family, suffix) => inkseam.keep({ word, family, suffix });
  const pick = inkseam.picking("word", "family", "suffix");

  const show = async ({ word: label, family, suffix }) => {
    if (!label || !/^[\w-]+$/.test(family + suffix)) return parts?.dialog.close();
    const listed = ["words", "punctuation"].includes(family) && (await fromLexicon(label, suffix));
    const { rates, quotes } =
      listed || (await fromTable(label, family === "words" ? "word-pairs" : family, suffix));
    if (inkseam.view().word !== label) return;
    const { dialog, title, passages, chart, figure } = (parts ??= build());
    title.textContent = family === "word-lengths" ? `Words of length ${label}` : label;
    chart.hidden = !rates.length;
    passages.replaceChildren(
      ...(quotes.length ? [make("h3", {}, "In use"), ...quotes] : []),
      rates.length ? "" : make("p", {}, "This report holds no rates by author for it."),
    );
    if (!dialog.open) dialog.showModal();
    if (rates.length) await figure.show(rates);
  };

  inkseam.wordButton = (label, family, suffix) =>
    make(
      "button",
      {
        type: "button",
        class: "word",
        dir: "auto",
        value: label,
        "data-family": family,
        "data-suffix": suffix,
      },
      label,
    );

  document.addEventListener("click", ({ target }) => {
    if (target.matches(".word[data-family]"))
      inkseam.showWord(target.value, target.dataset.family, target.dataset.suffix);
  });
  inkseam.onView(show, pick);
  show(pick(inkseam.view()));
}
