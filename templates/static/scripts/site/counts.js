// The site's count tables, loaded a file at a time.
"use strict";
{
  const unpacked = new WeakMap();
  const ARRAYS = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array };

  const inflate = async ({ counts, width, totals }) => {
    const cells = new ARRAYS[width](await inkseam.inflate(counts).arrayBuffer());
    const size = cells.length / totals.length;
    return totals.map((total, row) => ({ total, counts: cells.subarray(row * size, (row + 1) * size) }));
  };

  // Rows of { counts, total }.
  const unpack = (packed) => {
    if (!unpacked.has(packed)) unpacked.set(packed, inflate(packed));
    return unpacked.get(packed);
  };

  const pool = (rows) => {
    const counts = new Float64Array(rows[0].counts.length);
    for (const row of rows) for (let at = 0; at < counts.length; at++) counts[at] += row.counts[at];
    return { counts, total: rows.reduce((sum, row) => sum + row.total, 0) };
  };

  const percentages = ({ counts, total }) => {
    const shares = new Float64Array(counts.length);
    for (let at = 0; at < counts.length; at++) shares[at] = (100 * counts[at]) / Math.max(total, 1);
    return shares;
  };

  // The rows of some documents, given by their places in the list of texts.
  const documents = async (family, places, rowsInAFile) => {
    const numbers = [...new Set(places.map((place) => Math.floor(place / rowsInAFile)))];
    const files = new Map(
      await Promise.all(numbers.map(async (n) => [n, await unpack(await inkseam.data(`${family}-${n}`))])),
    );
    return places.map((place) => files.get(Math.floor(place / rowsInAFile))[place % rowsInAFile]);
  };

  inkseam.counts = { unpack, pool, percentages, documents };
}
