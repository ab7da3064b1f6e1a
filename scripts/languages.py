"""Bring the game's own catalogues up to date with its words: `.venv/bin/python scripts/languages.py`."""

import sys

from pvz.game import Content
from pvz.game.authoring import translating, wording
from pvz.game.languages.shelf import FOLDER, GAME, catalogues_in

CODES = sorted(file.stem for file in catalogues_in(GAME))


def messages_by_folder():
    """A plugin's catalogue leaves out what the game's has, since that one is always there."""
    content, shared = Content(), wording.of_game()
    taken = {message.english for message in shared}
    found = {GAME: shared}
    for plugin in content.plugins.all:
        if plugin.source.startswith("pvz.plugins."):
            found[plugin.folder] = [m for m in wording.of_plugin(plugin, content) if m.english not in taken]
    return {folder: messages for folder, messages in found.items() if messages}


def catalogues(code, by_folder):
    """Each file as it should be. What one translates is copied to the others."""
    files = {folder / FOLDER / f"{code}.po": messages for folder, messages in by_folder.items()}
    known, rule = translating.translations_in(file for file in files if file.exists())
    for file, messages in files.items():
        catalogue = translating.updated(file, code, messages, known, rule)
        del catalogue[len(messages) :]
        yield file, catalogue


if __name__ == "__main__":
    by_folder = messages_by_folder()
    for code in sys.argv[1:] or CODES:
        for file, catalogue in catalogues(code, by_folder):
            translating.save(catalogue, file)
            if waiting := len(catalogue) - len(catalogue.translated_entries()):
                print(f"{file}: {waiting} to translate")
