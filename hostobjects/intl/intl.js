// The object shapes of https://tc39.es/ecma402/. Arguments become strings here; host.py does the rest.
(function (host) {
  "use strict";
  const { create, defineProperty, getOwnPropertyDescriptors, keys } = Object;
  const { apply } = Reflect;
  const { toLowerCase, toUpperCase } = String.prototype;
  const { getTime } = Date.prototype;
  const numberValue = Number.prototype.valueOf, bigIntValue = BigInt.prototype.valueOf;
  const MAX_SERVICES = 500, MAX_SORT_KEYS = 200000;
  const isObject = (value) => (typeof value === "object" && value !== null) || typeof value === "function";

  function define(target, members, tag) {
    const descriptors = getOwnPropertyDescriptors(members);
    for (const key of Reflect.ownKeys(descriptors)) defineProperty(target, key, { ...descriptors[key], enumerable: false });
    return tag ? defineProperty(target, Symbol.toStringTag, { value: tag, configurable: true }) : target;
  }

  // Internal slots, as a private field on any object.
  class Slots extends (class { constructor(object) { return object; } }) {
    #state;
    constructor(object, state) { super(object); this.#state = state; }
    static peek(object) { return isObject(object) && #state in object ? object.#state : undefined; }
    static of(object, kind) {
      const state = Slots.peek(object);
      if (state?.kind !== kind) throw new TypeError(`Method of Intl.${kind} called on incompatible receiver`);
      return state;
    }
  }

  function tagOf(locale) {
    if (typeof locale !== "string" && !isObject(locale)) throw new TypeError("Language ID should be string or object.");
    const state = Slots.peek(locale);
    return state?.kind === "Locale" ? state.service.run("to_string") : `${locale}`;
  }

  function tagsOf(locales) {
    if (locales === undefined) return [];
    if (locales === null) throw new TypeError("Incorrect locale information provided");
    if (typeof locales === "string" || Slots.peek(locales)?.kind === "Locale") return [tagOf(locales)];
    const list = Object(locales), tags = [];
    for (let index = 0; index < list.length; index++) if (index in list) tags.push(tagOf(list[index]));
    return tags;
  }

  const optionNames = create(null);
  let entries = create(null), entryCount = 0;

  // Equal arguments share one entry, so `toLocaleString` in a loop builds its formatter once.
  function entryFor(kind, locales, options) {
    const tags = tagsOf(locales), values = create(null);
    let key = kind;
    for (let index = 0; index < tags.length; index++) key += ` ${tags[index].length}:${tags[index]}`;
    if (options !== undefined) {
      const names = (optionNames[kind] ??= host.optionNames(kind).split(" "));
      for (let index = 0; index < names.length; index++) {
        let value = options[names[index]];
        if (value === undefined) continue;
        if (value !== null && typeof value !== "boolean" && typeof value !== "number") value = `${value}`;
        values[names[index]] = value;
        key += `\0${index}${typeof value}${value}`;
      }
    }
    if (key in entries) return entries[key];
    if (++entryCount > MAX_SERVICES) entries = create(null), entryCount = 0;
    return (entries[key] = { service: host.create(kind, tags, values), sortKeys: null, sortKeyCount: 0 });
  }

  function sortKey(entry, text) {
    if (entry.sortKeyCount++ % MAX_SORT_KEYS === 0) entry.sortKeys = create(null);
    return (entry.sortKeys[text] = entry.service.run("sort_key", text));
  }

  function compare(entry, first, second) {
    const a = entry.sortKeys?.[first] ?? sortKey(entry, first), b = entry.sortKeys[second] ?? sortKey(entry, second);
    return a < b ? -1 : a > b ? 1 : 0;
  }

  const numberText = (value) => ((value = +value) === 0 && 1 / value < 0 ? "-0" : `${value}`);
  const timeText = (value) => `${value === undefined ? Date.now() : +value}`;
  function decimalText(value) {
    if (isObject(value)) value = value.valueOf();
    if (typeof value === "bigint") return `${value}`;
    const isExact = typeof value === "string" && +value && isFinite(value) && /^[-+\d.e]+$/i.test(value);
    return isExact ? value : numberText(value);
  }

  function stringsOf(list) {
    const items = list === undefined ? [] : [...list];
    for (const item of items) if (typeof item !== "string") throw new TypeError(`Iterable yielded ${String(item)} which is not a string`);
    return items;
  }

  const Intl = define({}, {
    getCanonicalLocales(locales) { return host.canonicalLocales(tagsOf(locales)); },
    supportedValuesOf(key) { return host.supportedValues(key); },
  }, "Intl");

  // `members(run, stateOf)` gives the prototype's own members.
  function defineClass(kind, members, { callable = false, length = 0 } = {}) {
    const constructor = function (locales, options) {
      if (!new.target && !callable) throw new TypeError(`Constructor Intl.${kind} requires 'new'`);
      const entry = entryFor(kind, kind === "Locale" ? tagOf(locales) : locales, options);
      return new Slots(new.target ? this : create(constructor.prototype), { kind, entry, service: entry.service, bound: null });
    };
    const stateOf = (object) => Slots.of(object, kind);
    const run = (object, operation, ...values) => stateOf(object).service.run(operation, ...values);
    defineProperty(constructor, "name", { value: kind });
    defineProperty(constructor, "length", { value: length });
    defineProperty(constructor, "prototype", { writable: false });
    if (kind !== "Locale") {
      define(constructor, { supportedLocalesOf(locales) { return host.supportedLocales(tagsOf(locales)); } });
      define(constructor.prototype, { resolvedOptions() { return run(this, "resolved_options"); } });
    }
    define(constructor.prototype, members(run, stateOf), `Intl.${kind}`);
    define(Intl, { [kind]: constructor });
    return constructor;
  }

  function ends(start, end, toText) {
    if (start === undefined || end === undefined) throw new TypeError("a range needs a start and an end");
    return [toText(start), toText(end)];
  }

  const formatMembers = (toText) => (run, stateOf) => ({
    get format() {
      const state = stateOf(this);
      return (state.bound ??= (value) => state.service.run("format", toText(value)));
    },
    formatToParts(value) { return run(this, "format_to_parts", toText(value)); },
    formatRange(start, end) { return run(this, "format_range", ...ends(start, end, toText)); },
    formatRangeToParts(start, end) { return run(this, "format_range_to_parts", ...ends(start, end, toText)); },
  });
  defineClass("DateTimeFormat", formatMembers(timeText), { callable: true });
  defineClass("NumberFormat", formatMembers(decimalText), { callable: true });

  defineClass("Collator", (run, stateOf) => ({
    get compare() {
      const state = stateOf(this);
      return (state.bound ??= (first, second) => compare(state.entry, `${first}`, `${second}`));
    },
  }), { callable: true });

  defineClass("PluralRules", (run) => ({
    select(value) { return run(this, "select", decimalText(value)); },
    selectRange(start, end) { return run(this, "select_range", ...ends(start, end, decimalText)); },
  }));

  defineClass("RelativeTimeFormat", (run) => ({
    format(value, unit) { return run(this, "format", numberText(value), unit); },
    formatToParts(value, unit) { return run(this, "format_to_parts", numberText(value), unit); },
  }));

  defineClass("ListFormat", (run, stateOf) => ({
    format(list) { return stateOf(this).service.runOnList("format", stringsOf(list)); },
    formatToParts(list) { return stateOf(this).service.runOnList("format_to_parts", stringsOf(list)); },
  }));

  defineClass("DisplayNames", (run) => ({ of(code) { return run(this, "of", code); } }), { length: 2 });

  const Locale = defineClass("Locale", (run) => {
    const members = {
      toString() { return run(this, "to_string"); },
      maximize() { return new Locale(run(this, "maximize")); },
      minimize() { return new Locale(run(this, "minimize")); },
    };
    const fields = "language script region variants baseName calendar caseFirst collation firstDayOfWeek hourCycle numeric numberingSystem";
    for (const name of fields.split(" ")) define(members, { get [name]() { return run(this, "field", name); } });
    const questions = {
      getCalendars: "get_calendars", getCollations: "get_collations", getHourCycles: "get_hour_cycles",
      getNumberingSystems: "get_numbering_systems", getTimeZones: "get_time_zones", getTextInfo: "get_text_info",
      getWeekInfo: "get_week_info",
    };
    for (const name of keys(questions)) define(members, { [name]() { return run(this, questions[name]); } });
    return members;
  }, { length: 1 });

  const segmentsPrototype = define({}, {
    containing(position) {
      const { records } = Slots.of(this, "Segments");
      position = Math.trunc(+position) || 0;
      let low = 0, high = records.length;
      while (low < high) {
        const middle = (low + high) >> 1, record = records[middle];
        if (position < record.index) high = middle;
        else if (position >= record.index + record.segment.length) low = middle + 1;
        else return { ...record };
      }
    },
    *[Symbol.iterator]() {
      for (const record of Slots.of(this, "Segments").records) yield { ...record };
    },
  });
  defineClass("Segmenter", (run) => ({
    segment(text) {
      const input = `${text}`;
      let end = 0;
      const records = run(this, "segment", input).map(({ segment, ...rest }) => (
        { segment, index: (end += segment.length) - segment.length, input, ...rest }
      ));
      return new Slots(create(segmentsPrototype), { kind: "Segments", records });
    },
  }));

  function stringOf(value) {
    if (value === undefined || value === null) throw new TypeError("String.prototype method called on null or undefined");
    return `${value}`;
  }

  const numberMethod = (valueOf) => function (locales, options) {
    const value = decimalText(apply(valueOf, this, []));
    return entryFor("NumberFormat", locales, options).service.run("format", value);
  };
  const dateMethod = (kind) => function (locales, options) {
    const time = apply(getTime, this, []);
    return time === time ? entryFor(kind, locales, options).service.run("format", `${time}`) : "Invalid Date";
  };
  const caseMethod = (change) => function (locales) {
    return apply(change, host.prepareCaseChange(stringOf(this), tagsOf(locales), change === toUpperCase), []);
  };

  const plainCollators = create(null);
  const methods = {
    "Number.toLocaleString": numberMethod(numberValue),
    "BigInt.toLocaleString": numberMethod(bigIntValue),
    "Array.toLocaleString"(locales, options) {
      return Array.from({ length: this.length }, (_, index) => `${this[index]?.toLocaleString(locales, options) ?? ""}`).join();
    },
    "Date.toLocaleString": dateMethod("LocaleString"),
    "Date.toLocaleDateString": dateMethod("LocaleDateString"),
    "Date.toLocaleTimeString": dateMethod("LocaleTimeString"),
    "String.toLocaleLowerCase": caseMethod(toLowerCase),
    "String.toLocaleUpperCase": caseMethod(toUpperCase),
    "String.localeCompare"(other, locales, options) {
      const isPlain = options === undefined && (locales === undefined || (typeof locales === "string" && locales !== ""));
      const entry = isPlain ? (plainCollators[locales ?? ""] ??= entryFor("Collator", locales)) : entryFor("Collator", locales, options);
      return compare(entry, typeof this === "string" ? this : stringOf(this), `${other}`);
    },
  };
  return { Intl, methods };
})
