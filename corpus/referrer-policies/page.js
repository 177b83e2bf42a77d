const referrerSentBy = async source => (await (await source.fetch("/api/echo")).json()).headers.referer;

check("a meta element", async () => {
  for (const policy of ["no-referrer", "never", "origin"]) {
    log(policy, await referrerSentBy((await addFrame(`<meta name=referrer content=${policy}>`)).contentWindow));
  }
});

check("a header", async () => {
  const frame = add("iframe", { src: `${pageURL("")}&header=Referrer-Policy:unknown, origin` });
  log(await referrerSentBy((await loaded(frame)).contentWindow));
});

check("frames", async () => {
  const frame = await loaded(add("iframe", { referrerPolicy: "origin", src: pageURL("") }));
  log(frame.contentDocument.referrer);
  log(add("iframe").contentDocument.referrer);
});

check("links", async () => {
  const frame = add("iframe", { name: "view" });
  for (const properties of [{}, { rel: "noreferrer" }, { referrerPolicy: "origin" }]) {
    add("a", { href: pageURL(JSON.stringify(properties)), target: "view", ...properties }).click();
    log(properties, (await loaded(frame)).contentDocument.referrer);
  }
});
