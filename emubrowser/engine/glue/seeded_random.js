// Math.random from a given seed, for runs that are recorded or replayed. Marsaglia's xorshift128.
"use strict";
() => (x, y, z, w) => {
  const next = () => {
    const t = x ^ (x << 11);
    x = y, y = z, z = w;
    return (w = w ^ (w >>> 19) ^ t ^ (t >>> 8)) >>> 0;
  };
  Math.random = { random: () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53 }.random;
};
