// The loading screen and its messages. It stands in the page itself, to speak even if nothing else loads.
const cover = (() => {
  const element = (id) => document.getElementById(id);
  const site = JSON.parse(element("site").textContent);
  const asked = new URLSearchParams(location.search).get("language");
  const language =
    [asked || "", ...navigator.languages]
      .map((tag) => tag.toLowerCase().split("-")[0])
      .find((tag) => Object.keys(site.words).includes(tag)) || "en";
  const words = site.words[language];
  let stopped = false;

  function stop(message, details) {
    if (stopped) return;
    stopped = true;
    element("cover").hidden = element("again").hidden = false;
    element("progress").hidden = true;
    element("message").textContent = message;
    element("details").textContent = details || "";
    document.body.dataset.stopped = "";
  }

  function hasWebGL() {
    const gl = document.createElement("canvas").getContext("webgl");
    if (gl) gl.getExtension("WEBGL_lose_context").loseContext();
    return Boolean(gl);
  }

  document.documentElement.lang = language;
  element("message").textContent = words.loading;
  element("again").textContent = words.again;
  element("again").onclick = () => location.reload();
  if (location.protocol === "file:") stop(words.no_server);
  else if (typeof WebAssembly !== "object") stop(words.no_webassembly);
  else if (!hasWebGL()) stop(words.no_webgl);
  else if (typeof DecompressionStream !== "function") stop(words.too_old);
  else {
    import(`./${site.page}/main.js`)
      .then((main) => main.start())
      .catch((error) => stop(words.not_loaded, error.message));
  }
  return { site, words, element, stop };
})();
window.cover = cover;
