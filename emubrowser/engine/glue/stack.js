// QuickJS's stack text as V8 words it: the error first, and none of the bridge's frames.
"use strict";
({ intrinsics, uncurry }) => {
  const describe = uncurry(intrinsics.Error.prototype.toString);
  return (error, stack) => {
    if (stack && !stack.startsWith("    at ")) return stack;
    const lines = stack.split("\n").filter(line => line && !/\((?:<null>|native|missing)[^)]*\)$/.test(line));
    return [describe(error), ...lines.map(line => line.replace(/<(?:eval|anonymous)> \((.*)\)$/, "$1"))].join("\n");
  };
};
