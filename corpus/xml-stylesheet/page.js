check("an instruction's sheet", async () => {
  const href = served("a { z-index: 4 }", "text/css").replace("&", "&amp;");
  const markup = `<?xml version="1.0" standalone="yes"?><?xml-stylesheet href="${href}" type="text/css"?><a/>`;
  const { contentWindow, contentDocument } = await loaded(add("iframe", { src: served(markup, "text/xml") }));
  const { sheet } = contentDocument.firstChild;
  log(sheet.ownerNode, contentDocument.styleSheets[0] === sheet, sheet.cssRules[0].cssText);
  log(contentWindow.getComputedStyle(contentDocument.documentElement).zIndex);
  log(contentDocument.xmlVersion, contentDocument.xmlEncoding, contentDocument.xmlStandalone);
});
