// The map of a word and its neighbours.

import { svg } from "./dom.js";
import { exploring } from "./features.js";

const [WIDTH, HEIGHT, MARGIN_X, MARGIN_Y, LINE] = [560, 330, 70, 26, 18];
const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.y - b.y) < LINE;

/** Each label takes the nearest line, above or below its point, on which it covers no earlier one. */
function placed(words, points) {
  const taken = [];
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  ruler.font = `600 14px ${getComputedStyle(document.body).fontFamily}`;
  return words.map((near, index) => {
    const x = MARGIN_X + points[index][0] * (WIDTH - 2 * MARGIN_X);
    const y = MARGIN_Y + points[index][1] * (HEIGHT - 2 * MARGIN_Y);
    const width = ruler.measureText(near.word).width + 10;
    const sides = [{ left: x - 6, right: x + width, flipped: false }, { left: x - width, right: x + 6, flipped: true }];
    const options = [0, 0.5, -0.5, 1, -1, 2, -2].flatMap((lines) => sides.map((side) => ({ ...side, y: y + lines * LINE })));
    const fits = (box) => box.left > 0 && box.right < WIDTH && box.y > 8 && box.y < HEIGHT - 8 && !taken.some((other) => overlap(box, other));
    const box = options.find(fits) ?? options[0];
    taken.push(box);
    return { ...near, x, y: box.y, flipped: box.flipped };
  });
}

/** `words` begins with the one asked for, and each has a `kind`: asked, lexicon or own. */
export function drawMap(words, points) {
  const marks = placed(words, points);
  const [centre] = marks;
  const mark = ({ word, lang, kind, x, y, flipped }) =>
    svg("a", { class: kind, href: exploring({ word, lang: lang ?? "" }) },
      kind === "lexicon" ? svg("rect", { x: x - 4, y: y - 4, width: 8, height: 8 }) : svg("circle", { cx: x, cy: y, r: kind === "asked" ? 6 : 4.5 }),
      svg("text", { x: x + (flipped ? -9 : 9), y: y + 4.5, "text-anchor": flipped ? "end" : "start", lang }, word));
  return svg("svg", { class: "map", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": "Map of the nearest words" },
    marks.slice(1).map(({ x, y }) => svg("line", { x1: centre.x, y1: centre.y, x2: x, y2: y })),
    marks.map(mark));
}
