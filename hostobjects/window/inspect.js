// A value as one short line for the console, without running the page's getters.
"use strict";
(function show(value, depth = 0) {
  try {
    if (typeof value === "string") return JSON.stringify(value);
    if (value !== Object(value) || Error.isError(value) || value instanceof Error) return String(value);
    const tag = Object.prototype.toString.call(value), isArray = Array.isArray(value);
    if (depth > 1 || (!isArray && tag !== "[object Object]")) return tag;
    const keys = Object.keys(value), parts = keys.slice(0, 20).map(key => {
      const { get, value: item } = Object.getOwnPropertyDescriptor(value, key);
      return (isArray ? "" : `${key}: `) + (get ? "(...)" : show(item, depth + 1));
    });
    if (keys.length > parts.length) parts.push("...");
    return isArray ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
  } catch {
    return "[object]";
  }
});
