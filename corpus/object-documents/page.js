check("object", async () => {
  const object = await loaded(add("object", { data: pageURL("inside"), name: "inner" }));
  log(object.contentDocument.body.textContent, frames.length, inner.frameElement === object);
  object.remove();
  log(object.contentWindow, frames.length);
});

check("embed", async () => {
  await loaded(add("embed", { type: "text/html", src: pageURL("<script>log(frameElement)</script>") }));
});

check("a picture", async () => {
  const data = served("<svg xmlns='http://www.w3.org/2000/svg'/>", "image/svg+xml");
  log((await loaded(add("object", { data }))).getSVGDocument().documentElement);
});

check("a missing document", async () => log((await next(add("object", { data: "missing.html" }), "load", "error")).type));
