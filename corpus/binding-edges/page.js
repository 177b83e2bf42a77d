check("a record is converted as it is read", async () => {
  const value = name => ({ toString: () => (log("converted", name), name) });
  new URLSearchParams({ a: value("a"), get b() { return log("read b"), value("b"); } });
  attempt("a bad name", () => new Headers({ get "\uffff"() { log("read"); } }));
});

check("exceptions are errors", async () => log(Error.isError(new DOMException()), Object.keys(new DOMException())));

check("structured clones", async () => {
  log(structuredClone(new ArrayBuffer(2, { maxByteLength: 8 })).maxByteLength);
  attempt("a false tag", () => structuredClone({ [Symbol.toStringTag]: "Date", kept: 1 }));
  attempt("an iterator", () => structuredClone([].values()));
});

check("location", async () => {
  log(Reflect.setPrototypeOf(location, {}), Reflect.setPrototypeOf(location, Location.prototype));
  log(Object.getOwnPropertyDescriptor(location, "valueOf"), Object.hasOwn(location, Symbol.toPrimitive));
});

check("receivers", async () => {
  attempt("a replaceable setter", () => Object.getOwnPropertyDescriptor(window, "self").set.call({}, 1));
  attempt("an iterator of another kind", () => URLSearchParams.prototype.keys.call(new Headers()));
  log("NodeFilter", NodeFilter.name, NodeFilter.prototype, NodeFilter.SHOW_TEXT);
});

check(":target", async () => {
  const targets = () => Array.from(document.querySelectorAll(":target"), element => element.id);
  add("p", { id: "A" }), add("p", { id: "%41" });
  location.hash = "%41";
  log(targets());
  history.replaceState(null, "", "#A");
  log(targets());
});

check("resolved values", async () => {
  const style = getComputedStyle(add("p", { style: "color: red; z-index: calc(1.5); letter-spacing: 0" }));
  log(style.caretColor, style.minWidth, style.zIndex, style.letterSpacing);
});
