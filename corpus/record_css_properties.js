// Runs in Chromium for record_css_properties.py. hostobjects/css/properties.py describes the result.
(words) => {
  const samples = {
    "<length>": "1px", "<percentage>": "1%", "<number>": "1.5", "<integer>": "3", "<time>": "1s", "<angle>": "1deg",
    "<flex>": "1fr", "<color>": "#123", "<url>": "url(a)", "<image>": "linear-gradient(red, blue)", "<string>": '"abcd"',
    "<ident>": "some-name", "<dashed-ident>": "--some-name", "<transform>": "scale(2)", "<filter>": "blur(1px)",
    "<easing>": "steps(2)", "<shape>": "circle(1px)",
  };
  const parent = document.body.appendChild(document.createElement("x-parent"));
  const child = parent.appendChild(document.createElement("x-child"));
  const style = child.style, computed = getComputedStyle(child);
  const expand = (name) => {
    style.cssText = `${name}: inherit`;
    const longhands = [...style];
    style.cssText = "";
    return longhands;
  };
  const names = new Set();
  for (const key in style) {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`).replace(/^webkit-/, "-webkit-");
    if (CSS.supports(name, "inherit")) names.add(name);
  }
  words = words.filter((word) => !CSS.supports("unicode-bidi", word) || !CSS.supports("color", word));

  const table = { longhands: {}, shorthands: {}, aliases: {}, colors: {} };
  for (const word of words.filter((word) => word !== "currentcolor" && CSS.supports("color", word))) {
    style.color = word;
    table.colors[word] = computed.color;
  }
  style.cssText = "";

  function describe(name) {
    const accepts = (value) => CSS.supports(name, value);
    const fitting = (fits) => {
      const types = Object.keys(samples).filter((type) => fits(samples[type]));
      if (["-1px", "-2", "-1s", "-1deg", "-1%"].some(fits)) types.push("<negative>");
      const skipsColors = types.includes("<color>");
      const keywords = types.includes("<ident>")
        ? ["none", "auto", "normal", "all"]
        : words.filter((word) => !(skipsColors && (word in table.colors || word === "currentcolor")));
      return [...types, ...keywords.filter(fits)];
    };
    const alone = fitting(accepts);
    const values = alone.filter((each) => each !== "<negative>").map((each) => samples[each] ?? each);
    const pairs = (a, b) => accepts(`${a} ${b}`) || accepts(`${b} ${a}`);
    const candidates = [...values, "1px 1px", "#123", '"abcd"'];
    const partners = candidates.filter((a) => candidates.some((b) => pairs(a, b)));
    const usual = ["center", "baseline", "1px 1px", "oblique", '"abcd" 1'].filter(accepts);
    const few = [...partners.slice(0, 3), ...partners.slice(-2), ...values.slice(0, 2), ...values.slice(-1),
      ...usual.flatMap((value) => [value, ...value.split(" ")])];
    const together = few.length ? fitting((a) => few.some((b) => pairs(a, b))) : [];
    const isList = [...values, ...usual].some((value) => accepts(`${value}, ${value}`));

    parent.style.display = "none";
    const initial = computed.getPropertyValue(name);
    const inherits = [...values, "1px 1px", '"a" "b"', '"abcd" 1'].some((value) => {
      parent.style.setProperty(name, value);
      const changed = name !== "display" && computed.getPropertyValue(name) !== initial;
      parent.style.cssText = "display: none";
      return changed;
    });
    style.color = "#123";
    const followsColor = name !== "color" && computed.getPropertyValue(name) === computed.color;
    style.cssText = "";
    const flags = [inherits && "inherited", isList && "list", [...computed].includes(name) && "listed"];
    return [followsColor ? "currentcolor" : initial, flags.filter(Boolean).join(" "), alone.join(" "), together.join(" ")];
  }

  const isPrefixed = (name) => /^(-webkit-|grid-gap)/.test(name);
  for (const name of [...names].sort((a, b) => isPrefixed(a) - isPrefixed(b) || (a < b ? -1 : 1))) {
    const longhands = expand(name);
    const twin = Object.keys(table.shorthands).find((other) => table.shorthands[other] === longhands.join(" "));
    if (longhands.length > 1 && twin) table.aliases[name] = twin;
    else if (longhands.length > 1) table.shorthands[name] = longhands.join(" ");
    else if (longhands[0] !== name) table.aliases[name] = longhands[0];
    else table.longhands[name] = describe(name);
  }
  return JSON.stringify(table);
}
