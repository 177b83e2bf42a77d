// Objects that no constructor makes without help, as receivers and arguments for fuzz.js.
async function makeSamples(attempt) {
  const SVG = "http://www.w3.org/2000/svg", $ = selector => document.querySelector(selector);
  const settled = request => new Promise(resolve => (request.onsuccess = request.onerror = resolve));
  const xml = new DOMParser().parseFromString("<!DOCTYPE a><?a b?><a xmlns:b='c' b:d=''><![CDATA[e]]></a>", "text/xml");
  const found = [window, document, xml, ...xml.childNodes, xml.documentElement.firstChild, ...$("body").childNodes];
  found.push(...document.querySelectorAll("*"));
  for (const name of TAGS.html) found.push($("div").appendChild(document.createElement(name)));
  for (const name of TAGS.svg) found.push($("svg").appendChild(document.createElementNS(SVG, name)));
  const pen = attempt(() => document.createElement("canvas").getContext("2d"));
  const keep = value => void found.push(value);
  const makers = [
    () => new Comment("a"), () => new DocumentFragment, () => $("p").attachShadow({ mode: "open" }),
    () => $("p").attributes[0], () => getComputedStyle($("p")), () => getSelection(), () => matchMedia("all"),
    () => { const range = new Range; return range.selectNodeContents($("form")), range; },
    () => new StaticRange({ startContainer: xml, startOffset: 0, endContainer: xml, endOffset: 9 }),
    () => document.createTreeWalker(document), () => document.createNodeIterator(document),
    () => document.createExpression("//*"), () => document.evaluate("//*", document, null, 7),
    () => $("p").getClientRects(), () => $("p").getBoundingClientRect(), () => $("form").elements.r,
    () => $("p").animate({ opacity: [0, 1] }, 9), () => new File(["a"], "b"), () => new Request("data:,a"),
    () => new Response("a"), () => new URL("http://a/?b=c"), () => new FormData($("form")), () => new Event("a"),
    () => new EventSource("data:,"), () => new Worker("data:,"), () => new FontFace("a", "url(b)"),
    () => new ReadableStream({ start: keep }).getReader(), () => new WritableStream({ start: keep }).getWriter(),
    () => new ReadableStream({ type: "bytes", start: keep }).getReader({ mode: "byob" }),
    () => new TransformStream({ start: keep }), () => new CompressionStream("gzip"), () => new DecompressionStream("gzip"),
    () => new ByteLengthQueuingStrategy({ highWaterMark: 1 }), () => new CountQueuingStrategy({ highWaterMark: 1 }),
    () => new MessageChannel, () => new XMLHttpRequest, () => new AbortController, () => performance.mark("a"),
    () => performance.measure("a"), () => performance.getEntriesByType("navigation")[0],
    () => { const transfer = new DataTransfer; return transfer.setData("a", "b"), transfer; },
    () => new Touch({ identifier: 1, target: document }), () => new TouchEvent("a"),
    () => new FormDataEvent("a", { formData: new FormData }), () => new PromiseRejectionEvent("a", { promise: new Promise(keep) }),
    () => (customElements.define("x-y", class extends HTMLElement { static formAssociated = true; }), document.createElement("x-y").attachInternals()),
    () => { const observer = new MutationObserver(keep); return observer.observe($("p"), { attributes: true }), $("p").id = "q", observer.takeRecords()[0]; },
    () => new ResizeObserver(entries => found.push(entries[0], entries[0].contentBoxSize[0])).observe($("p")),
    () => new IntersectionObserver(entries => keep(entries[0])).observe($("p")),
    () => new PerformanceObserver(keep).observe({ type: "mark", buffered: true }), () => requestIdleCallback(keep),
    ...["Point", "Length", "Number", "Angle", "Matrix", "Rect", "Transform"].map(kind => () => $("svg")[`createSVG${kind}`]()),
    () => pen, () => pen.createLinearGradient(0, 0, 1, 1), () => pen.measureText("a"),
    () => new ImageData(1, 1), () => IDBKeyRange.bound(0, 9),
    () => $("form").elements, () => $("select").options, () => document.createElement("unknown"),
    () => document.createElementNS("http://www.w3.org/1998/Math/MathML", "math"), () => $("polygon").points,
    () => $("text").x, () => $("text").x.baseVal, () => $("svg").preserveAspectRatio, () => $("clipPath").clipPathUnits,
    () => $("svg").preserveAspectRatio.baseVal, () => $("video").buffered, () => $("video").textTracks,
    () => $("video").addTextTrack("captions"), () => $("video").addTextTrack("captions").cues, () => new VTTCue(0, 1, "a"),
    () => document.createEvent("TextEvent"), () => document.createEvent("BeforeUnloadEvent"),
    () => pen.createPattern($("canvas"), ""), () => createImageBitmap(new ImageData(1, 1)).then(keep),
    () => navigator.locks.request("a", keep), () => navigator.permissions.query({ name: "camera" }).then(keep),
    () => navigator.geolocation.getCurrentPosition(keep, keep),
    () => crypto.subtle.importKey("raw", new Uint8Array(16), { name: "HMAC", hash: "SHA-256" }, true, ["sign"]).then(keep),
    () => new ReadableStream({ type: "bytes", autoAllocateChunkSize: 4, pull: each => keep(each.byobRequest) }).getReader().read(),
    () => new WebSocket("ws://blocked.invalid"),
    ...[...document.styleSheets[0].cssRules].flatMap(rule => [() => rule, () => rule.cssRules[0]]),
  ];
  found.push(...makers.map(attempt));
  await new Promise(resolve => setTimeout(resolve, 60));
  await attempt(() => {
    const opening = indexedDB.open("a");
    return new Promise(resolve => {
      opening.onupgradeneeded = event => {
        const store = opening.result.createObjectStore("a");
        store.put({ a: 1 }, 1), found.push(event, opening, store, store.createIndex("a", "a"));
        resolve(settled(store.openCursor()).then(event => keep(event.target.result)));
      };
    });
  });
  return found;
}
