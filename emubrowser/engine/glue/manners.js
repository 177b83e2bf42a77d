// Habits of V8's built-ins that pages depend on, and that QuickJS does not share.
"use strict";
({ intrinsics: { Array, Function, Object, RegExp, String }, glue, uncurry }) => {
  const sorted = uncurry(Array.prototype.sort), sliced = uncurry(String.prototype.slice);
  const sourceOf = uncurry(Function.prototype.toString), NATIVE_BODY = "{\n    [native code]\n}";
  const { from } = Array, copySorted = uncurry(Array.prototype.toSorted);
  let sortWith;
  const sort = (items, compare) => (sortWith ??= glue("sort.js"))(items, compare);
  // A bare difference is consistent, so the engine's own sort, which is three times as fast, gives the same order.
  const exec = uncurry(RegExp.prototype.exec), DIFFERENCE = /^(?:=>|[^-<>?]){0,80}[\w)\]] ?(?:- ?\w|\.localeCompare\()[^<>?]{0,80}$/;
  const mayBeInconsistent = compare => typeof compare === "function" && !exec(DIFFERENCE, sourceOf(compare));
  Object.assign(Array.prototype, {
    sort(compare) {
      return mayBeInconsistent(compare) && this != null ? sort(Object(this), compare) : sorted(this, compare);
    },
    toSorted(compare) {
      return mayBeInconsistent(compare) ? sort(from(this), compare) : copySorted(this, compare);
    },
  });

  // Obfuscated scripts spell their code with letters from these strings.
  Function.prototype.toString = {
    toString() {
      const text = sourceOf(this), start = -NATIVE_BODY.length;
      return sliced(text, start) === NATIVE_BODY ? `${sliced(text, 0, start)}{ [native code] }` : text;
    },
  }.toString;
  for (const name of ["anchor", "fontcolor", "fontsize", "link"]) {
    const tagged = uncurry(String.prototype[name]);
    String.prototype[name] = { [name](value) { return tagged(this, `${value}`); } }[name];
  }
};
