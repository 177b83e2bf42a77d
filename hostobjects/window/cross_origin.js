// The shape of a cross-origin WindowProxy and its Location, around a WindowGate.
gate => {
  "use strict";
  const restricted = (members, navigateBy, read, scriptable) => {
    const forwarded = (trap, otherwise) => (_, ...rest) => {
      const target = scriptable();
      return target ? Reflect[trap](target, ...rest.slice(0, trap === "get" ? 1 : 2)) : otherwise(...rest);
    };
    const get = key => (typeof key === "symbol" ? undefined : key in members ? members[key] : read(key));
    return new Proxy({}, {
      __proto__: null,
      get: forwarded("get", get),
      set: forwarded("set", (key, value) => (key === navigateBy ? (gate.navigate(value, false), true) : gate.refuse())),
      has: forwarded("has", key => (get(key), true)),
      getOwnPropertyDescriptor(_, key) {
        const target = scriptable(), found = target ? Reflect.getOwnPropertyDescriptor(target, key) : { value: get(key) };
        return found && { ...found, configurable: true };
      },
      ownKeys: forwarded("ownKeys", () => Object.keys(members)),
      defineProperty: forwarded("defineProperty", () => gate.refuse()),
      deleteProperty: forwarded("deleteProperty", () => gate.refuse()),
      getPrototypeOf: forwarded("getPrototypeOf", () => null),
      setPrototypeOf: () => false,
      preventExtensions: () => false,
    });
  };
  const location = restricted(
    { __proto__: null, then: undefined, replace: url => gate.navigate(url, true) },
    "href", () => gate.refuse(), () => gate.scriptable()?.location,
  );
  const members = {
    __proto__: null, location, focus() {}, blur() {}, close: () => gate.close(), postMessage: (...values) => gate.post(...values),
  };
  return restricted(members, "location", key => gate.read(key), () => gate.scriptable());
};
