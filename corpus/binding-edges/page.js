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

check("resolved values", async () => {
  const style = getComputedStyle(add("p", { style: "color: red; z-index: calc(1.5); letter-spacing: 0" }));
  log(style.caretColor, style.minWidth, style.zIndex, style.letterSpacing);
});
