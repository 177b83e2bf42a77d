// Write CLDR's orders of the Han characters, as ICU sorts them: node corpus/record_han_orders.js
const fs = require("fs");
const path = require("path");

const FIRST = 0x4e00, LAST = 0x9fa5;
const characters = Array.from({ length: LAST - FIRST + 1 }, (_, index) => String.fromCharCode(FIRST + index));
for (const order of ["pinyin", "stroke"]) {
  const sorted = [...characters].sort(new Intl.Collator(`zh-u-co-${order}`).compare).join("");
  fs.writeFileSync(path.join(__dirname, "..", "hostobjects", "intl", `${order}.txt`), sorted.replace(/.{1,100}/g, "$&\n"));
}
