"""Drives a site of `pvz web` in a real browser. The benchmark uses it too."""

import json
import os
import shutil
import textwrap
import threading
from contextlib import contextmanager

from pvz.game.web.publishing import open_server

PATIENCE_MS = 300_000
PHONE = {"viewport": {"width": 640, "height": 300}, "has_touch": True, "is_mobile": True}
WEBGL_1 = """
const getContext = HTMLCanvasElement.prototype.getContext, { getExtension } = WebGLRenderingContext.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return kind === "webgl2" ? null : getContext.call(this, kind, options);
};
WebGLRenderingContext.prototype.getExtension = function (name) {
  return name === "ANGLE_instanced_arrays" && !window.instancing ? null : getExtension.call(this, name);
};
"""
# Frames come only when asked for, since SwiftShader would take all the processor that there is.
HELD_FRAMES = """
const asked = new Map(), requestFrame = requestAnimationFrame.bind(window);
let handle = 0, clock = 0;
window.requestAnimationFrame = (callback) => {
  if (!/frame\\(/.test(callback)) return requestFrame(callback);  // Playwright's own
  asked.set(--handle, callback);
  return handle;
};
window.cancelAnimationFrame = (each) => asked.delete(each);
window.turn = async (count = 1) => {
  for (let done = 0; done < count; done++) {
    await new Promise(requestFrame);
    const due = [...asked.values()];
    asked.clear();
    for (const callback of due) callback((clock += 100));
  }
};
"""
FIND_APP = """
import gc
gc.unfreeze()
app = next(each for each in gc.get_objects() if type(each).__name__ == "App")
gc.freeze()
__import__('sys').modules[type(app).__module__].LOAD_SECONDS = 2  # a frame costs far more than a step here
"""


def launch_chromium(playwright):
    chromium = shutil.which("chromium")
    assert chromium, "these tests need `chromium` on the PATH"
    flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
    return playwright.chromium.launch(
        executable_path=chromium, args=flags, chromium_sandbox=os.geteuid() != 0
    )


@contextmanager
def serving(files):
    """Gives the address. `files` may be changed meanwhile."""
    with open_server(files, 0) as server:
        server.handle_error = lambda *_: None  # a page that closes breaks its downloads off
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://localhost:{server.server_port}/"
        finally:
            server.shutdown()


def files_in(folder, prefix=""):
    return {
        prefix + each.relative_to(folder).as_posix(): each.read_bytes()
        for each in folder.rglob("*")
        if each.is_file()
    }


class Tab:
    def __init__(self, context, address, *scripts):
        self.page, self.errors, self.said = context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda message: self.said.append(message.text))
        self.page.add_init_script("".join([HELD_FRAMES, *scripts]))
        self.page.goto(address)

    def wait(self, condition):
        """Run frames until this JavaScript is true, or the page has stopped."""
        self.page.evaluate(
            f"""async () => {{
              const deadline = performance.now() + {PATIENCE_MS};
              while (!(await ({condition})) && !("stopped" in document.body.dataset)) {{
                if (performance.now() > deadline) throw new Error("it never came true");
                await turn();
                await new Promise((resolve) => setTimeout(resolve, 15));
              }}
            }}"""
        )

    def start(self):
        """Wait for the first frame, and give the backend's name."""
        self.wait("document.body.dataset.backend")
        assert not self.stopped(), "\n".join([self.stopped(), *self.said])
        # The page's offer goes by the real clock, so whether it took a tap would be luck.
        self.page.add_style_tag(content="#tips { visibility: hidden }")
        return self.page.get_attribute("body", "data-backend")

    def start_game(self):
        backend = self.start()
        self.python(FIND_APP)
        return backend

    def stopped(self):
        """What the page says, if it has stopped."""
        return self.page.evaluate(
            "'stopped' in document.body.dataset ? document.getElementById('cover').innerText : ''"
        )

    def until(self, expression):
        self.wait(f"pyodide.runPython({json.dumps(f'bool({expression})')})")
        assert not self.stopped(), "\n".join([self.stopped(), *self.said])

    def frames(self, count=1):
        self.page.evaluate(f"turn({count})")

    def python(self, code):
        self.page.evaluate("(code) => { pyodide.runPython(code) }", textwrap.dedent(code))

    def value(self, expression):
        code = f"__import__('json').dumps(({expression}))"
        return json.loads(self.page.evaluate("(code) => pyodide.runPython(code)", code))

    def at(self, x, y):
        """A point of the game, in the page's pixels."""
        (left, top, right, _), width = self.value("app.renderer.view"), self.page.viewport_size["width"]
        return (x - left) * width / (right - left), (y - top) * width / (right - left)

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.at(x, y))
        self.frames()
