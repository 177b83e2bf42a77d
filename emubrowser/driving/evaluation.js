// Calls and awaits the value of a user's script, and hands it over as JSON.
({ parse, stringify }, { isArray, from }, Set, Error, Node) => {
  function asJSON(value, seen) {
    return stringify(value, function (key, converted) {
      const item = this[key];
      if (typeof item === "bigint" || item instanceof Error) return `${item}`;
      if (typeof item !== "object" || item === null) return converted;
      if (item instanceof Node) return item.outerHTML ?? item.nodeValue;
      if (item.window === item || seen?.has(item)) return null;
      seen?.add(item);
      // Old libraries give arrays a toJSON that returns text.
      return isArray(item) ? item : item[Symbol.iterator] ? from(item) : converted;
    });
  }

  return async (value, argument, done, failed) => {
    try {
      if (argument !== null && typeof value === "function") value = value(parse(argument));
      value = await value;
      let text;
      try {
        text = asJSON(value);
      } catch {
        text = asJSON(value, new Set()); // it holds itself
      }
      done(text ?? "null");
    } catch (error) {
      failed(error);
    }
  };
};
