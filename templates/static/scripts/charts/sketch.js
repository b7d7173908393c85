// A heatmap's first picture. It can be read and clicked while Plotly, which is large, is still on its way.
"use strict";
{
  const SHADES = 64;
  const { make } = inkseam;

  const shades = (scale) => {
    const pen = make("canvas", { width: SHADES, height: 1 }).getContext("2d", { willReadFrequently: true });
    const gradient = pen.createLinearGradient(0, 0, SHADES, 0);
    for (const stop of scale) gradient.addColorStop(...stop);
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, SHADES, 1);
    return new Uint32Array(pen.getImageData(0, 0, SHADES, 1).data.buffer);
  };

  // It takes its colours and measurements from the very figure that will replace it.
  inkseam.sketch = ({ data: [cells], layout }, labels, click) => {
    const { z, zmin, zmax, colorscale, reversescale } = cells;
    const { width, height, margin, xaxis, yaxis } = layout;
    const colours = reversescale ? shades(colorscale).reverse() : shades(colorscale);
    const shade = (value) =>
      value === null
        ? 0
        : colours[Math.round((SHADES - 1) * Math.min(1, Math.max(0, (value - zmin) / (zmax - zmin))))];
    const pixels = new Uint8ClampedArray(Uint32Array.from(z.flat(), shade).buffer);
    const [wide, high] = [(width - margin.l - margin.r) * xaxis.domain[1], height - margin.t - margin.b];
    const canvas = make("canvas", {
      width: z.length,
      height: z.length,
      style: `width:${wide}px;height:${high}px`,
      click: ({ offsetX, offsetY }) =>
        click({ x: Math.floor((z.length * offsetX) / wide), y: Math.floor((z.length * offsetY) / high) }),
    });
    canvas.getContext("2d").putImageData(new ImageData(pixels, z.length), 0, 0);
    const type = `width:${margin.l}px;font-size:${yaxis.tickfont.size}px;line-height:${high / z.length}px`;
    return make(
      "div",
      { class: "sketch", style: `height:${height}px;padding-top:${margin.t}px` },
      make(
        "div",
        { style: type },
        labels.map((label) => make("div", {}, label)),
      ),
      canvas,
    );
  };
}
