// Chances as columns. Pointing at one, or the arrow keys, reads it out.

import { h } from "../dom.js";
import { percent } from "../format.js";

const MOST_COLUMNS = 60;
const MOST_TICKS = 10;
const TAIL = 0.002;
const ROUNDING = 1e-12;

function sum(chances, from, to = Infinity) {
  const total = chances.reduce((all, [amount, chance]) => all + (amount >= from && amount <= to ? chance : 0), 0);
  return total > 1 - ROUNDING ? 1 : total;
}

/** `chances` and `before` hold [amount, chance] pairs, from 1 up. `before` is drawn as marks on the columns. */
export function columns({ title, chances, before = [], mean, unit }) {
  const bands = banded([...chances, ...before].sort(([one], [other]) => one - other));
  const tallest = Math.max(...bands.flatMap(({ from, to }) => [sum(chances, from, to), sum(before, from, to)]));
  const every = [1, 2, 5, 10].find((step) => bands.length / step <= MOST_TICKS * 1.5);
  const drawn = bands.map(({ from, to, label }, place) =>
    h(".column", { style: { "--share": sum(chances, from, to) / tallest } },
      before.length > 0 && h("span.before", { style: { "--share": sum(before, from, to) / tallest } }),
      (place + 1) % every === 0 && h("span.tick", to === Infinity ? label : from)));

  const readout = h("span.muted.figure");
  const read = (place) => {
    const { from, to, label } = bands[place];
    const orMore = `${from} or more: ${percent(sum(chances, from))}`;
    readout.textContent = to === Infinity ? orMore : `${label} ${unit}: ${percent(sum(chances, from, to))} · ${orMore}`;
    Object.assign(slider, { value: place }).setAttribute("aria-valuetext", readout.textContent);
    drawn.forEach((column, other) => column.classList.toggle("reached", other >= place));
  };
  const slider = h("input", {
    type: "range", min: 0, max: bands.length - 1, "aria-label": title, "data-key": title,
    oninput: () => read(Number(slider.value)),
    onpointermove: ({ offsetX }) => read(Math.max(0, Math.min(bands.length - 1, Math.floor((offsetX / slider.clientWidth) * bands.length)))),
  });
  read(Math.max(0, bands.findLastIndex(({ from }) => from <= Math.round(mean))));
  return h("figure.chart", h("figcaption.row.spread", h("h3.eyebrow", title), readout), h(".columns", drawn, slider));
}

/** Bands of equal width. A long thin tail is one last band. */
function banded(chances) {
  const most = chances.at(-1)[0];
  const last = chances.findLast(([amount]) => sum(chances, amount) >= TAIL * sum(chances, 1))[0];
  const width = Math.ceil(last / MOST_COLUMNS);
  return Array.from({ length: Math.ceil(last / width) }, (_, place) => {
    const [from, to] = [place * width + 1, (place + 1) * width];
    if (to >= last && to < most) return { from, to: Infinity, label: `${from}+` };
    return { from, to, label: width > 1 ? `${from}–${to}` : `${from}` };
  });
}
