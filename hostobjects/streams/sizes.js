// The `size` functions of the built-in queuing strategies: one of each per realm, both named "size".
({
  count: { size: () => 1 }.size,
  byteLength: { size: (chunk) => chunk.byteLength }.size,
});
