// The tables that all the realms of a page share. This runs in a context that no page sees, and none of its objects
// or errors may reach one: they would lead to every frame.
"use strict";
{
  class Adopt {
    constructor(object) {
      return object;
    }
  }
  class Stamp extends Adopt {
    #handle;
    constructor(object, handle) {
      super(object);
      this.#handle = handle;
    }
    static handleOf = value => {
      try {
        return #handle in value ? value.#handle : 0;
      } catch {
        return 0;
      }
    };
  }
  globalThis.Stamp = Stamp;
  globalThis.wrappers = [null]; // by handle
  globalThis.kinds = []; // by kind: a prototype, or a function that makes the wrapper
  globalThis.held = []; // the script values that Python has seen
  globalThis.parcel = undefined; // a value that Python made through the C API
  globalThis.claim = () => {
    const value = parcel;
    parcel = undefined;
    return value;
  };
  const homes = new Map(); // each realm's number, by its Object.prototype and Function.prototype
  globalThis.homeOf = homes.get.bind(homes);
  globalThis.noteHome = homes.set.bind(homes);
  const indexes = new Map();
  globalThis.indexOfHeld = indexes.get.bind(indexes);
  globalThis.noteHeld = indexes.set.bind(indexes);
}
