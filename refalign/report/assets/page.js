// What every page shares. Strings become text nodes and nothing else, so no name can be markup.
"use strict";

const ROWS_AT_ONCE = 100;

// The page's records of one kind. Each is a function that parses its record when first called.
function records(kind) {
  return Array.from(document.querySelectorAll(`script.${kind}`), (script) => {
    let record;
    return () => (record ??= JSON.parse(script.textContent));
  });
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const show = (...children) =>
  document.querySelector("main").replaceChildren(html("div", {}, children));
const note = (...text) => html("p", { class: "note" }, text);
const card = (title, ...children) =>
  html("section", { class: "card" }, html("h2", {}, title), children);
const swatch = (kind, text) => html("span", { class: "key" }, html("i", { class: kind }), text);
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const highest = (numbers) => numbers.reduce((x, y) => Math.max(x, y), -Infinity);

const tiles = (figures) =>
  html(
    "div",
    { class: "tiles" },
    figures.map(([number, label]) =>
      html("div", {}, html("b", {}, number.toLocaleString("en")), label),
    ),
  );

const steps = (list) =>
  html(
    "ol",
    { class: "steps" },
    list.map(([name, working, meaning]) =>
      html("li", {}, html("b", {}, name), html("span", {}, working), html("small", {}, meaning)),
    ),
  );

// A box that calls `changed` with a test for the texts that hold what was typed.
function filterBox(label, changed) {
  const oninput = (event) => {
    const typed = event.target.value.trim().toLowerCase();
    changed((text) => text.toLowerCase().includes(typed));
  };
  return html("input", { type: "search", placeholder: label, "aria-label": label, oninput });
}

// Round numbers from `low` to `high`, about `wanted` of them.
function ticks(low, high, wanted) {
  const rough = (high - low) / wanted || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, k) => Number(((first + k) * step).toPrecision(12)));
}

// Bars for `observed` and a curve for `expected`, with a line at `mark.value`.
// The axis stretches to reach the mark, if that leaves the bars a third of it.
function histogram({ start, width, observed, expected }, { mark, logarithmic, label }) {
  const [left, right, top, bottom] = [44, 410, 18, 164];
  const span = width * observed.length;
  const value = mark ? mark.value : start;
  const low = Math.max(start - span, Math.min(start, value - width));
  const reach = Math.max(start + span, value + width);
  const high = reach <= low + 3 * span ? reach : start + 1.15 * span;
  const x = (score) => left + ((right - left) * (score - low)) / (high - low);
  const most = Math.max(1, highest([...observed, ...expected]));
  const scale = logarithmic ? (n) => Math.log(Math.max(1, n / 0.3)) : (n) => n;
  const y = (n) => bottom - ((bottom - top) * scale(n)) / scale(most);
  const powers = Array.from({ length: 1 + Math.log10(most) }, (_, k) => 10 ** k);
  const levels = logarithmic ? powers : ticks(0, most, 4).filter(Number.isInteger);

  const bars = observed.map((n, k) => {
    const [from, to] = [x(start + k * width), x(start + (k + 1) * width)];
    const box = { x: from, width: 0.88 * (to - from), y: y(n), height: bottom - y(n) };
    return svg("rect", { class: "bin", ...box }, svg("title", {}, count(n, "score")));
  });
  const points = expected.map((n, k) => `${x(start + (k + 0.5) * width)},${y(n)}`).join(" ");
  const at = x(Math.max(low, Math.min(high, value)));
  const caption = value > high ? `${mark.label} →` : value < low ? `← ${mark.label}` : mark?.label;
  const side = at > (left + right) / 2 ? "end" : "start";
  return svg(
    "svg",
    { class: "histogram", viewBox: "0 0 420 198", role: "img", "aria-label": label },
    levels.map((n) => [
      svg("line", { class: "rule", x1: left, x2: right, y1: y(n), y2: y(n) }),
      svg("text", { x: left - 6, y: y(n) + 4, "text-anchor": "end" }, n),
    ]),
    bars,
    svg("polyline", { class: "curve", points }),
    ticks(low, high, 7).map((n) => svg("text", { x: x(n), y: 179, "text-anchor": "middle" }, n)),
    svg("text", { x: (left + right) / 2, y: 195, "text-anchor": "middle" }, label),
    mark &&
      svg(
        "g",
        { class: "mark" },
        svg("line", {
          class: at === x(value) ? "" : "beyond",
          x1: at,
          x2: at,
          y1: top - 3,
          y2: bottom,
        }),
        svg("text", { x: at, y: top - 7, "text-anchor": side }, caption),
      ),
  );
}

// A table that sorts and filters all of its rows, and draws them a hundred at a time.
// A column is {title, cell(row), key(row), kind, falling}; `falling` sorts the largest first.
// `detail(row)`, if given, is what opens under a row that is clicked.
class Table {
  constructor({ columns, rows, text, detail, noun }) {
    Object.assign(this, { columns, rows, text, detail, noun });
    this.order = [...rows];
    this.passes = () => true;
    this.opened = new Set();
    this.headers = columns.map((column, k) =>
      html(
        "th",
        { class: column.kind, scope: "col" },
        html("button", { onclick: () => this.sort(k) }, column.title),
      ),
    );
    this.body = html("tbody", {});
    this.footer = html("p", { class: "note" });
    this.filter = filterBox(`Filter ${noun}s`, (passes) => {
      this.passes = passes;
      this.draw();
    });
    const table = html("table", {}, html("thead", {}, html("tr", {}, this.headers)), this.body);
    this.node = html("div", { class: "table" }, this.filter, html("div", {}, table), this.footer);
    this.draw();
  }

  sort(k) {
    const { key, falling } = this.columns[k];
    const before = this.headers[k].getAttribute("aria-sort");
    const sign = (before ? before === "ascending" : falling) ? -1 : 1;
    for (const header of this.headers) header.removeAttribute("aria-sort");
    this.headers[k].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const words = new Intl.Collator("en", { numeric: true }).compare;
    const compare = (x, y) => (typeof x === "string" ? words(x, y) : x - y);
    this.order = [...this.rows].sort((x, y) => sign * compare(key(x), key(y)));
    this.draw();
  }

  draw(limit = ROWS_AT_ONCE) {
    const passing = this.order.filter((row) => this.passes(this.text(row)));
    this.lines = new Map(passing.slice(0, limit).map((row) => [row, this.line(row)]));
    this.body.replaceChildren(fill(new DocumentFragment(), {}, [...this.lines.values()]));
    for (const row of this.opened) if (this.lines.has(row)) this.open(row);
    const more = html(
      "button",
      { class: "more", onclick: () => this.draw(4 * limit) },
      "Show more",
    );
    this.footer.replaceChildren(
      `${this.lines.size} of ${count(this.rows.length, this.noun)} shown`,
    );
    if (passing.length > limit) this.footer.append(more);
  }

  line(row) {
    const cells = this.columns.map(({ cell, key, kind }) => {
      const content = (cell ?? key)(row);
      return html("td", { class: kind, ...(kind === "words" && { title: content }) }, content);
    });
    if (!this.detail) return html("tr", {}, cells);
    const onclick = () => getSelection().isCollapsed && this.toggle(row);
    const onkeydown = (event) => event.key === "Enter" && this.toggle(row);
    return html("tr", { tabindex: 0, "aria-expanded": false, onclick, onkeydown }, cells);
  }

  open(row) {
    const cell = html("td", { colspan: this.columns.length }, this.detail(row));
    this.opened.add(row);
    this.lines.get(row).setAttribute("aria-expanded", true);
    this.lines.get(row).after(html("tr", { class: "detail" }, cell));
  }

  toggle(row) {
    if (!this.opened.delete(row)) return this.open(row);
    this.lines.get(row).setAttribute("aria-expanded", false);
    this.lines.get(row).nextSibling.remove();
  }

  // Open a row and scroll to it, even if the filter or the limit has hidden it.
  reveal(row) {
    this.filter.value = "";
    this.passes = () => true;
    this.opened.add(row);
    this.draw(Math.max(ROWS_AT_ONCE, this.order.indexOf(row) + 1));
    this.lines.get(row).focus({ preventScroll: true });
    this.lines.get(row).scrollIntoView({ block: "center" });
  }
}
