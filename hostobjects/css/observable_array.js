// An array that has each new item checked, and reports its items after every change.
// https://webidl.spec.whatwg.org/#js-observable-arrays
(check, store) => {
  const isIndex = (key) => typeof key === "string" && String(key >>> 0) === key;
  return new Proxy([], {
    set(items, key, value) {
      if (isIndex(key)) check(value);
      if (key === "length" ? value > items.length : isIndex(key) && key > items.length) return false;
      items[key] = value;
      store(...items);
      return true;
    },
    deleteProperty(items, key) {
      if (!isIndex(key)) return delete items[key];
      if (+key !== items.length - 1) return false;
      items.length -= 1;
      store(...items);
      return true;
    },
  });
}
