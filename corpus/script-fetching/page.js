const outcome = async script => (await next(script, "load", "error")).type;

check("integrity", async () => {
  const source = "log('ran')", digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(source));
  const right = `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
  for (const type of ["text/javascript", "module"]) {
    for (const [name, integrity] of Object.entries({ right, wrong: "sha256-AAAA", unknown: "md5-AAAA" })) {
      log(type, name, await outcome(add("script", { type, integrity, src: `${scriptURL(source)}&${name}` })));
    }
  }
});

check("JSON and CSS modules", async () => {
  const { default: sheet } = await import(served("p { top: 0 }", "text/css"), { with: { type: "css" } });
  log(sheet.cssRules[0].cssText);
  log("as a script", await outcome(add("script", { type: "module", src: served("{}", "application/json") })));
});

check("an SVG script with an unprefixed XLink href", async () => {
  const script = document.createElementNS("http://www.w3.org/2000/svg", "script");
  script.setAttributeNS("http://www.w3.org/1999/xlink", "href", scriptURL("log('ran')"));
  log(await outcome(document.body.appendChild(script)));
});

check("a script that started in a document without a window", async () => {
  const script = Object.assign(document.createElement("script"), { text: "log('ran')" });
  document.implementation.createHTMLDocument().body.append(script);
  document.body.append(script);
});

check("an error is reported before the script's microtasks", async () => {
  addEventListener("error", () => queueMicrotask(() => log("microtask of the first listener")));
  addEventListener("error", () => log("second listener"));
  await outcome(add("script", { src: scriptURL("throw new Error") }));
});

check("a request keeps its blob", async () => {
  const url = URL.createObjectURL(new Blob(["abcd"])), request = new Request(url, { headers: { Range: "bytes=1-2" } });
  URL.revokeObjectURL(url);
  const response = await fetch(request);
  log(response.status, response.headers.get("Content-Range"), await response.text());
});
