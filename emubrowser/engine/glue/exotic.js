// Objects with indexed or named properties, and pair iterators. https://webidl.spec.whatwg.org/#es-legacy-platform-objects
"use strict";
({ Stamp, intrinsics, defineData, defineAccessor, refuse }) => {
  const { Proxy, Symbol } = intrinsics, { create, hasOwn, setPrototypeOf, getPrototypeOf } = intrinsics.Object;
  const { apply, get, set, ownKeys, defineProperty, deleteProperty, getOwnPropertyDescriptor } = intrinsics.Reflect;
  const isIndex = key => key[0] <= "9" && `${key >>> 0}` === key && key !== "4294967295";

  // Each special operation takes the proxy's target, which carries the same handle as the proxy.
  function proxyMaker({ length, item, setItem, names, value, setValue, remove, call, overrides, enumerable }) {
    const indexed = key => item && typeof key === "string" && isIndex(key);
    const named = (target, key) =>
      value && typeof key === "string" && !(overrides ? hasOwn(target, key) : key in target) ? value(target, key) : undefined;
    const lookUp = (target, key) => (indexed(key) ? item(target, +key) : named(target, key));
    const store = (target, key, given) => {
      if (indexed(key)) return !!setItem && (setItem(target, +key, given), true);
      return setValue(target, key, given), true;
    };
    const stores = key => indexed(key) || (setValue && typeof key === "string");
    const handler = {
      __proto__: null,
      get(target, key, receiver) {
        let found;
        if (typeof key === "string") {
          if (item && isIndex(key)) found = item(target, +key);
          else if (value && !(overrides ? hasOwn(target, key) : key in target)) found = value(target, key);
        }
        return found !== undefined ? found : get(target, key, receiver);
      },
      has: (target, key) => key in target || lookUp(target, key) !== undefined,
      set(target, key, given, receiver) {
        const direct = Stamp.handleOf(receiver) === Stamp.handleOf(target);
        return direct && stores(key) ? store(target, key, given) : set(target, key, given, receiver);
      },
      defineProperty(target, key, descriptor) {
        if (stores(key) && !hasOwn(target, key)) {
          return !descriptor.get && !descriptor.set && store(target, key, descriptor.value);
        }
        const shadows = value && typeof key === "string" && !hasOwn(target, key) && value(target, key) !== undefined;
        return !shadows && defineProperty(target, key, descriptor);
      },
      deleteProperty(target, key) {
        if (lookUp(target, key) === undefined) return deleteProperty(target, key);
        return !indexed(key) && !!remove && (remove(target, key), true);
      },
      getOwnPropertyDescriptor(target, key) {
        const found = lookUp(target, key), isItem = indexed(key);
        if (found === undefined) return getOwnPropertyDescriptor(target, key);
        const writable = !!(isItem ? setItem : setValue);
        return { __proto__: null, value: found, writable, enumerable: isItem || enumerable, configurable: true };
      },
      ownKeys(target) {
        const found = [], own = ownKeys(target), candidates = names ? names(target) : [];
        for (let count = length ? length(target) : 0, i = 0; i < count; i++) found[i] = `${i}`;
        for (let i = 0; i < candidates.length; i++) {
          const key = candidates[i];
          if (!indexed(key) && !(overrides ? hasOwn(target, key) : key in target)) found[found.length] = key;
        }
        for (let i = 0; i < own.length; i++) found[found.length] = own[i];
        return found;
      },
      preventExtensions: () => false,
      apply: (target, _, values) => call(target, ...values),
    };
    return (prototype, handle) => {
      const target = call ? setPrototypeOf(() => {}, prototype) : create(prototype);
      if (call) delete target.name, delete target.length;
      return new Proxy(new Stamp(target, handle), handler);
    };
  }

  // Departure: a family of hundreds of attributes waits behind the prototype, and each is defined when first used.
  function lazyFamily(prototype, { read, write, has, list }) {
    const defined = key => {
      if (typeof key !== "string" || !has(key)) return false;
      const getter = function () { return read(this, key); };
      defineAccessor(prototype, key, getter, function (value) { write(this, key, value); }, true);
      return true;
    };
    setPrototypeOf(prototype, new Proxy(create(getPrototypeOf(prototype)), {
      __proto__: null,
      has: (target, key) => defined(key) || key in target,
      get: (target, key, receiver) => get(defined(key) ? prototype : target, key, receiver),
      set: (target, key, value, receiver) => set(defined(key) ? prototype : target, key, value, receiver),
      ownKeys: () => list(),
      getOwnPropertyDescriptor: (_, key) => (defined(key) ? getOwnPropertyDescriptor(prototype, key) : undefined),
    }));
  }

  function pairIterators(prototype, name, pair) {
    class Cursor {
      #step;
      constructor(step) { this.#step = step; }
      next() { return this.#step(); }
    }
    const base = setPrototypeOf(Cursor.prototype, getPrototypeOf(getPrototypeOf([].values())));
    delete base.constructor;
    defineProperty(base, "next", { enumerable: true });
    defineProperty(base, Symbol.toStringTag, { value: `${name} Iterator`, configurable: true });
    const iterate = (object, pick) => {
      pair(object, 0); // throws for another kind of object
      let index = 0;
      return new Cursor(() => {
        const found = pair(object, index);
        return found ? (index++, { value: pick(found), done: false }) : { value: undefined, done: true };
      });
    };
    const methods = {
      entries() { return iterate(this, found => found); },
      keys() { return iterate(this, found => found[0]); },
      values() { return iterate(this, found => found[1]); },
      forEach(callback, receiver = undefined) {
        if (typeof callback !== "function") refuse("Failed to execute 'forEach': the callback is not a function.");
        for (let found, i = 0; (found = pair(this, i)); i++) apply(callback, receiver, [found[1], found[0], this]);
      },
    };
    for (const key of ownKeys(methods)) defineData(prototype, key, methods[key], true);
    defineData(prototype, Symbol.iterator, methods.entries, false);
  }

  return { proxyMaker, lazyFamily, pairIterators };
};
