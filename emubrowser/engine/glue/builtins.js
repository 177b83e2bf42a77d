// Where QuickJS's built-ins differ from a browser's: the page's clock, V8's stack traces, a bounded join, and Intl on first use.
"use strict";
({ global, intrinsics, now, glue, demand, defineData, defineAccessor, uncurry }) => {
  const { Array, Date: RealDate, Error, RangeError, RegExp } = intrinsics, { apply, construct } = Reflect;
  const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Object, { floor } = Math;
  delete global.InternalError, delete global.SharedArrayBuffer;

  // Pages cut the zone's name out of a date's text. Departure: any zone but UTC is named by its offset, which needs no Intl.
  const sliced = uncurry(intrinsics.String.prototype.slice);
  for (const name of ["toString", "toTimeString"]) {
    const plain = uncurry(RealDate.prototype[name]);
    RealDate.prototype[name] = { [name]() {
      const text = plain(this), zone = sliced(text, -8);
      if (zone[0] !== "G") return text;
      return `${text} (${zone === "GMT+0000" ? "Coordinated Universal Time" : `${sliced(zone, 0, 6)}:${sliced(zone, 6)}`})`;
    } }[name];
  }
  const dateText = uncurry(RealDate.prototype.toString);
  // QuickJS reads a zone only after a time, and one without a name only after the seconds.
  const exec = uncurry(RegExp.prototype.exec), { parse } = RealDate;
  function withFullTime(text) {
    const parts = typeof text === "string" && exec(/^([^:]*\d)( (?:GMT|UTC)[+-].*)$|^(.* \d+:\d+)([Z+].*)$/, text);
    return !parts ? text : parts[1] ? `${parts[1]} 00:00${parts[2]}` : `${parts[3]}:00${parts[4]}`;
  }
  function Date(...values) {
    if (!new.target) return dateText(new RealDate(now()));
    if (values.length === 1) values[0] = withFullTime(values[0]);
    return construct(RealDate, values.length ? values : [now()], new.target);
  }
  defineProperty(Date, "prototype", { value: RealDate.prototype, writable: false });
  defineProperty(Date, "length", { value: 7 });
  defineData(Date, "now", { now: () => floor(now()) }.now, false);
  defineData(Date, "parse", { parse: text => parse(withFullTime(text)) }.parse, false);
  defineData(Date, "UTC", RealDate.UTC, false);
  global.Date = RealDate.prototype.constructor = Date;

  // `join` never polls for an interrupt, and takes a minute over the holes of the longest array.
  const joined = uncurry(Array.prototype.join);
  Array.prototype.join = {
    join(separator) {
      if (this?.length > 2 ** 27) throw new RangeError("Invalid string length");
      return joined(this, separator);
    },
  }.join;

  // A call site must not give away the bridge's functions.
  Error.prepareStackTrace = (_, sites) => getPrototypeOf(sites[0]);
  const CallSite = new Error().stack;
  Error.prepareStackTrace = undefined;
  intrinsics.functionOfSite = uncurry(CallSite.getFunction), intrinsics.fileOfSite = uncurry(CallSite.getFileName);
  CallSite.getFunction = CallSite.getThis = CallSite.getEvalOrigin = () => undefined;
  CallSite.getTypeName = CallSite.getMethodName = () => null;
  CallSite.isEval = CallSite.isAsync = () => false;
  CallSite.toString = function () {
    return `${this.getFunctionName() || "<anonymous>"} (${this.getFileName()}:${this.getLineNumber()}:${this.getColumnNumber()})`;
  };

  const frames = uncurry(getOwnPropertyDescriptor(Error.prototype, "stack").get), { captureStackTrace } = Error;
  const styled = (error, stack) => (typeof stack === "string" ? glue("stack.js")(error, stack) : stack);
  defineAccessor(
    Error.prototype, "stack",
    function () { return styled(this, frames(this)); },
    function (value) { defineData(this, "stack", value, false); },
    false,
  );
  Error.captureStackTrace = function capture(target, above = capture) {
    captureStackTrace(target, above);
    defineData(target, "stack", styled(target, target.stack), false);
  };
  intrinsics.framesOf = error => frames(error) ?? error.stack;

  const functions = intrinsics.Function.prototype, { get: poison } = getOwnPropertyDescriptor(functions, "caller");
  const refuseUnlessSloppy = (intrinsics.refuseUnlessSloppy = uncurry(poison));
  for (const name of ["caller", "arguments"]) {
    defineAccessor(functions, name, function () { return refuseUnlessSloppy(this), glue("caller.js")[name](this); }, poison, false);
  }

  let intl;
  const loadIntl = () => (intl ??= glue("hostobjects.intl/intl.js")((demand("IntlHost"), intrinsics.IntlHost)));
  const setIntl = value => defineData(global, "Intl", value, false);
  defineAccessor(global, "Intl", () => (setIntl(loadIntl().Intl), intl.Intl), setIntl, false);
  const localized = (type, name) => {
    const key = `${type}.${name}`;
    intrinsics[type].prototype[name] = { [name](...values) { return apply(loadIntl().methods[key], this, values); } }[name];
  };
  localized("Number", "toLocaleString"), localized("BigInt", "toLocaleString"), localized("Date", "toLocaleString");
  localized("Date", "toLocaleDateString"), localized("Date", "toLocaleTimeString"), localized("String", "localeCompare");
  localized("String", "toLocaleLowerCase"), localized("String", "toLocaleUpperCase"), localized("Array", "toLocaleString");

  // Scripts that name RegExp.$1 get it before they run. Code in a string gets it from its second match on.
  defineAccessor(RegExp, "$1", () => (glue("regexp_statics.js"), ""), undefined, false);
};
