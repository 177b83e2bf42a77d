// JScript's own built-ins, and the two ways in which Internet Explorer finds a property that an object lacks.
(function (createObject, attributeOf, isXML) {
  "use strict";
  const { create, defineProperty, getPrototypeOf, setPrototypeOf } = Object;
  const { get, set } = Reflect;
  const define = (target, name, value) => defineProperty(target, name, { value, writable: true, configurable: true });

  // COM ignores case, and pages say `Open`, `responseXml` and `SelectNodes`.
  const spellings = new Map();
  function memberLike(object, key) {
    const prototype = getPrototypeOf(object);
    if (!spellings.has(prototype)) {
      const names = create(null);
      for (const name in prototype) names[name.toLowerCase()] ??= name;
      spellings.set(prototype, names);
    }
    const name = spellings.get(prototype)[key.toLowerCase()];
    return name === key ? undefined : name;
  }

  // The proxy stands behind the prototype, so members that exist never meet it.
  function catchMisses({ prototype }, isCOM, otherwise) {
    const respell = (target, key, receiver) =>
      typeof key === "string" && !(key in target) && isCOM(receiver) ? memberLike(receiver, key) : undefined;
    setPrototypeOf(prototype, new Proxy(create(getPrototypeOf(prototype)), {
      get(target, key, receiver) {
        if (typeof key !== "string" || key in target) return get(target, key, receiver);
        const name = respell(target, key, receiver);
        return name ? receiver[name] : otherwise?.(receiver, key);
      },
      set(target, key, value, receiver) {
        const name = respell(target, key, receiver);
        return name ? set(receiver, name, value) : set(target, key, value, receiver);
      },
    }));
  }
  catchMisses(Node, isXML, attributeOf);
  for (const each of [XMLHttpRequestEventTarget, NodeList, HTMLCollection, NamedNodeMap]) catchMisses(each, () => true);

  define(globalThis, "ActiveXObject", function ActiveXObject(progId) { return createObject(`${progId}`); });

  define(globalThis, "Enumerator", class Enumerator {
    #items;
    #position = 0;
    constructor(collection = []) {
      if (typeof collection?.length !== "number") throw new TypeError("Object not a collection");
      this.#items = Array.from(collection);
    }
    atEnd() { return this.#position >= this.#items.length; }
    item() { return this.#items[this.#position]; }
    moveFirst() { this.#position = 0; }
    moveNext() { this.#position++; }
  });

  // Reference counting has already freed what can be freed.
  define(globalThis, "CollectGarbage", function CollectGarbage() {});
  define(globalThis, "ScriptEngine", () => "JScript");
  define(globalThis, "ScriptEngineMajorVersion", () => 5);
  define(globalThis, "ScriptEngineMinorVersion", () => 7);

  const { getFullYear } = Date.prototype;
  define(Date.prototype, "getYear", function getYear() {
    const year = getFullYear.call(this);
    return year >= 1900 && year < 2000 ? year - 1900 : year;
  });

  defineProperty(Error.prototype, "description", {
    get() { return this.message; },
    set(value) { define(this, "description", value); },
    configurable: true,
  });
})
