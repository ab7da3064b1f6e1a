"""`pvz translate`: starts or updates the catalogue of a plugin or mod."""

from pathlib import Path

import click

from pvz.core.errors import PvzError
from pvz.game.authoring import subjects, translating, wording
from pvz.game.cli.loading import Sources, source_options
from pvz.game.languages import shelf
from pvz.game.rules.catalogue import Catalogue


@click.command()
@click.argument("language")
@click.argument("path", type=click.Path(file_okay=False, path_type=Path))
@click.option("--all", "whole", is_flag=True, help="Take in the whole game's words too. PATH may be new.")
@source_options
def command(language: str, path: Path, whole: bool, sources: Sources) -> None:
    """Write languages/LANGUAGE.po with the words of the plugin or mod at PATH. Its translations stay."""
    if not (code := shelf.code_of(language)):
        raise PvzError(f"{language!r:.40} is not a language's code, such as fr or pt_BR")
    content, folder, messages = _subject(path, sources, whole)
    if whole:
        built_in = [each for each in content.plugins.all if each.built_in and each.loaded]
        others = [message for each in built_in for message in wording.of_plugin(each, content)]
        messages = wording.distinct([*wording.of_game(), *others, *messages])
    own = (file for file in shelf.catalogues_in(folder) if shelf.code_of(file.stem) == code)
    file = next(own, folder / shelf.FOLDER / f"{code}.po")
    elsewhere = (each for each in shelf.Shelf(content.plugins.all).files_of(code) if each != file)
    known, rule = translating.translations_in(elsewhere)
    if not whole:  # a copy would hide later corrections
        messages = [each for each in messages if each.english not in known]
    catalogue = translating.updated(file, code, messages, known, rule)
    translating.save(catalogue, file)
    waiting = len(catalogue.untranslated_entries() + catalogue.fuzzy_entries())
    click.echo(f"Wrote {file}: {waiting} of {len(catalogue)} entries await a translation")


def _subject(path: Path, sources: Sources, whole: bool) -> tuple[Catalogue, Path, list[wording.Message]]:
    if whole and not (path.exists() and any(path.iterdir())):
        return sources.load(), path, []
    content, found = subjects.load(path, sources.mods_under(path), sources.disabled)
    if failed := [
        each.mod.retold(error) if each.mod else error for each in found if (error := each.plugin.error)
    ]:
        raise PvzError(failed[0])
    folders = {each.plugin.folder for each in found}
    if len(folders) != 1 or not (folder := folders.pop()):
        raise PvzError(f"{path} should hold one mod or one package, to keep the catalogue in")
    return (
        content,
        folder,
        wording.distinct(m for each in found for m in wording.of_plugin(each.plugin, content)),
    )
