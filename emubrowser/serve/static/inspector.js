// All that comes from a page is shown through textContent, so it stays text.

const $ = (selector) => document.querySelector(selector);
const CHANGES = { raw: "removed or changed", rendered: "added or changed" };
const TYPING_PAUSE_MS = 150;

let page = null;
let latestQuery = 0;
let typing;

async function ask(path, body) {
  const headers = { "Content-Type": "application/json" };
  if ($("#token").value) headers.Authorization = `Bearer ${$("#token").value}`;
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
  if (response.status === 401) {
    $("#token").hidden = false;
    $("#token").focus();
    throw new Error("Enter the server's token.");
  }
  const answer = await response.json().catch(() => ({ error: `The server answered ${response.status}.` }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function counted(count, one, many) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

function row(text, className, depth = 0) {
  const element = Object.assign(document.createElement("div"), { textContent: text, className });
  element.style.setProperty("--depth", depth);
  return element;
}

function show(side, summary, rows, count) {
  $(`#${side} small`).textContent = summary + (rows.length < count ? `; the first ${rows.length} are shown` : "");
  $(`#${side} .lines`).replaceChildren(...rows);
}

function showOutlines() {
  for (const [side, change] of Object.entries(CHANGES)) {
    const { all, changed } = page[side];
    const { lines, count } = $("#changes").checked ? changed : all;
    const rows = lines.map(([depth, text, isChanged]) => row(text, isChanged ? "changed" : "", depth));
    show(side, `${counted(all.count, "line", "lines")}, ${changed.count.toLocaleString("en")} ${change}`, rows, count);
  }
}

async function refresh() {
  const number = ++latestQuery;
  const query = $("#query").value.trim();
  $("#complaint").hidden = true;
  $("#changes").disabled = Boolean(query);
  if (!query) return showOutlines();
  try {
    const found = await ask("inspector/query", { page: page.page, [$("#language").value]: query });
    if (number !== latestQuery) return;
    for (const [side, { count, lines }] of Object.entries(found)) {
      show(side, counted(count, "result", "results"), lines.map((line) => row(line, "match")), count);
    }
  } catch (error) {
    if (number === latestQuery) Object.assign($("#complaint"), { textContent: error.message, hidden: false });
  }
}

function tell(message, isError = false) {
  Object.assign($("#status"), { textContent: message, className: isError ? "error" : "" });
}

$("#load").addEventListener("submit", async (event) => {
  event.preventDefault();
  $("button").disabled = true;
  $("main").hidden = true;
  tell("Loading…");
  try {
    page = await ask("inspector/load", { url: $("#url").value });
    tell([page.title, page.url, `HTTP ${page.status}`, page.ended].filter(Boolean).join(" · "), page.status >= 400);
    $("#report").textContent = page.report;
    showOutlines();
    $("main").hidden = false;
    refresh();
  } catch (error) {
    tell(error.message, true);
  } finally {
    $("button").disabled = false;
  }
});

$("#query").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(refresh, TYPING_PAUSE_MS);
});
$("#language").addEventListener("change", () => {
  $("#query").placeholder = `Try a query, such as ${$("#language").value === "css" ? "a[href]" : "//a/@href"}`;
  refresh();
});
$("#changes").addEventListener("change", refresh);
