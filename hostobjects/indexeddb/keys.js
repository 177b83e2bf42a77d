// Reads keys out of script values in one crossing. A key is JSON: [rank, content], or null if it is not valid.
(() => {
  "use strict";
  const { stringify } = JSON, { isArray } = Array, { hasOwn, defineProperty } = Object, { isView } = ArrayBuffer;
  const tagOf = value => Object.prototype.toString.call(value).slice(8, -1);
  const PLATFORM_FIELDS = { __proto__: null, Blob: ["size", "type"], File: ["size", "type", "name", "lastModified"] };

  function keyOf(value, ancestors = []) {
    if (typeof value === "number") return value === value ? `[0,"${value}"]` : null;
    if (typeof value === "string") return `[2,${stringify(value)}]`;
    if (tagOf(value) === "Date") return isNaN(value) ? null : `[1,"${+value}"]`;
    if (isView(value)) return `[3,[${new Uint8Array(value.buffer, value.byteOffset, value.byteLength)}]]`;
    if (tagOf(value) === "ArrayBuffer") return keyOf(new Uint8Array(value));
    if (!isArray(value) || ancestors.includes(value)) return null;
    const items = [];
    for (let i = 0; i < value.length; i++) {
      if (!(items[i] = hasOwn(value, i) && keyOf(value[i], [...ancestors, value]))) return null;
    }
    return `[4,[${items}]]`;
  }

  function follow(value, path) {
    if (isArray(path)) {
      const values = path.map(each => follow(value, each));
      return values.includes(undefined) ? undefined : values;
    }
    for (const name of path ? path.split(".") : []) {
      if (value == null || !(hasOwn(value, name) || PLATFORM_FIELDS[tagOf(value)]?.includes(name))) return undefined;
      value = value[name];
    }
    return value;
  }

  return {
    // A list of keys, which is empty if the path leads nowhere.
    extract(value, path, multiEntry) {
      if ((value = follow(value, path)) === undefined) return "[]";
      return `[${(multiEntry && isArray(value) ? [...value] : [value]).map(each => `${keyOf(each)}`)}]`;
    },
    // Whether the value has room for a key at the path.
    inject(value, path, key) {
      const names = path.split(".");
      for (let i = 0; i < names.length; value = value[names[i++]]) {
        if (value !== Object(value)) return false;
        const isLast = i === names.length - 1;
        if (isLast || !hasOwn(value, names[i])) {
          defineProperty(value, names[i], { value: isLast ? key : {}, writable: true, enumerable: true, configurable: true });
        }
      }
      return true;
    },
  };
})();
