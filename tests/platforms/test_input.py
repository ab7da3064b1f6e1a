"""Keys on real layouts under Xvfb, and the devices that Xvfb lacks through SDL's own stand-ins."""

from support.processes import new_display, script
from support.windows import PRELUDE

KEYS = """
    def strike(renderer, words):
        '''Numbers are X's key codes, which name places. F12 marks the end.'''
        end = KeyEvent("f12", False)
        return xdotool(renderer, words + " key 96", lambda event: event == end)

    def keys(events):
        return ["-+"[e.pressed] + e.key for e in events if isinstance(e, KeyEvent) and e.key != "f12"]

    def layout(renderer, name):
        subprocess.run(["setxkbmap", name], check=True)
        strike(renderer, "sleep 0")
"""


def test_keys_have_one_name_on_every_layout():
    body = """
    with open_renderer((80, 60), backend="software") as renderer:
        # The places of 1, 0, Q, C, Z and the minus of the US layout.
        for name, expected, text in [
            ("us", "1 0 q c z minus", "10qcz-"),
            ("fr", "1 0 a c w parenright", "&\\u00e0acw)"),
            ("de", "1 0 q c y \\u00df", "10qcy\\u00df"),
            ("cz", "1 0 q c y equal", "+\\u00e9qcy="),
            ("ru", "1 0 q c z minus", "10\\u0439\\u0441\\u044f-"),
            ("gr", "1 0 q c z minus", "10;\\u03c8\\u03b6-"),
            ("il", "1 0 q c z minus", "10/\\u05d1\\u05d6-"),
        ]:
            layout(renderer, name)
            events = strike(renderer, "key 10 19 24 54 52 20")
            assert keys(events) == [sign + key for key in expected.split() for sign in "+-"], (name, events)
            assert "".join(event.text for event in events if isinstance(event, TextEvent)) == text, events

        layout(renderer, "us")
        events = strike(renderer, "keydown 50 key 23 keydown 10 keyup 50 keyup 10")
        assert keys(events) == "+lshift +tab -tab +1 -lshift -1".split(), events
        assert KeyEvent("tab", True, frozenset({"shift"})) in events and TextEvent("!") in events
        events = strike(renderer, "key 86 104 117 87 ctrl+1 alt+x")
        assert keys(events)[:8:2] == "+num_add +enter +pagedown +num_1".split(), events
        assert not {TextEvent("1"), TextEvent("x")} & {*events[events.index(KeyEvent("num_1", False)) :]}

        assert keys(strike(renderer, "keydown 24 sleep 0.8")) == ["+q"]  # long enough to repeat
        layout(renderer, "fr")
        assert keys(strike(renderer, "keyup 24")) == ["-q"]

        strike(renderer, "keydown 25")
        with open_renderer((80, 60), backend="software") as other:
            events = xdotool(renderer, "sleep 0", lambda event: event == WindowEvent("unfocused"))
            assert keys(events) == ["-z"], events
    """
    with new_display("320x240") as display:
        script(PRELUDE + KEYS + body, DISPLAY=display, LC_ALL="C.UTF-8")


def test_gamepads_touches_drops_and_the_systems_quit(xvfb):
    body = """
    import ctypes, pathlib
    from pvz.backends.desktop.sdl import sdl

    def taken(sort):
        return [event for _ in range(2) for event in renderer.events() if isinstance(event, sort)]

    def push(kind, part, **fields):
        event = sdl.SDL_Event(type=kind)
        for name, value in fields.items():
            setattr(getattr(event, part), name, value)
        sdl.SDL_PushEvent(event)

    def plug():
        index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        return sdl.SDL_JoystickOpen(index)

    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    with open_renderer((100, 100), backend="software", window=(400, 200), fit="expand") as renderer:
        window = sdl.SDL_GetWindowID(renderer._display.surface._window)
        pads = plug(), plug()
        first, second = (event.id for event in taken(GamepadEvent) if event.action == "connect")
        sdl.SDL_JoystickSetVirtualButton(pads[1], sdl.SDL_CONTROLLER_BUTTON_A, 1)
        assert taken(GamepadEvent) == [GamepadEvent("press", second, "south", 1)]
        for raw, expected in (-32768, [-1]), (900, [0]), (-1200, []):
            sdl.SDL_JoystickSetVirtualAxis(pads[0], sdl.SDL_CONTROLLER_AXIS_LEFTY, raw)
            assert taken(GamepadEvent) == [GamepadEvent("move", first, "left_y", value) for value in expected]
        sdl.SDL_JoystickDetachVirtual(sdl.SDL_NumJoysticks() - 1)
        released = GamepadEvent("release", second, "south")
        assert taken(GamepadEvent) == [released, GamepadEvent("disconnect", second)]

        for kind, finger, x in ("DOWN", 70, 0), ("DOWN", 81, 0.5), ("UP", 70, 0), ("MOTION", 81, 1):
            push(getattr(sdl, f"SDL_FINGER{kind}"), "tfinger", fingerId=finger, x=x, y=0.5, windowID=window)
        assert [(e.action, e.id, e.kind, e.position) for e in taken(PointerEvent) if e.id] == [
            ("press", 1, "touch", (-50, 50)),
            ("press", 2, "touch", (50, 50)),
            ("release", 1, "touch", (-50, 50)),
            ("move", 2, "touch", (150, 50)),
        ]

        name = "/mods/j\\u00e4ger pack.zip".encode()
        owned = sdl.SDL_malloc(len(name) + 1)
        ctypes.memmove(owned, name, len(name) + 1)
        push(sdl.SDL_DROPFILE, "drop", file=ctypes.cast(owned, ctypes.c_char_p), windowID=window)
        assert taken(DropEvent) == [DropEvent(pathlib.Path(name.decode()))]

        push(sdl.SDL_QUIT, "quit")  # what Cmd+Q sends
        assert taken(CloseEvent) == [CloseEvent()]
    """
    script(PRELUDE + body, DISPLAY=xvfb, LC_ALL="C.UTF-8")
