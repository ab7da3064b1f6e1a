// The loading screen and its messages. It stands in the page itself, to speak even if nothing else loads.
const cover = (() => {
  const element = (id) => document.getElementById(id);
  const site = JSON.parse(element("site").textContent);
  const chosen = `pvz ${new URL(".", location).pathname} language`;
  const asked = new URLSearchParams(location.search).get("language");
  const words = {};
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

  function speak(code) {
    const known = Object.keys(site.words);
    const language =
      [code || "", ...navigator.languages]
        .map((tag) => tag.toLowerCase().replace("_", "-"))
        .flatMap((tag) => [tag, tag.split("-")[0]])
        .find((tag) => known.includes(tag)) || "en";
    Object.assign(words, site.words[language]);
    document.documentElement.lang = language;
    element("again").textContent = words.again;
    element("fullscreen").textContent = words.fullscreen;
  }

  // A browser that is set to keep nothing throws at the very mention of its storage.
  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  // The game's choice is kept for the next visit, whose first words come before the game does.
  function followLanguage(code) {
    speak(code);
    if (!asked) stored((store) => (code ? store.setItem(chosen, code) : store.removeItem(chosen)));
  }

  function hasWebGL() {
    const gl = document.createElement("canvas").getContext("webgl");
    if (gl) gl.getExtension("WEBGL_lose_context").loseContext();
    return Boolean(gl);
  }

  speak(asked || stored((store) => store.getItem(chosen)));
  element("message").textContent = words.loading;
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
  return { site, words, element, stop, followLanguage };
})();
window.cover = cover;
