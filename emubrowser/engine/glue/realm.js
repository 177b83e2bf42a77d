// One realm's end of the bridge to Python. The wire format is described in values.py.
// Built-ins are captured first, because pages patch them.
vault => {
  "use strict";
  const { take, give, stash, pull, wrappers, kinds, held, indexOfHeld, noteHeld, Stamp } = vault;
  const { kindOf, linkMember, demand, callPython, markFalsy, loadGlue, makeBuffer, now } = vault;
  const global = globalThis, handleOf = Stamp.handleOf;
  const { apply, construct, set } = Reflect, { parse, stringify } = JSON;
  const { create, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Object;
  const { defineProperties, getOwnPropertyDescriptors, keys } = Object, base = Object.prototype;
  const { call, bind } = Function.prototype, uncurry = method => apply(bind, call, [method]);
  const wellFormed = uncurry(String.prototype.isWellFormed), includes = uncurry(String.prototype.includes);
  const slice = uncurry(String.prototype.slice), tagOf = uncurry(Object.prototype.toString);
  const split = uncurry(String.prototype.split);
  const fill = uncurry(Array.prototype.fill), then = uncurry(Promise.prototype.then);
  const { isView } = ArrayBuffer, { iterator, toStringTag, unscopables } = Symbol;
  const { values, entries, forEach, keys: indexes } = Array.prototype;
  const intrinsics = {
    __proto__: null, Array, ArrayBuffer, BigInt, DataView, Date, Error, Function, JSON, Map, Number, Object, Promise,
    Proxy, RangeError, Reflect, RegExp, Set, String, Symbol, SyntaxError, TypeError, URIError, Uint8Array,
    Uint8ClampedArray, Int8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float16Array, Float32Array,
    Float64Array, BigInt64Array, BigUint64Array,
  };
  const refuse = message => {
    throw new intrinsics.TypeError(message);
  };

  // Python would copy it, and perhaps split it, in steps that no limit can interrupt.
  const longestText = 2 ** 26;
  const tooLong = () => {
    throw new intrinsics.RangeError("Invalid string length");
  };

  function out(value) {
    switch (typeof value) {
      case "string":
        if (value.length > longestText) tooLong();
        return value[0] !== "\x01" && wellFormed(value) && !includes(value, "\0") ? value : "\x01s" + stringify(value);
      case "number":
      case "boolean":
        return value;
      case "symbol":
        return "\x01y" + hold(value);
      case "bigint":
        return "\x01n" + hold(value);
    }
    if (value === null) return null;
    if (value === undefined) return "\x01u";
    const handle = handleOf(value);
    return handle ? "\x01h" + handle : (typeof value === "function" ? "\x01f" : "\x01o") + hold(value);
  }

  function hold(value) {
    let index = indexOfHeld(value);
    if (index === undefined) noteHeld(value, (index = held.push(value) - 1));
    return index;
  }

  function text(value) {
    if (typeof value !== "string") value = `${value}`;
    if (value.length > longestText) tooLong();
    return wellFormed(value) && !includes(value, "\0") ? value : stash("\x01s" + stringify(value));
  }

  function into(wire) {
    if (typeof wire !== "string" || wire[0] !== "\x01") return wire;
    const rest = slice(wire, 2);
    switch (wire[1]) {
      case "h": return wrappers[+rest] ?? wrap(+rest);
      case "u": return undefined;
      case "o": return held[+rest];
      case "s": return parse(rest);
      case "b": return into(makeBuffer(+rest)), vault.claim();
      case "p": return (...values) => into(callPython(+rest, stashAll(values)));
      case "e": return new intrinsics[into(pull(+rest))](into(pull(+rest)));
      case "!": throw into(take());
    }
    const result = wire[1] === "l" ? [] : {};
    for (let item; (item = pull(+rest)) !== "\x01"; ) {
      if (wire[1] === "l") result[result.length] = into(item);
      else defineData(result, into(item), into(pull(+rest)), true);
    }
    return result;
  }

  const MAX_ARGUMENTS = 10000;
  function stashAll(values) {
    const { length } = values;
    for (let i = 0; i < length; i++) values[i] = out(values[i]);
    if (length < MAX_ARGUMENTS) return apply(stash, undefined, values);
    const ticket = stash();
    for (let i = 0; i < length; i++) vault.stashMore(ticket, values[i]);
    return ticket;
  }

  const slow = () => into(take());

  function wrap(handle) {
    if (handle === -1) return slow();
    let index = -handle & 1023; // see `introduce` in installer.py
    if (handle < 0) handle = -handle >> 10;
    else if ((index = kindOf(handle)) < 0) return slow();
    const kind = kinds[index];
    while (wrappers.length < handle) wrappers.push(undefined);
    return (wrappers[handle] = new Stamp(typeof kind === "function" ? kind(handle) : create(kind), handle));
  }

  function defineData(object, key, value, enumerable) {
    defineProperty(object, key, { __proto__: null, value, enumerable, writable: true, configurable: true });
  }

  function defineAccessor(object, key, get, set, enumerable) {
    defineProperty(object, key, { __proto__: null, get, set, enumerable, configurable: true });
  }

  const glue = name => into(loadGlue(name));
  const kit = {
    __proto__: null, global, handleOf, wrappers, wrap, slow, into, out, text, stashAll, refuse, defineData, uncurry,
    defineAccessor, intrinsics, glue, now, Stamp, demand: name => into(demand(name)),
    blank: count => fill(new intrinsics.Array(count), undefined),
    link: (table, index, member) => (table[index] = linkMember(member) ? vault.linked : slow()),
    tooFew: (name, count) => refuse(`Failed to execute '${name}': ${count} argument${count > 1 ? "s" : ""} required.`),
    forward: set,
    rejected: error => new intrinsics.Promise((_, reject) => reject(error)),
  };

  function interfaceObject(name, length, prototype, make) {
    const Interface = function (...values) {
      if (!make) refuse("Illegal constructor");
      if (!new.target) refuse(`Failed to construct '${name}': Please use the 'new' operator.`);
      const instance = apply(make, new.target, values);
      if (new.target !== Interface) setPrototypeOf(instance, getPrototypeOf(this));
      return instance;
    };
    defineProperty(Interface, "name", { __proto__: null, value: name });
    defineProperty(Interface, "length", { __proto__: null, value: length });
    return defineProperty(Interface, "prototype", { __proto__: null, value: prototype, writable: false });
  }

  function defineFamily(target, { names, read, write }) {
    for (let i = 0; i < names.length; i++) {
      const name = names[i];
      defineProperty(target, name, {
        __proto__: null, enumerable: true, configurable: true,
        get() { return read(this, name); },
        set(value) { write(this, name, value); },
      });
    }
  }

  // A page may have put `get` or `value` on Object.prototype, where a descriptor would find it.
  function descriptorsOf(members, isKept = false) {
    const descriptors = getOwnPropertyDescriptors(members);
    if (isKept || "get" in base || "set" in base || "value" in base || "writable" in base) {
      for (let names = keys(descriptors), i = 0; i < names.length; i++) setPrototypeOf(descriptors[names[i]], null);
    }
    return descriptors;
  }

  function fixed(members, inherited) {
    const descriptors = descriptorsOf(members, true);
    for (let names = keys(descriptors), i = 0; i < names.length; i++) {
      const descriptor = descriptors[names[i]];
      descriptor.configurable = false;
      if (descriptor.value) descriptor.writable = false;
    }
    return { ...inherited, ...descriptors };
  }

  // https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
  function locked(target, handle) {
    defineProperty(target, "valueOf", { __proto__: null, value: base.valueOf });
    defineProperty(target, intrinsics.Symbol.toPrimitive, { __proto__: null, value: undefined });
    const keepPrototype = (_, prototype) => prototype === getPrototypeOf(target);
    return new intrinsics.Proxy(new Stamp(target, handle), { __proto__: null, setPrototypeOf: keepPrototype });
  }

  // What stubs.py generates becomes an interface object, a prototype and a way to make wrappers.
  const installed = { __proto__: null };
  function install(describe) {
    const kind = take();
    const description = describe(kit), { name, members, statics, constants, special, families } = description;
    const parent = installed[description.parent];
    if (description.singleton) {
      defineProperty(statics, toStringTag, { __proto__: null, value: name, configurable: true });
      installed[description.key] = {};
      return void (intrinsics[name] = setPrototypeOf(statics, {}));
    }
    const home = description.global ? global : members, prototype = description.global ? {} : members;
    if (parent) setPrototypeOf(prototype, parent.prototype);
    if (description.error) setPrototypeOf(prototype, intrinsics.Error.prototype);
    const Interface = description.callback
      ? { [name]: () => refuse("Illegal constructor") }[name]
      : interfaceObject(name, description.length, prototype, description.construct);
    if (parent) setPrototypeOf(Interface, parent.Interface);
    defineData(prototype, "constructor", Interface, false);
    defineProperty(prototype, toStringTag, { __proto__: null, value: name, configurable: true });
    if (statics) defineProperties(Interface, descriptorsOf(statics));
    for (let i = 0; i < constants.length; i += 2) {
      const descriptor = { __proto__: null, value: constants[i + 1], enumerable: true };
      defineProperty(Interface, constants[i], descriptor);
      defineProperty(prototype, constants[i], descriptor);
    }
    if (description.unscopables) {
      defineProperty(prototype, unscopables, { __proto__: null, value: description.unscopables, configurable: true });
    }
    for (let i = 0; i < families.length; i++) {
      if (families[i].names) defineFamily(home, families[i]);
      else glue("exotic.js").lazyFamily(prototype, families[i]);
    }
    for (let names = keys(description.factories), i = 0; i < names.length; i++) {
      intrinsics[names[i]] = interfaceObject(names[i], 0, prototype, description.factories[names[i]]);
    }
    if (special?.item) defineData(prototype, iterator, values, false);
    if (description.iterable) {
      defineProperties(prototype, descriptorsOf({ entries, keys: indexes, values, forEach }));
    }
    if (special?.pair) glue("exotic.js").pairIterators(prototype, name, special.pair);

    const own = description.unforgeables ? fixed(description.unforgeables, parent?.own) : parent?.own;
    installed[description.key] = { __proto__: null, Interface, prototype, own };
    intrinsics[name] = Interface;
    if (description.global) {
      defineProperties(setPrototypeOf(global, prototype), descriptorsOf(members));
      if (own) defineProperties(global, own);
      return;
    }
    const exotic = (special?.item || special?.value) && glue("exotic.js").proxyMaker(special);
    const make = handle => {
      if (description.error) return setPrototypeOf(new intrinsics.Error(), prototype);
      const wrapper = exotic ? exotic(prototype, handle) : create(prototype);
      if (own) defineProperties(wrapper, own);
      if (description.locked) return locked(wrapper, handle);
      if (special?.falsy) into(markFalsy(out(wrapper)));
      return wrapper;
    };
    while (kinds.length < kind) kinds.push(undefined);
    kinds[kind] = exotic || own || description.error ? make : prototype;
  }

  function intrinsic(name) {
    if (intrinsics[name]) return intrinsics[name];
    const original = into(demand(name)); // an alias is another name for it
    return intrinsics[name] ?? intrinsics[original];
  }

  function useGlobal(name, receiver, values) {
    if (values.length) return defineData(receiver ?? global, name, values[0], receiver !== global);
    const value = intrinsic(name);
    // A page may have wrapped the accessor in its own.
    if (getOwnPropertyDescriptor(global, name)?.enumerable === false) set(global, name, value);
    return value;
  }

  // Every page pays for hundreds of these, so one function both gets and sets, and one descriptor serves all.
  function defineLazyGlobals(names) {
    const descriptor = { __proto__: null, configurable: true };
    for (let i = 0; i < names.length; i++) {
      const name = names[i];
      descriptor.get = descriptor.set = { use(...values) { return useGlobal(name, this, values); } }.use;
      defineProperty(global, name, descriptor);
    }
  }

  function stringOfType(value, type) {
    const string = `${value}`;
    for (let i = 0; type === "byteString" && i < string.length; i++) {
      if (string[i] > "\xff") refuse("String contains non ISO-8859-1 code point.");
    }
    return string;
  }

  // What Python asks of this realm, by name.
  const operations = {
    __proto__: null, parse, then, queueMicrotask,
    home(value) {
      try {
        return vault.homeOf(getPrototypeOf(value)) ?? null;
      } catch {
        return null; // a revoked proxy
      }
    },
    start(number, handle, names) {
      vault.noteHome(intrinsics.Object.prototype, number), vault.noteHome(intrinsics.Function.prototype, number);
      while (wrappers.length < handle) wrappers.push(undefined);
      wrappers[handle] = new Stamp(global, handle);
      delete global[toStringTag];
      defineLazyGlobals(split(names, " "));
    },
    withKit: glue => glue(kit),
    get: (object, key) => object[key],
    set: (object, key, value) => void set(object, key, value),
    construct: (target, ...values) => construct(target, values),
    intrinsic,
    string: value => `${value}`,
    describeError(error) {
      const stack = error === intrinsics.Object(error) && intrinsics.framesOf(error);
      return stashAll([intrinsics.String(error), typeof stack === "string" ? stack : ""]);
    },
    number: value => +value,
    members(object, list) {
      const found = [], names = split(list, " ");
      for (let i = 0; i < names.length; i++) found[i] = object[names[i]];
      return stashAll(found);
    },
    sequence(object) {
      const method = object[iterator];
      return method == null ? null : stashAll([...{ __proto__: null, [iterator]: () => apply(method, object, []) }]);
    },
    // Strings are converted here, since a page can watch the order. The types are the markers of idl/types.py.
    record(object, keyType, valueType) {
      const found = [], names = intrinsics.Reflect.ownKeys(object);
      for (let i = 0; i < names.length; i++) {
        if (!getOwnPropertyDescriptor(object, names[i])?.enumerable) continue;
        found[found.length] = stringOfType(names[i], keyType);
        found[found.length] = valueType === false ? object[names[i]] : stringOfType(object[names[i]], valueType);
      }
      return stashAll(found);
    },
    byteView(value) {
      const { Uint8Array } = intrinsics;
      if (isView(value)) return value.byteLength ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : "";
      return tagOf(value) !== "[object ArrayBuffer]" ? null : value.byteLength ? new Uint8Array(value) : "";
    },
    promise() {
      let settlers;
      const promise = new intrinsics.Promise((...functions) => (settlers = functions));
      held.push(settlers[0], settlers[1]);
      return hold(promise);
    },
    showNamed(object, name, read, isReadOnly) {
      if (!read) return void (getOwnPropertyDescriptor(object, name)?.get && delete object[name]);
      if (getOwnPropertyDescriptor(object, name)) return;
      defineAccessor(object, name, read, isReadOnly ? undefined : value => defineData(object, name, value, true), true);
    },
    insertPrototype(name, inserted, tag) {
      const { prototype } = intrinsics[name];
      defineProperty(inserted, toStringTag, { __proto__: null, value: tag, configurable: true });
      setPrototypeOf(prototype, setPrototypeOf(inserted, getPrototypeOf(prototype)));
    },
  };

  function produce() {
    const target = take(), receiver = into(take()), values = [];
    for (let count = take(), i = 0; i < count; i++) values[i] = into(take());
    return apply(typeof target === "number" ? held[target] : operations[target], receiver, values);
  }

  return { install, produce, fetch: slow, invoke: () => give(out(produce())), send: value => give(out(value)) };
};
