// Zeta: the words that one group keeps using and another avoids.
"use strict";
{
  const EACH_WAY = 18;
  const OTHERS = "All the others";

  inkseam.kinds.zeta = async ({ suffix }, choice) => {
    const [{ words, columns }] = await Promise.all([
      inkseam.data(`zeta${suffix}`),
      inkseam.scripts("counts"),
    ]);
    const { unpack, pool, percentages } = inkseam.counts;
    const column = columns.find(({ name }) => name === choice("column")) ?? columns[0];
    const { groups } = column;
    const first = groups.includes(choice("first")) ? choice("first") : groups[0];
    const rest = groups.filter((name) => name !== first);
    const second = rest.length === 1 ? rest[0] : (rest.find((name) => name === choice("second")) ?? "");
    const slices = await unpack(column);
    const [a, b] = [[first], second ? [second] : rest].map((names) =>
      percentages(pool(names.map((name) => slices[groups.indexOf(name)]))),
    );
    const markers = words
      .map((word, at) => [word, (a[at] - b[at]) / 100, a[at] / 100, b[at] / 100])
      .sort((x, y) => y[1] - x[1]);
    const sides = [
      markers.slice(0, EACH_WAY).filter((marker) => marker[1] > 0),
      markers.slice(-EACH_WAY).filter((marker) => marker[1] < 0),
    ];
    const labels = sides.flat().map(([word]) => word);

    const plot = (paper) => ({
      data: sides.map((side, at) => ({
        type: "bar",
        orientation: "h",
        name: paper.label([first, second || OTHERS][at]),
        marker: { color: paper.colours[at] },
        x: side.map((marker) => marker[1]),
        y: side.map((_, place) => place + at * sides[0].length),
        hovertext: side.map(
          ([word, , one, other]) =>
            `${paper.escaped(word)}: in ${Math.round(100 * one)}% against ${Math.round(100 * other)}% of slices`,
        ),
        hoverinfo: "text",
      })),
      layout: {
        width: paper.legend([first, second || OTHERS]).width,
        height: 19 * labels.length + 100,
        showlegend: true,
        barmode: "overlay",
        dragmode: false,
        margin: { l: paper.room(labels, 12), r: 16, t: 40, b: 44 },
        xaxis: paper.axis("Zeta"),
        yaxis: paper.names(labels.map(paper.label), 12),
      },
    });

    const same = (names) => names.map((name) => [name, name]);
    return {
      plot,
      table: () => ({ head: ["Word", "Zeta", first, second || OTHERS], rows: markers }),
      click: ({ y }) => inkseam.showWord(labels[y], "words", suffix),
      controls: [
        ...(columns.length > 1
          ? [
              {
                name: "column",
                label: "Group by",
                options: same(columns.map(({ name }) => name)),
                value: column.name,
              },
            ]
          : []),
        { name: "first", label: "Contrast", options: same(groups), value: first },
        {
          name: "second",
          label: "With",
          options: [...(rest.length > 1 ? [["", OTHERS]] : []), ...same(rest)],
          value: second,
        },
      ],
    };
  };
}
