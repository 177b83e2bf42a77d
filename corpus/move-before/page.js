check("state is kept", async () => {
  const moved = add("div", { innerHTML: "<iframe></iframe><input><style></style><p popover=manual></p>" });
  const [frame, input, style, popover] = moved.children, { contentWindow } = frame, destination = add("section");
  style.sheet.insertRule("input { z-index: 3 }");
  popover.showPopover();
  input.focus();
  const observer = new MutationObserver(() => {});
  observer.observe(document.body, { childList: true, subtree: true });
  destination.moveBefore(moved, null);
  log(moved.parentNode === destination, frame.contentWindow === contentWindow, document.activeElement);
  log(getComputedStyle(input).zIndex, popover.matches(":popover-open"));
  log(observer.takeRecords().map(record => [record.removedNodes.length, record.addedNodes.length]));
});

check("custom elements", async () => {
  class Plain extends HTMLElement {
    connectedCallback() { log(this.localName, "connected"); }
    disconnectedCallback() { log(this.localName, "disconnected"); }
  }
  customElements.define("x-plain", Plain);
  customElements.define("x-aware", class extends Plain { connectedMoveCallback() { log(this.localName, "moved"); } });
  for (const element of [add("x-plain"), add("x-aware")]) document.body.moveBefore(element, document.body.firstChild);
});

check("refusals", async () => {
  const outer = add("div", { innerHTML: "<p></p>" }), inner = outer.firstChild;
  attempt("from another tree", () => outer.moveBefore(document.createElement("p"), null));
  attempt("into itself", () => inner.moveBefore(outer, null));
  attempt("before a stranger", () => document.body.moveBefore(inner, inner.appendChild(new Text())));
  attempt("a doctype", () => document.moveBefore(document.doctype, null));
  attempt("before itself", () => outer.moveBefore(inner, inner));
});
