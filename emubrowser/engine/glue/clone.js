// https://html.spec.whatwg.org/multipage/structured-data.html#structured-cloning, straight into this realm.
"use strict";
({ intrinsics, handleOf, defineData, uncurry }) => {
  const { Array, ArrayBuffer, Date, Error, Map, Object, RegExp, Set, Uint8Array } = intrinsics;
  const tagOf = uncurry(Object.prototype.toString);
  const errors = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

  // `copyHost` clones or transfers a host object, and `refuse` throws a DataCloneError.
  return (root, transfers, copyHost, refuse) => {
    const copies = new Map();
    const remember = (value, copy) => (copies.set(value, copy), copy);

    function clone(value) {
      if (typeof value === "symbol") refuse("A symbol");
      if (value !== Object(value)) return value;
      if (copies.has(value)) return copies.get(value);
      if (handleOf(value)) return remember(value, copyHost(value, false));
      if (typeof value === "function") refuse("A function");
      let tag = tagOf(value).slice(8, -1);
      if (ArrayBuffer.isView(value)) {
        return remember(value, new intrinsics[tag](clone(value.buffer), value.byteOffset, value.length ?? value.byteLength));
      }
      if (Object.hasOwn(value, Symbol.toStringTag)) tag = "Object";
      if (tag.endsWith("Iterator") || tag === "Arguments") refuse(`An ${tag}`);
      switch (tag) {
        case "Boolean": case "Number": case "String": case "BigInt":
          return remember(value, Object(value.valueOf()));
        case "Date":
          return remember(value, new Date(value.getTime()));
        case "RegExp":
          return remember(value, new RegExp(value.source, value.flags));
        case "ArrayBuffer":
          if (value.detached) refuse("A detached ArrayBuffer");
          remember(value, new ArrayBuffer(value.byteLength, value.resizable ? { maxByteLength: value.maxByteLength } : {}));
          new Uint8Array(copies.get(value)).set(new Uint8Array(value));
          return copies.get(value);
        case "Map": case "Set": {
          const copy = remember(value, tag === "Map" ? new Map() : new Set());
          for (const [key, item] of [...value.entries()]) {
            tag === "Map" ? copy.set(clone(key), clone(item)) : copy.add(clone(key));
          }
          return copy;
        }
        case "Error": {
          const copy = remember(value, new (errors[value.name] ?? Error)());
          for (const key of ["message", "cause"]) if (Object.hasOwn(value, key)) defineData(copy, key, clone(value[key]), false);
          copy.stack = value.stack;
          return copy;
        }
        case "Promise": case "WeakMap": case "WeakSet": case "WeakRef": case "Symbol": case "Generator":
          refuse(`A ${tag}`);
      }
      const copy = remember(value, Array.isArray(value) ? new Array(value.length) : {});
      for (const key of Object.keys(value)) if (Object.hasOwn(value, key)) defineData(copy, key, clone(value[key]), true);
      return copy;
    }

    if (new Set(transfers).size < transfers.length) refuse("A value that is transferred twice");
    for (const value of transfers) {
      if (handleOf(value)) remember(value, copyHost(value, true));
      else if (tagOf(value) !== "[object ArrayBuffer]" || value.detached) refuse("A value that is not transferable");
    }
    const copy = clone(root);
    for (const value of transfers) if (!handleOf(value)) value.transfer(0);
    return copy;
  };
};
