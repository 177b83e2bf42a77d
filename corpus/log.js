// What a corpus page logs is its result. Written in ES3, so that pages for the IE profile and workers can use it.

// One line: strings as they are, and other values so that their type shows.
function log() {
  function show(value) {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "function") return "[function " + value.name + "]";
    if (value === null || typeof value !== "object") return String(value);
    var tag = Object.prototype.toString.call(value), parts = [];
    if (tag !== "[object Array]" && tag !== "[object Object]") return tag;
    for (var key in value) {
      if (Object.prototype.hasOwnProperty.call(value, key))
        parts.push((tag === "[object Array]" ? "" : key + ": ") + show(value[key]));
    }
    return tag === "[object Array]" ? "[" + parts.join(", ") + "]" : "{" + parts.join(", ") + "}";
  }
  var words = [];
  for (var i = 0; i < arguments.length; i++) {
    var value = arguments[i];
    words.push(typeof value === "string" && value !== "" ? value.replace(/\r/g, "\\r") : show(value));
  }
  console.log(words.join(" "));
}

// Logs what `action` returns, or the name of what it throws. Messages differ between engines.
function attempt(label, action) {
  var result;
  try {
    result = action();
  } catch (error) {
    return log(label, "throws", error && error.name ? error.name : error);
  }
  log(label, result);
}
