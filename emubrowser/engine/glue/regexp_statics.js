// RegExp.$1 and its relatives. Wrapping `exec` slows every match, so only pages that use them get this.
// https://github.com/tc39/proposal-regexp-legacy-features
"use strict";
({ intrinsics: { RegExp }, uncurry, defineAccessor }) => {
  const exec = uncurry(RegExp.prototype.exec);
  let last = exec(/(?:)/, "");
  RegExp.prototype.exec = {
    exec(text) {
      const match = exec(this, text);
      if (match) last = { __proto__: null, ...match, length: match.length };
      return match;
    },
  }.exec;
  const define = (names, read) => names.forEach(name => defineAccessor(RegExp, name, read, () => {}, false));
  for (let i = 1; i <= 9; i++) define([`$${i}`], () => last[i] ?? "");
  define(["input", "$_"], () => last.input);
  define(["lastMatch", "$&"], () => last[0]);
  define(["lastParen", "$+"], () => (last.length > 1 ? last[last.length - 1] ?? "" : ""));
  define(["leftContext", "$`"], () => last.input.slice(0, last.index));
  define(["rightContext", "$'"], () => last.input.slice(last.index + last[0].length));
};
