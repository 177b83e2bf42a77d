// For pages that try one behaviour after another, each of which may wait for frames and tasks. Needs log.js.

const wait = (milliseconds = 0) => new Promise(resolve => setTimeout(resolve, milliseconds));

// The first event of any of these types.
const next = (target, ...types) =>
  new Promise(resolve => types.forEach(type => target.addEventListener(type, resolve, { once: true })));

let lastCheck = next(window, "load").then(() => wait());

// Runs `steps` once the earlier checks are over, and then empties the body.
function check(title, steps) {
  lastCheck = lastCheck.then(async () => {
    log("#", title);
    await steps().catch(error => log("throws", error.name));
    document.body.replaceChildren();
  });
}

// URLs that answer with the given content.
const served = (body, type) => `/api/content?${new URLSearchParams({ body, type })}`;
const scriptURL = source => served(source, "text/javascript");
const pageURL = markup => served(`<!doctype html><script>var log = top.log</script>${markup}`, "text/html");

// Appends a new element that has these properties.
const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));

// Waits until the frame has loaded, and its load event is over.
const loaded = frame => next(frame, "load").then(() => wait()).then(() => frame);
const addFrame = markup => loaded(add("iframe", { src: pageURL(markup) }));
