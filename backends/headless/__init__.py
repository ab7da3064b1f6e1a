"""The desktop with nothing shown or heard."""

from pvz.backends.desktop import Desktop


class Headless(Desktop):
    name = "headless"
