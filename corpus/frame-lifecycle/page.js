check("a window that is held across a navigation", async () => {
  const frame = await addFrame("old"), held = frame.contentWindow;
  frame.src = pageURL("new");
  await loaded(frame);
  held.postMessage("arrived", "*");
  log(held.document.body.textContent, held.history.state, (await next(held, "message")).data);
});

check("frames by index", async () => {
  const frame = add("iframe");
  window[0] = "replaced";
  log(Object.keys(window).includes("0"), window[0] === frame.contentWindow);
  frame.remove();
  log(0 in window);
});

check("an inner frame comes back as it was left", async () => {
  const outer = await addFrame(`<iframe src="${pageURL("first")}"></iframe>`), length = history.length;
  const inner = () => outer.contentDocument.querySelector("iframe");
  inner().contentWindow.location = pageURL("second");
  await loaded(inner());
  outer.contentWindow.location = pageURL("away");
  await loaded(outer);
  log("entries", history.length - length);
  history.back();
  await loaded(outer);
  log(inner().contentDocument.body.textContent);
});

check("unloading", async () => {
  const frame = await addFrame(""), { contentWindow, contentDocument } = frame;
  for (const type of ["pagehide", "visibilitychange", "unload"]) {
    contentWindow.addEventListener(type, () => log(type, contentDocument.visibilityState));
  }
  const listener = new contentWindow.Function("top.log('a removed frame still listens')");
  frame.remove();
  document.body.addEventListener("ping", listener);
  document.body.dispatchEvent(new Event("ping"));
});

check("open() erases handler attributes", async () => {
  const { contentDocument } = await addFrame(`<p onclick="log('clicked')">`);
  const paragraph = contentDocument.querySelector("p");
  contentDocument.open();
  paragraph.click();
  contentDocument.close();
});

check("stop() aborts requests", async () => {
  const { contentWindow } = await addFrame(""), slow = `${scriptURL("")}&delay=1000`;
  const request = new contentWindow.XMLHttpRequest();
  request.open("GET", slow);
  request.send();
  const outcomes = [next(request, "abort", "load").then(event => event.type), contentWindow.fetch(slow).catch(error => error.name)];
  contentWindow.stop();
  log(await Promise.all(outcomes));
});

check("the result of a javascript: URL ends an earlier navigation", async () => {
  const frame = await addFrame("");
  frame.contentWindow.location = `${pageURL("slow")}&delay=1000`;
  frame.contentWindow.location = "javascript:'scripted'";
  log((await loaded(frame)).contentDocument.body.textContent);
});

check("an image gets a document", async () => {
  const { contentDocument } = await loaded(add("iframe", { src: served("x", "image/png") }));
  log(contentDocument.contentType, contentDocument.body.children[0]);
});

check("a sandbox without allow-forms", async () => {
  const srcdoc = `<form onsubmit="top.log('submitted'); return false"><button></button></form>`;
  const { contentDocument } = await loaded(add("iframe", { sandbox: "allow-scripts allow-same-origin", srcdoc }));
  contentDocument.querySelector("button").click();
  attempt("domain", () => (contentDocument.domain = contentDocument.domain));
});

check("a sandbox is fixed for each document", async () => {
  const frame = await loaded(add("iframe", { sandbox: "allow-scripts allow-same-origin", srcdoc: "<form></form>" }));
  frame.removeAttribute("sandbox");
  frame.contentDocument.forms[0].onsubmit = () => (log("submitted"), false);
  frame.contentDocument.forms[0].requestSubmit();
});

check("stop() after parsing", async () => {
  const script = `onload = () => log("load"); addEventListener("DOMContentLoaded", () => (stop(), top.postMessage(0)))`;
  const frame = add("iframe", { src: pageURL(`<script>${script}</script>`) });
  await next(window, "message");
  log(frame.contentDocument.readyState);
});

check("elements do not hide what the window inherits", async () => {
  add("form", { name: "addEventListener" });
  log(typeof addEventListener);
});

check("the focus leaves a frame", async () => {
  const outside = add("input"), { contentDocument } = await addFrame("<input>");
  contentDocument.querySelector("input").focus();
  outside.focus();
  log(contentDocument.activeElement);
});
