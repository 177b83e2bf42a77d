// Draws each page beside the one that led to it: as a labelled tree if there are few, or else in rings.
const { nodes: rows, edges } = JSON.parse(document.getElementById("data").textContent);
const [canvas, caption, finder] = ["graph", "pointed", "find"].map((id) => document.getElementById(id));
const context = canvas.getContext("2d");
const nodes = rows.map(([url, name, parent, depth, status, fault]) => ({ url, name, parent, depth, status, fault }));
const view = { x: 0, y: 0, zoom: 1 };
let pointed = null, dragged = 0, isDue = false, width, height;

// Each page gets a share of the breadth for each leaf below it.
const trunk = { level: -1, leaves: 0, taken: 0 };
nodes.forEach((node, index) => {
  node.parent = nodes[node.parent] ?? trunk;
  Object.assign(node, { level: node.parent.level + 1, leaves: 0, targets: edges[index].map((each) => nodes[each]) });
});
for (const node of [...nodes].reverse()) node.parent.leaves += node.leaves ||= 1;
const crowds = [];
for (const node of nodes) {
  node.taken = node.parent.taken;
  node.parent.taken += node.leaves;
  node.place = (node.taken + node.leaves / 2) / trunk.leaves;
  (crowds[node.level] ??= []).push(node);
}
const isTree = trunk.leaves <= 45 && crowds.length <= 7;

function layOut() {
  width = canvas.clientWidth;
  height = isTree ? Math.max(120, trunk.leaves * 26) : Math.min(width, 820);
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  canvas.style.height = `${height}px`;
  // A ring is as wide as its crowd needs, and its pages are staggered across it.
  const bands = crowds.map((crowd) => (crowd.length === 1 && !crowd[0].level ? 0 : 6 + Math.sqrt(crowd.length)));
  const scale = (height / 2 - 8) / bands.reduce((sum, band) => sum + band, 0);
  let inner = 0;
  crowds.forEach((crowd, level) => {
    const lanes = Math.ceil(crowd.length / 120);
    crowd.sort((one, other) => one.place - other.place).forEach((node, index) => {
      const radius = scale * (inner + bands[level] * (1 - (0.6 * (index % lanes)) / lanes));
      const angle = node.place * 2 * Math.PI;
      node.x = isTree ? 10 + (level * (width - 20)) / crowds.length : width / 2 + radius * Math.sin(angle);
      node.y = isTree ? 8 + node.place * (height - 8) : height / 2 - radius * Math.cos(angle);
    });
    inner += bands[level];
  });
  redraw();
}

const at = (node) => [node.x * view.zoom + view.x, node.y * view.zoom + view.y];

function join(pairs, colour, alpha) {
  Object.assign(context, { strokeStyle: colour, globalAlpha: alpha });
  for (const [from, to] of pairs) {
    const [x, y] = at(from), [toX, toY] = at(to), bend = x === toX ? x - 40 : (x + toX) / 2;
    context.beginPath();
    context.moveTo(x, y);
    isTree ? context.bezierCurveTo(bend, y, bend, toY, toX, toY) : context.lineTo(toX, toY);
    context.stroke();
  }
}

const branches = nodes.filter((node) => node.parent !== trunk).map((node) => [node.parent, node]);
const links = nodes.flatMap((node) => node.targets.map((target) => [node, target]));
const crossLinks = links.filter(([from, to]) => to.parent !== from && from.parent !== to);

function draw() {
  isDue = false;
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(`--${name}`);
  const fills = ["page", "warned", "failed"].map(colour), wanted = finder.value.toLowerCase();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  if (crossLinks.length <= 2000) join(crossLinks, colour("faint"), crossLinks.length > 200 ? 0.05 : 0.13);
  join(branches, colour("faint"), isTree ? 0.6 : nodes.length > 1000 ? 0.15 : 0.35);
  join(links.filter(([, to]) => to === pointed), colour("warned"), 0.7);
  join(links.filter(([from]) => from === pointed), colour("page"), 0.9);
  const size = isTree ? 5 : Math.min(5, Math.max(1.6, 60 / Math.sqrt(nodes.length)) * Math.sqrt(view.zoom));
  const isWanted = (node) => !wanted || `${node.url} ${node.name}`.toLowerCase().includes(wanted);
  for (const node of [...nodes].sort((one, other) => one.fault - other.fault)) {
    Object.assign(context, { fillStyle: fills[node.fault], globalAlpha: isWanted(node) ? 1 : 0.1 });
    context.beginPath();
    context.arc(...at(node), !isTree && (node.fault || (wanted && isWanted(node))) ? size + 1 : size, 0, 7);
    context.fill();
  }
  const inSight = nodes.filter((node) => isWanted(node) && at(node).every((v, i) => v > 0 && v < [width, height][i]));
  const room = isTree ? (view.zoom * width) / crowds.length - 24 : 200;
  Object.assign(context, { font: "12px system-ui, sans-serif", globalAlpha: 1 });
  for (const node of isTree || inSight.length <= 60 ? inSight : []) {
    let name = node.name.slice(0, 80);
    while (name.length > 2 && context.measureText(name).width > room) name = `${name.slice(0, -2)}…`;
    const [x, y] = at(node);
    context.fillStyle = colour("card");
    context.fillRect(x + 6, y - 7, context.measureText(name).width + 6, 14);
    context.fillStyle = colour("ink");
    context.fillText(name, x + 9, y + 4);
  }
}

function redraw() {
  if (!isDue) requestAnimationFrame(draw);
  isDue = true;
}

canvas.addEventListener("pointerdown", () => (dragged = 0));
canvas.addEventListener("pointermove", (event) => {
  if (event.buttons) {
    view.x += event.movementX;
    view.y += event.movementY;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    return redraw();
  }
  let nearest = null, least = 10;
  for (const node of nodes) {
    const [x, y] = at(node), distance = Math.hypot(x - event.offsetX, y - event.offsetY);
    if (distance < least) [nearest, least] = [node, distance];
  }
  if (nearest === pointed) return;
  pointed = nearest;
  canvas.style.cursor = pointed ? "pointer" : "";
  caption.textContent = pointed ? `${pointed.status || "No answer"} · depth ${pointed.depth} · ${pointed.url} · ${pointed.name}` : "";
  redraw();
});
canvas.addEventListener("click", () => pointed && dragged < 4 && open(pointed.url, "_blank", "noopener"));
canvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  const factor = Math.max(0.5 / view.zoom, Math.exp(-event.deltaY / 300));
  view.x = event.offsetX - (event.offsetX - view.x) * factor;
  view.y = event.offsetY - (event.offsetY - view.y) * factor;
  view.zoom *= factor;
  redraw();
});
finder.addEventListener("input", redraw);
addEventListener("resize", layOut);
layOut();
