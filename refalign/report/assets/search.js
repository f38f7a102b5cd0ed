// The page of `search`. Its records are written by search_page.py.

const { bands } = records("legend")[0]();
const [queries, results, targets] = ["query", "result", "target"].map(records);
const STATE_NAMES = { H: "helix", E: "strand", "-": "loop", b: "buried", e: "exposed" };
const MOST_LANES = 30;
const BLOCK = 60;

const stretch = ([start, end]) => `${start + 1}–${end}`;
const runs = (track) => [...track.matchAll(/(.)\1*/g)];

// The hits as bars under the query. Each takes the first lane in which it fits.
function overview({ query, hits, measure }, choose) {
  const length = query.sequence.length;
  const x = (position) => 8 + (684 * position) / length;
  const box = ([start, end]) => ({ x: x(start), width: Math.max(1, x(end) - x(start)) });
  const lanes = Array.from({ length: MOST_LANES }, () => []);
  const apart = (p, q) => x(p.a[1]) + 4 < x(q.a[0]) || x(q.a[1]) + 4 < x(p.a[0]);
  for (const hit of hits) lanes.find((lane) => lane.every((p) => apart(p, hit)))?.push(hit);
  const used = lanes.filter((lane) => lane.length);
  const pitch = Math.max(5, Math.min(16, 160 / used.length));
  const height = 50 + pitch * used.length;

  const elements = runs(query.ss3)
    .filter((run) => "HE".includes(run[1]))
    .map((run) =>
      svg("rect", {
        class: STATE_NAMES[run[1]],
        y: 22,
        height: 14,
        rx: run[1] === "H" ? 5 : 0,
        ...box([run.index, run.index + run[0].length]),
      }),
    );
  const bars = used.map((lane, k) =>
    lane.map((hit) => {
      const shape = { ...box(hit.a), y: 46 + k * pitch, height: 0.72 * pitch, rx: 2 };
      const title = `${targets[hit.target]().id}, ${measure} ${hit.significance}, ${stretch(hit.a)}`;
      return svg(
        "rect",
        { class: `hit band${hit.band}`, onclick: () => choose(hit), ...shape },
        svg("title", {}, title),
      );
    }),
  );
  const ruler = ticks(1, length, 10)
    .filter(Number.isInteger)
    .map((n) => [
      svg("line", { class: "rule", x1: x(n - 0.5), x2: x(n - 0.5), y1: 15, y2: height }),
      svg("text", { x: Math.min(684, x(n - 0.5)), y: 11, "text-anchor": "middle" }, n),
    ]);
  const hidden = hits.length - used.flat().length;
  return card(
    "Hits along the query",
    svg(
      "svg",
      { viewBox: `0 0 700 ${height}`, role: "img", "aria-label": "Hits along the query" },
      ruler,
      svg("rect", { class: "chain", ...box([0, length]), y: 27, height: 4 }),
      elements,
      bars,
    ),
    note(
      bands.map((limit, k) => swatch(`band${k}`, `E ≤ ${limit}`)),
      swatch(`band${bands.length}`, "higher"),
      elements.length > 0 && [swatch("helix", "helix"), swatch("strand", "strand")],
      hidden > 0 && `and ${count(hidden, "weaker hit")} in the table`,
    ),
  );
}

// The histogram of chance scores, and a function that marks a hit in it.
function chance(result) {
  const options = { label: "score; the last bin takes all beyond it", logarithmic: false };
  const figure = html("div", {});
  const draw = (change) =>
    figure.replaceChildren(histogram(result.histogram, Object.assign(options, change)));
  const onchange = (event) => draw({ logarithmic: event.target.checked });
  const node = card(
    "Scores seen, and expected by chance",
    figure,
    note(
      swatch("curve", `EVD, ${result.fit}`),
      html("label", {}, html("input", { type: "checkbox", onchange }), "log scale"),
    ),
  );
  draw({});
  return [node, (hit) => draw({ mark: { value: hit.score, label: `hit: ${hit.score}` } })];
}

// Put the alignment's gaps into a string that runs along one protein. `absent` is the gap's step.
function layOut(track, start, cigar, absent, gap) {
  return cigar.replace(/(\d+)(\D)/g, (_, size, step) =>
    step === absent ? gap.repeat(size) : track.slice(start, (start += Number(size))),
  );
}

function alignment(query, hit) {
  const sides = [
    ["query", query, hit.a[0], "D"],
    ["target", targets[hit.target](), hit.b[0], "I"],
  ].map(([label, protein, position, absent]) => {
    const laid = (track, gap) => track && layOut(track, position, hit.cigar, absent, gap);
    const states = [
      ["structure", laid(protein.ss3, " ")],
      ["burial", laid(protein.burial, " ")],
    ];
    return { label, position, residues: laid(protein.sequence, "-"), states };
  });
  const line = (kind, label, first, content, last) =>
    html(
      "div",
      { class: kind },
      html("span", { class: "label" }, label),
      html("span", { class: "place" }, first),
      html("code", {}, content),
      html("span", { class: "place" }, last),
    );

  const blocks = [];
  for (let start = 0; start < hit.matches.length; start += BLOCK) {
    const part = (text) => text.slice(start, start + BLOCK);
    const matches = part(hit.matches);
    const [upper, lower] = sides.map((side) => {
      const [residues, first] = [part(side.residues), side.position + 1];
      side.position += residues.replaceAll("-", "").length;
      const letters = runs(matches).map((run) =>
        html(run[1] === "|" ? "b" : "span", {}, residues.substr(run.index, run[0].length)),
      );
      const tracks = side.states
        .filter(([, track]) => track)
        .map(([name, track]) =>
          line(
            "track",
            name,
            "",
            runs(part(track)).map((run) =>
              html("span", { class: STATE_NAMES[run[1]] ?? "" }, run[0]),
            ),
          ),
        );
      return [line("residues", side.label, first, letters, side.position), ...tracks];
    });
    blocks.push(
      html("div", { class: "block" }, upper.reverse(), line("matches", "", "", matches), lower),
    );
  }
  return html("div", { class: "alignment" }, blocks);
}

function hitTable({ query, hits, measure, meanings }, opened) {
  const target = (hit) => targets[hit.target]();
  const ranks = new Map(hits.map((hit, k) => [hit, k]));
  const dot = (hit) => swatch(`band${hit.band}`, hit.significance);
  const decimals = hits.every((hit) => Number.isInteger(hit.score)) ? 0 : 1;
  const columns = [
    { title: "Target", kind: "name", key: (hit) => target(hit).id },
    // The hits come best first, and an E-value may be too small for a number.
    { title: measure, kind: "measure", key: (hit) => ranks.get(hit), cell: dot },
    {
      title: "Score",
      kind: "number",
      falling: true,
      key: (hit) => hit.score,
      cell: (hit) => hit.score.toFixed(decimals),
    },
    {
      title: "Identity",
      kind: "number",
      falling: true,
      key: (hit) => hit.identity,
      cell: (hit) => `${hit.identity}%`,
    },
    { title: "Query", kind: "number", key: (hit) => hit.a[0], cell: (hit) => stretch(hit.a) },
    { title: "Aligned", kind: "number", key: (hit) => hit.b[0], cell: (hit) => stretch(hit.b) },
    { title: "Length", kind: "number", key: (hit) => target(hit).sequence.length },
    { title: "Description", kind: "words", key: (hit) => target(hit).description },
  ];
  const detail = (hit) => {
    opened(hit);
    const title = target(hit).description && html("p", { class: "title" }, target(hit).description);
    const working = steps(hit.steps.map((step) => [...step, meanings[step[0]]]));
    return [title, html("div", { class: "beside" }, alignment(query, hit), working)];
  };
  const text = (hit) => `${target(hit).id} ${target(hit).description}`;
  const table = new Table({ columns, rows: hits, text, detail, noun: "hit" });
  table.sort(1);
  return table;
}

function resultView(result) {
  const { id, description, sequence } = result.query;
  const [figure, mark] = chance(result);
  const table = hitTable(result, mark);
  document.title = `${id} · refalign search`;
  return html(
    "article",
    {},
    html("h1", {}, html("bdi", {}, id), " ", html("small", {}, description)),
    note(`${count(sequence.length, "residue")}; ${result.summary}`),
    html(
      "div",
      { class: "figures" },
      overview(result, (hit) => table.reveal(hit)),
      figure,
    ),
    result.hits.length
      ? card(["Hits ", html("small", {}, "click one for its alignment and statistics")], table.node)
      : card("Hits", note("No target reached the E-value threshold.")),
  );
}

// Only one query is drawn at a time. The address names it, so that links and Back work.
function start() {
  if (!queries.length) return show(note("There were no queries."));
  const links = queries.map((query, k) => {
    const { id, description, best } = query();
    return html(
      "a",
      { href: `#${k + 1}`, title: `${id} ${description}` },
      html("bdi", {}, id),
      best ? swatch(`band${best.band}`, best.significance) : html("small", {}, "no hit"),
    );
  });
  const filter = filterBox(`Filter ${links.length} queries`, (passes) => {
    for (const link of links) link.hidden = !passes(link.title);
  });
  const place = html("div", { class: "result" });
  const draw = () => {
    const wanted = Number(location.hash.slice(1)) - 1;
    const current = links[wanted] ? wanted : 0;
    links.forEach((link, k) => link.setAttribute("aria-current", k === current));
    place.replaceChildren(resultView(results[current]()));
    links[current].scrollIntoView({ block: "nearest" });
    scrollTo(0, 0);
  };
  const list = links.length > 1 && html("nav", {}, filter, html("div", {}, links));
  show(html("div", { class: "queries" }, list, place));
  addEventListener("hashchange", draw);
  draw();
}

start();
