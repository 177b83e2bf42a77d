// The legacy `fn.caller` and `fn.arguments`, which QuickJS lacks, read off a stack trace.
// https://github.com/claudepache/es-legacy-function-reflection
"use strict";
({ global, intrinsics }) => {
  const { Error, Function, Reflect, functionOfSite, fileOfSite, refuseUnlessSloppy } = intrinsics;
  const { apply, call } = Function.prototype, { apply: reflectApply, construct } = Reflect;
  const NEAR_FRAMES = 10, ALL_FRAMES = 64;
  const keepSites = (_, sites) => sites;

  function callSites(limit) {
    const { prepareStackTrace, stackTraceLimit } = Error;
    try {
      Error.prepareStackTrace = keepSites, Error.stackTraceLimit = limit;
      return intrinsics.framesOf(new Error());
    } finally {
      Error.prepareStackTrace = prepareStackTrace, Error.stackTraceLimit = stackTraceLimit;
    }
  }

  // The call site of the latest call of `target`: null if there is none, undefined if `target` is not running.
  function siteAbove(target, limit = NEAR_FRAMES) {
    const sites = callSites(limit);
    let isFound = false;
    for (let i = 0; i < sites.length; i++) {
      const each = functionOfSite(sites[i]);
      if (isFound && each !== apply && each !== call && each !== reflectApply && each !== construct) return sites[i];
      isFound ||= each === target;
    }
    if (sites.length === limit && limit < ALL_FRAMES) return siteAbove(target, ALL_FRAMES);
    return isFound ? null : undefined;
  }

  return {
    // Only a page's own sloppy functions are given away. Those of the bridge are strict, and have no file.
    caller(target) {
      const site = siteAbove(target);
      if (!site || !fileOfSite(site)) return null;
      try {
        return refuseUnlessSloppy(functionOfSite(site)), functionOfSite(site);
      } catch {
        return null;
      }
    },
    // Departure: a trace has no arguments. Pages climb the stack to find a listener's event, so that one is given.
    arguments(target) {
      const site = siteAbove(target);
      return site === undefined ? null : global.event && !(site && fileOfSite(site)) ? [global.event] : [];
    },
  };
};
