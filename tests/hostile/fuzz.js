// Calls every member of the named interfaces with odd arguments. Returns those of which no instance was found.
// `words` has each interface's name, with the strings that its source mentions.
async (words, seed, rounds) => {
  const names = Object.keys(words).filter(name => globalThis[name]), interfaces = names.map(name => globalThis[name]);
  let keywords = [];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = list => list[Math.floor(random() * list.length)];
  const attempt = steps => {
    try {
      const result = steps();
      if (result instanceof Promise) result.then(keep, () => {});
      return result;
    } catch {}
  };
  const byType = new Map, objects = [], seen = new Set;
  function keep(value) {
    if (Object(value) !== value || seen.has(value) || value instanceof Promise) return;
    const type = attempt(() => Object.getPrototypeOf(value)), known = byType.get(type) ?? [];
    if (!type || known.length > 3) return;
    byType.set(type, [...known, value]), seen.add(value), objects.push(value);
  }

  const primitives = [
    undefined, null, true, false, 0, -0, 1, -1, 2, 0.5, 1e-320, 255, 65536, 2 ** 31, 2 ** 32 - 1, 2 ** 53, 1e308, -1e308,
    NaN, Infinity, -Infinity, 1n, Symbol(), "", " ", "a", "A:b", "0", "-1", "1e999", "\0", "\x01s", "\ud800", "a\udc00b",
    "😀", "İß", "²٣", "\r\n", "%", "*", "#", "[", "(", "\\", "{0}", "a b", "<a>", "</", "&#0;", "xmlns", "__proto__",
    "http://[", "//", "data:", "data:;base64,=", "blob:", "about:blank", "javascript:", "file:///\0", "ws://", "1px",
    "calc(1e999 / 0)", "var(--a)", "rgb(", "a{", "@media", "utf-16", "text/xml", "GET", "click", "beforeend", "2d",
    "http://www.w3.org/2000/svg", "9".repeat(5000), "x".repeat(300), "color", "0000-00-00", "readwrite", "en-u-",
  ];
  const dictionary = () => new Proxy({}, { get: (_, key) => (typeof key === "string" && random() < 0.3 ? odd() : undefined) });
  const makers = [
    () => ({}), () => [], () => [odd(), odd()], () => [[odd(), odd()]], () => () => odd(), () => () => { throw odd(); },
    dictionary, dictionary, dictionary, () => Object.create(null), () => class {},
    () => ({ toString() { throw 1; } }), () => new Uint8Array(3), () => new ArrayBuffer(0), () => new Date(NaN),
    () => new Float64Array(16).fill(NaN), () => Promise.resolve(), () => /a/,
    () => { const buffer = new ArrayBuffer(8), view = new DataView(buffer); return buffer.transfer(), view; },
    () => { const { proxy, revoke } = Proxy.revocable({}, {}); return revoke(), proxy; },
    () => ({ toString() { return attempt(() => pick(objects).remove()), "a"; } }),
  ];
  let depth = 0;
  function odd() {
    const dice = random();
    if (dice < 0.15) return pick(keywords);
    if (dice < 0.6 || depth > 2) return pick(primitives);
    if (dice < 0.8) return pick(objects);
    depth++;
    try { return pick(makers)(); } finally { depth--; }
  }
  // Arguments of one sort get past the conversions more often than a mixture.
  const sorts = [odd, odd, () => pick(primitives), () => pick(primitives.slice(4, 21)), () => pick(nodes),
    () => (random() < 0.5 ? pick(keywords) : dictionary()), () => (random() < 0.5 ? pick(nodes) : pick([0, 1, 2, null]))];
  const oddArguments = least => Array.from({ length: least + Math.floor(random() * 3) }, pick(sorts));
  function insist(call) {
    for (let tries = 0; tries < 12; tries++) {
      try {
        const result = call();
        return keep(attempt(() => result));
      } catch {}
    }
  }

  const samples = await makeSamples(attempt), nodes = samples.filter(each => each instanceof Node);
  samples.forEach(keep);
  const membersOf = object => Object.entries(Object.getOwnPropertyDescriptors(object));
  for (const object of objects) {
    if (object instanceof Element && !names.includes(object.constructor.name) && object !== document.body) continue;
    for (const key in object) keep(attempt(() => object[key]));
    keep(attempt(() => object[0]));
  }

  const unreached = [];
  for (const name of names) {
    const Interface = interfaces[names.indexOf(name)], isNamespace = !Interface.prototype;
    keywords = words[name];
    for (const values of [[], ["a"], [() => {}], ...Array.from({ length: 4 * rounds }, () => oddArguments(Interface.length))]) {
      keep(attempt(() => new Interface(...values)));
    }
    const receivers = isNamespace ? [] : objects.filter(each => attempt(() => each instanceof Interface));
    if (!isNamespace && !receivers.length) unreached.push(name);
    const members = [
      ...membersOf(Interface).filter(([, { enumerable }]) => enumerable).map(([, member]) => [member, [Interface]]),
      ...(isNamespace ? [] : membersOf(name === "Window" ? globalThis : Interface.prototype))
        .filter(([key]) => !/^(on|constructor$|makeSamples$|[A-Z]|eval$)/.test(key)).map(([, member]) => [member, receivers]),
    ];
    for (let round = 0; round < rounds; round++) {
      for (const [{ get, set, value }, targets] of members) {
        const target = random() < 0.05 ? odd() : pick(targets);
        if (set) insist(() => set.call(target, odd()));
        if (get) keep(attempt(() => get.call(target)));
        if (typeof value === "function") insist(() => value.apply(target, oddArguments(value.length)));
      }
      const target = pick(receivers), key = pick(primitives);
      attempt(() => target[key]), attempt(() => (target[pick([0, 1, 99, "a"])] = odd())), attempt(() => delete target[0]);
      await 0;
    }
  }
  return unreached;
};
