"""What makes a downloaded figure unfit for a paper, measured on the file itself."""

import base64

PAGE_WIDTH = 482  # points: 17 cm

# The faults of an SVG file's labels, all of their texts, how often a leader runs through one, and the
# smallest one's size as a share of the width.
INSPECT_SVG = """(source) => {
    const svg = new DOMParser().parseFromString(source, 'image/svg+xml').documentElement;
    const holder = document.body.appendChild(document.createElement('div'));
    holder.style = 'all: initial; position: absolute';
    const frame = holder.attachShadow({ mode: 'open' }).appendChild(svg).getBoundingClientRect();
    const boxOf = (element) => {  // Firefox pads what getBoundingClientRect gives
        const [own, matrix] = [element.getBBox(), element.getScreenCTM()];
        const [a, b] = [[own.x, own.y], [own.x + own.width, own.y + own.height]]
            .map((corner) => new DOMPoint(...corner).matrixTransform(matrix));
        return new DOMRect(a.x, a.y, b.x - a.x, b.y - a.y);
    };
    const boxed = (query) => [...svg.querySelectorAll(query)]
        .map((element) => [element, boxOf(element)]).filter(([, box]) => box.width);
    const labels = boxed('text').filter(([text]) => text.textContent.trim());
    const meet = (a, b, leeway) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > leeway
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > leeway;
    const dots = boxed('.scatterlayer .point').filter(([dot]) => dot.style.opacity !== '0');
    const faults = labels.flatMap(([text, box], at) => {
        const past = [frame.left - box.left, box.right - frame.right];
        past.push(frame.top - box.top, box.bottom - frame.bottom);
        const under = labels.slice(0, at).filter(([, other]) => meet(box, other, 1.5));
        const onDot = dots.some(([, dot]) => meet(box, dot, 1));
        return [
            ...(Math.max(...past) > 0.5 ? ['is clipped'] : []),
            ...(/.…|…./.test(text.textContent) ? ['is shortened'] : []),
            ...under.map(([other]) => `covers ${other.textContent}`),
            ...(text.closest('.annotation') && onDot ? ['covers a point'] : []),
        ].map((fault) => `${text.textContent} ${fault}`);
    });
    if (svg.querySelector('.scrollbar')?.getAttribute('height') > 0) faults.push('the legend scrolls');
    const smallest = Math.min(...labels.map(([text]) => parseFloat(getComputedStyle(text).fontSize)));
    const texts = labels.map(([text]) => [...text.childNodes].map((line) => line.textContent).join(' '));
    const struck = [...svg.querySelectorAll('.annotation-arrow-g > path:first-child')].flatMap((leader) => {
        const steps = Array.from({ length: leader.getTotalLength() }, (_, at) =>
            new DOMPoint(leader.getPointAtLength(at).x, leader.getPointAtLength(at).y)
                .matrixTransform(leader.getScreenCTM()));
        return labels.filter(([text, box]) => !leader.closest('.annotation').contains(text)
            && steps.some(({ x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom));
    }).length;
    holder.remove();
    return { faults, texts, struck, smallest: smallest / frame.width };
}"""

# A PNG file's size, its share of inked pixels, and how many on its rim are not plain white.
INSPECT_PNG = """async (encoded) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${encoded}` });
    await image.decode();
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const inked = (...box) => new Uint32Array(canvas.getImageData(...box).data.buffer)
        .reduce((count, pixel) => count + (pixel !== 0xffffffff), 0);
    const rim = inked(0, 0, width, 1) + inked(0, height - 2, width - 1, 1)
        + inked(0, 0, 1, height) + inked(width - 2, 0, 1, height - 1);
    return { width, height, rim, ink: inked(0, height >> 2, width, height >> 1) / (width * height) };
}"""


def inspect_svg(page, content):
    return page.evaluate(INSPECT_SVG, content.decode())


def inspect_png(page, content):
    return page.evaluate(INSPECT_PNG, base64.b64encode(content).decode())
