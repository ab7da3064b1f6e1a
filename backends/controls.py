"""What the platforms' keys and gamepads have in common."""

import string

DEAD_ZONE = 0.15  # a worn stick trembles at rest, and would keep a still screen awake

_NAMES = (
    "exclamation doublequote pound dollar percent ampersand apostrophe parenleft parenright asterisk plus"
    " comma minus period slash colon semicolon less equal greater question at bracketleft backslash"
    " bracketright asciicircum underscore quoteleft braceleft bar braceright asciitilde"
)
PUNCTUATION = dict(zip(string.punctuation, _NAMES.split(), strict=True))
