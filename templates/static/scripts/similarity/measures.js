// The nine measures and Ward's clustering, for whichever rows a reader picks. Tests hold them to the library's.
"use strict";
{
  const unscaled = (rates) => rates;
  const zScores = (rates, { mean, deviation }) =>
    rates.map((rate, at) => (deviation[at] > 1e-12 * mean[at] ? (rate - mean[at]) / deviation[at] : 0));
  const perFeature = (rates, norms) => zScores(rates, norms).map((z) => z / rates.length);
  const rankWeighted = (rates, norms) =>
    zScores(rates, norms).map((z, at) => (z * (rates.length + 1 - at)) / rates.length);

  const cosine = (a, b) => {
    let ab = 0,
      aa = 0,
      bb = 0;
    for (let at = 0; at < a.length; at++) {
      ab += a[at] * b[at];
      aa += a[at] * a[at];
      bb += b[at] * b[at];
    }
    return aa && bb ? Math.max(0, 1 - ab / Math.sqrt(aa * bb)) : Number(aa + bb > 0);
  };
  const manhattan = (a, b) => {
    let sum = 0;
    for (let at = 0; at < a.length; at++) sum += Math.abs(a[at] - b[at]);
    return sum;
  };
  const euclidean = (a, b) => {
    let sum = 0;
    for (let at = 0; at < a.length; at++) sum += (a[at] - b[at]) * (a[at] - b[at]);
    return Math.sqrt(sum);
  };
  const minmax = (a, b) => {
    let apart = 0,
      total = 0;
    for (let at = 0; at < a.length; at++) {
      apart += Math.abs(a[at] - b[at]);
      total += a[at] + b[at];
    }
    return apart && (2 * apart) / (total + apart);
  };
  const canberra = (a, b) => {
    let sum = 0,
      used = 0;
    for (let at = 0; at < a.length; at++) {
      if (a[at] + b[at] === 0) continue;
      sum += Math.abs(a[at] - b[at]) / (a[at] + b[at]);
      used++;
    }
    return used && (sum * a.length) / used;
  };

  // `part` grows with what one feature adds to the distance.
  const gap = (a, b) => Math.abs(a - b);
  inkseam.measures = {
    cosine: { scale: unscaled, metric: cosine, part: gap },
    euclidean: { scale: unscaled, metric: euclidean, part: gap },
    manhattan: { scale: unscaled, metric: manhattan, part: gap },
    minmax: { scale: unscaled, metric: minmax, part: gap },
    canberra: {
      scale: unscaled,
      metric: canberra,
      part: (a, b) => a + b && gap(a, b) / (a + b) + 1e-6 * gap(a, b),
    },
    delta: { scale: perFeature, metric: manhattan, part: gap },
    "cosine-delta": { scale: zScores, metric: cosine, part: (a, b) => -a * b },
    eder: { scale: rankWeighted, metric: manhattan, part: gap },
    argamon: { scale: perFeature, metric: euclidean, part: gap },
  };
  inkseam.zScores = zScores;

  // Forks, each after its branches. Leaves are numbered by their rows, and the forks after them.
  inkseam.ward = (distances) => {
    const apart = distances.map((row) => [...row]);
    const groups = distances.map((_, row) => ({ row, number: row, size: 1 }));
    const forks = [];
    while (groups.length > 1) {
      let [a, b] = groups;
      for (const one of groups) {
        for (const other of groups)
          if (one.row < other.row && apart[one.row][other.row] < apart[a.row][b.row]) [a, b] = [one, other];
      }
      const height = apart[a.row][b.row];
      groups.splice(groups.indexOf(b), 1);
      for (const { row, size } of groups) {
        const sum = (a.size + size) * apart[a.row][row] + (b.size + size) * apart[b.row][row] - size * height;
        apart[a.row][row] = apart[row][a.row] = sum / (a.size + b.size + size);
      }
      forks.push({ branches: [a.number, b.number], height });
      Object.assign(a, { number: distances.length + forks.length - 1, size: a.size + b.size });
    }
    return forks;
  };
}
