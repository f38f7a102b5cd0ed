// The page of `cull`. Its records are written by cull_page.py.

const culled = records("culled")[0]();
const MOST_DOTS = 30;

const clusters = culled.clusters.map((numbers, k) => {
  const members = numbers.map((number) => culled.records[number]);
  for (const member of members) member.cluster = k + 1;
  return { number: k + 1, members, kept: members.filter((member) => !member.reason) };
});

const names = (some) => some.map((record) => record.id).join(", ");
const fate = (record) =>
  swatch(record.reason ? "band3" : "band1", record.reason ? "removed" : "kept");

// Each kept record, beside those that went because of it.
function clusterView({ members, kept }) {
  const lost = new Map(kept.map((keeper) => [keeper, []]));
  for (const member of members) lost.get(culled.records[member.keeper])?.push(member);
  const chip = (record) =>
    html(
      "span",
      { class: "chip", title: record.description },
      html("bdi", {}, record.id),
      record.evidence && html("small", {}, record.evidence),
    );
  return html(
    "dl",
    { class: "stars" },
    kept.map((keeper) => [
      html("dt", {}, chip(keeper)),
      html("dd", {}, lost.get(keeper).map(chip)),
    ]),
  );
}

function clusterTable() {
  const dots = ({ members, kept }) => {
    const shown = Math.min(MOST_DOTS, members.length);
    const filled = Math.ceil((shown * kept.length) / members.length);
    const dot = (_, k) => html("i", { class: k < filled ? "band1" : "band3" });
    return html("span", { class: "key dots" }, Array.from({ length: shown }, dot), members.length);
  };
  const columns = [
    { title: "Cluster", kind: "name", key: (cluster) => cluster.number },
    { title: "Records", kind: "measure", falling: true, key: (c) => c.members.length, cell: dots },
    { title: "Kept", kind: "number", falling: true, key: (cluster) => cluster.kept.length },
    { title: "Members", kind: "words", key: (cluster) => names(cluster.members) },
  ];
  const text = (cluster) => names(cluster.members);
  const table = new Table({ columns, rows: clusters, text, detail: clusterView, noun: "cluster" });
  table.open(clusters[0]);
  return table.node;
}

function recordTable() {
  const columns = [
    { title: "Record", kind: "name", key: (record) => record.id },
    { title: "Fate", kind: "measure", key: (record) => (record.reason ? 0 : 1), cell: fate },
    { title: "Reason", kind: "measure", key: (record) => record.reason ?? "" },
    { title: "Partner", kind: "name", key: (record) => record.partner ?? "" },
    { title: "Evidence", kind: "measure", key: (record) => record.evidence ?? "" },
    {
      title: "Cluster",
      kind: "number",
      key: (record) => record.cluster ?? clusters.length + 1,
      cell: (record) => record.cluster ?? "",
    },
    { title: "Length", kind: "number", key: (record) => record.length },
    { title: "Description", kind: "words", key: (record) => record.description },
  ];
  const text = (record) => [record.id, record.reason, record.partner, record.description].join(" ");
  const table = new Table({ columns, rows: culled.records, text, noun: "record" });
  table.sort(1);
  return table.node;
}

function save() {
  const href = URL.createObjectURL(new Blob([records("fasta")[0]()]));
  html("a", { href, download: "kept.fa" }).click();
}

function start() {
  const total = culled.records.length;
  const removed = culled.records.filter((record) => record.reason).length;
  show(
    html("h1", {}, "A non-redundant set"),
    note(
      `Similar pairs expected by chance: ${culled.chance}`,
      html("button", { class: "more", onclick: save }, "Save the kept records as FASTA"),
    ),
    tiles([
      [total, "records"],
      [total - removed, "kept"],
      [removed, "removed"],
      [clusters.length, "clusters"],
    ]),
    clusters.length > 0 &&
      card(
        [
          "Clusters of similar records ",
          html("small", {}, "click one to see what went, and for which"),
        ],
        clusterTable(),
      ),
    card("Records", recordTable()),
  );
}

start();
