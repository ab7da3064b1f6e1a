"""The secret word, which puts the zombies in bow ties."""

from functools import partial

from pvz.game import App, Match, Profile, phrase

WORD = "zzz"
SAID = "achievements:times_said"  # the ties are on while this is odd


def ask(app: App) -> None:
    if (profile := app.player()) and profile.count(SAID):
        _hear(app, WORD)
    else:
        app.push("letters", heading=phrase("The secret word"), text="", longest=12, done=partial(_hear, app))


def _hear(app: App, word: str) -> None:
    if word.strip().casefold() != WORD:
        app.notices.append(phrase("Nobody stirs. That is not the word."))
    elif profile := app.profile:
        profile.add(SAID, 1)
        on, off = phrase("The zombies put on their bow ties."), phrase("The zombies take off their bow ties.")
        app.notices.append(on if profile.count(SAID) % 2 else off)


def dress(profile: Profile, match: Match) -> None:
    if profile.count(SAID) % 2:
        match.view.dress("secret_tie")
