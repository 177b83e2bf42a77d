// A view's kind, offset and length in one crossing, or null for any other value.
(view) => (ArrayBuffer.isView(view) ? `${view[Symbol.toStringTag]} ${view.byteOffset} ${view.byteLength}` : null);
