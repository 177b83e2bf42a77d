// A sort that, like V8's, only ever asks whether a later item compares below an earlier one. Pages rely on the order
// that this gives for comparators such as `(a, b) => a > b ? 1 : -1`, which the standard leaves open.
"use strict";
() => {
  const LONGEST_INSERTION = 63;

  function insertionSort(items, start, end, compare) {
    let next = start + 2;
    const isFalling = compare(items[start + 1], items[start]) < 0;
    while (next < end && compare(items[next], items[next - 1]) < 0 === isFalling) next++;
    for (let low = start, high = next - 1; isFalling && low < high; low++, high--) {
      const item = items[low];
      items[low] = items[high], items[high] = item;
    }
    for (; next < end; next++) {
      const item = items[next];
      let low = start, high = next;
      while (low < high) {
        const middle = (low + high) >>> 1;
        if (compare(item, items[middle]) < 0) high = middle;
        else low = middle + 1;
      }
      for (let i = next; i > low; i--) items[i] = items[i - 1];
      items[low] = item;
    }
  }

  function mergeSort(items, start, end, compare, spare) {
    if (end - start <= 8) return insertionSort(items, start, end, compare);
    const middle = (start + end) >>> 1, count = middle - start;
    mergeSort(items, start, middle, compare, spare), mergeSort(items, middle, end, compare, spare);
    if (!(compare(items[middle], items[middle - 1]) < 0)) return;
    for (let i = 0; i < count; i++) spare[i] = items[start + i];
    let left = 0, right = middle, earlier = spare[0], later = items[middle];
    for (;;) {
      if (compare(later, earlier) < 0) {
        items[start++] = later;
        if (++right === end) break;
        later = items[right];
      } else {
        items[start++] = earlier;
        if (++left === count) return;
        earlier = spare[left];
      }
    }
    while (left < count) items[start++] = spare[left++];
  }

  return (target, compare) => {
    const { length } = target, items = [];
    let count = 0, present = 0;
    for (let i = 0; i < length; i++) {
      const item = target[i];
      if (item !== undefined) items[count++] = item, present++;
      else if (i in target) present++;
    }
    if (count > LONGEST_INSERTION) mergeSort(items, 0, count, compare, []);
    else if (count > 1) insertionSort(items, 0, count, compare);
    for (let i = 0; i < count; i++) target[i] = items[i];
    for (let i = count; i < present; i++) target[i] = undefined;
    for (let i = present; i < length; i++) delete target[i];
    return target;
  };
};
