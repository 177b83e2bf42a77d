importScripts("add.js");
onmessage = async ({ data }) => {
  const { method } = await (await fetch("/api/echo")).json();
  postMessage([name, data.reduce(add), method, typeof document, typeof window, location.pathname, `${self}`]);
  setTimeout(() => { throw new Error("boom"); }, 50);
};
