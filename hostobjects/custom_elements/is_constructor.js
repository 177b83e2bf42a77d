// IsConstructor, without touching the value: a proxy can be constructed only if its target can.
(() => {
  const OriginalProxy = Proxy;
  const handler = { construct: () => handler };
  return (value) => {
    try {
      new (new OriginalProxy(value, handler))();
      return true;
    } catch {
      return false;
    }
  };
})();
