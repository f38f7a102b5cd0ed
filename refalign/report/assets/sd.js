// The page of `sd`. Its record is written by sd_page.py.

const scores = records("scores")[0]();

function pairView({ score, mean, sigma, sd, error, identity, hssp, shuffled }) {
  const shuffles = shuffled.observed.reduce((x, y) => x + y);
  const mark = { value: score, label: `real score: ${score}` };
  const formula = `(${score} − ${mean.toFixed(2)}) / ${sigma.toFixed(2)} = `;
  return html(
    "div",
    { class: "beside" },
    html(
      "div",
      {},
      histogram(shuffled, { mark, label: "score" }),
      note(swatch("bin", count(shuffles, "shuffle")), swatch("curve", "normal curve")),
    ),
    steps([
      ["Score", `V = ${score}`, "Of the two sequences as they are."],
      [
        "Shuffles",
        `mean = ${mean.toFixed(2)}, σ = ${sigma.toFixed(2)}`,
        "What their lengths and compositions alone would score.",
      ],
      [
        "SD score",
        `${sigma ? formula : ""}${sd.toFixed(2)} ± ${error.toFixed(2)}`,
        `From ${scores.threshold} on, a pair counts as similar. More shuffles narrow the error.`,
      ],
      [
        "Identity",
        `${identity.toFixed(1)}%`,
        `${Math.abs(hssp).toFixed(1)} points ${hssp < 0 ? "below" : "above"} the HSSP threshold.`,
      ],
    ]),
  );
}

function pairTable(rows) {
  const number = (title, name, digits) => ({
    title,
    kind: "number",
    falling: true,
    key: (pair) => pair[name],
    cell: (pair) => pair[name].toFixed(digits),
  });
  const dot = ({ sd }) => swatch(sd >= scores.threshold ? "band1" : "band3", sd.toFixed(2));
  const columns = [
    { title: "A", kind: "name", key: (pair) => pair.a },
    { title: "B", kind: "name", key: (pair) => pair.b },
    { title: "SD score", kind: "measure", falling: true, key: (pair) => pair.sd, cell: dot },
    { title: "Score", kind: "number", falling: true, key: (pair) => pair.score },
    number("Mean", "mean", 1),
    number("σ", "sigma", 2),
    number("Identity, %", "identity", 1),
  ];
  const text = (pair) => `${pair.a} ${pair.b}`;
  const table = new Table({ columns, rows, text, detail: pairView, noun: "pair" });
  table.sort(2);
  table.open(rows[0]);
  return table.node;
}

function start() {
  const { total, similar, threshold, pairs } = scores;
  const mark = { value: threshold, label: `SD ${threshold}` };
  const label = "SD score; the end bins take all beyond them";
  const which = total > pairs.length ? `the highest ${pairs.length.toLocaleString("en")}; ` : "";
  show(
    html("h1", {}, "SD scores"),
    total > 1 &&
      card(
        "All pairs",
        html(
          "div",
          { class: "beside" },
          histogram(scores.histogram, { mark, label, logarithmic: true }),
          tiles([
            [total, "pairs"],
            [similar, `at SD ${threshold} or more`],
          ]),
        ),
      ),
    total
      ? card(["Pairs ", html("small", {}, `${which}click one for its shuffles`)], pairTable(pairs))
      : note("No pair reached the threshold."),
  );
}

start();
