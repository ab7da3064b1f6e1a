"""All that the game stores for its players."""

import itertools
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Self

import platformdirs

from pvz.core.errors import PvzError
from pvz.core.files import read_bytes
from pvz.core.folder import Folder
from pvz.core.storage import Storage
from pvz.game.storage import transfer
from pvz.game.storage.files import StoredFile
from pvz.game.storage.profile import MAX_NAME, PROFILES, Profile, tidy_name
from pvz.game.storage.replays import KeptReplay, kept_replays
from pvz.game.storage.settings import SETTINGS, SETTINGS_NAME, Settings
from pvz.game.storage.shared import SharedFile
from pvz.game.storage.writer import Writer, unreadable
from pvz.game.words import joined, phrase


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("pvz", appauthor=False)


def peek_at_settings(storage: Storage) -> Settings:
    """In silence: a `Store` reports what is wrong with them."""
    with suppress(PvzError):
        return StoredFile(storage, SETTINGS_NAME, SETTINGS, lambda _: None).read() or Settings()
    return Settings()


class Store:
    """Settings and profiles, in a platform's storage or else a folder.

    Changes show at once, and are written when the storage sees fit. `close` waits for that.
    """

    def __init__(self, storage: Storage | Path | None = None) -> None:
        self._storage = storage if isinstance(storage, Storage) else Folder(data_folder(storage))
        self.folder = self._storage.folder  # the data folder
        self._writer = Writer(self._storage)
        self._profiles: dict[str, Profile] = {}
        self._settings = SharedFile(self._writer, SETTINGS_NAME, SETTINGS, Settings())
        # Kept apart from the settings, which follow what other copies of the game choose.
        self.profile: Profile | None = None
        self._load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self._writer.wait()
        else:
            self.close()

    def close(self) -> None:
        """Raises `PvzError` if something could not be written, even now."""
        self._writer.close()

    def take_notices(self) -> list[str]:
        """What went wrong since the last call. Each has also been written to standard error."""
        return self._writer.take_notices()

    @property
    def settings(self) -> Settings:
        """The options as they stand."""
        return self._settings.value

    def change_settings(self, **changes: object) -> None:
        """Set some fields of the settings."""
        self._settings.change(lambda settings: Settings.model_validate(vars(settings) | changes))

    def profiles(self) -> list[Profile]:
        """All that can be read, by name, with what other copies of the game have stored by now."""
        self._writer.wait()
        keys = set(self._profiles)
        try:
            keys |= {name.split("/")[1] for name in self._storage.list(PROFILES) if name.endswith("/")}
        except OSError as error:
            self._writer.notify(unreadable(self.folder / PROFILES, error))
        for key in keys:
            profile = self._profiles.get(key) or Profile(self._writer, key)
            try:
                if profile._load():
                    self._profiles[key] = profile
            except OSError as error:
                self._writer.notify(unreadable(self.folder / profile._prefix, error))
            except PvzError as error:
                self._writer.notify(str(error))
        return sorted(self._profiles.values(), key=lambda profile: (profile.name.casefold(), profile._key))

    def create_profile(self, name: str) -> Profile:
        """Make a profile and choose it."""
        name = self._free_name(name)
        profile = Profile(self._writer, secrets.token_hex(6))
        profile._rename(name)
        self._profiles[profile._key] = profile
        self.choose_profile(profile)
        return profile

    def choose_profile(self, profile: Profile) -> None:
        """Play as this player, now and at the next start."""
        self.profile = profile
        self.change_settings(profile=profile._key)

    def rename_profile(self, profile: Profile, name: str) -> None:
        """Raises `PvzError` for a name that is empty, too long or taken."""
        profile._rename(self._free_name(name, profile))

    def delete_profile(self, profile: Profile) -> None:
        """Move it under `deleted/`, from where it can be moved back."""
        self._writer.wait()
        storage, spare = self._storage, f"{transfer.DELETED}{secrets.token_hex(6)}/"
        try:
            blobs = transfer.blobs_under(storage, profile._prefix)
            storage.write({name.replace(profile._prefix, spare): data for name, data in blobs.items()})
            # Games, backups and then the profile, so that what a kill leaves behind is still a profile.
            for name in sorted(blobs, key=len, reverse=True):
                storage.delete(name)
            for claim in (
                name for name in storage.list(f"{profile._prefix}games/") if name.endswith(".lock")
            ):
                with suppress(OSError):  # another copy holds it
                    storage.delete(claim)
        except OSError as error:
            raise PvzError(phrase("Cannot delete this profile: {cause}", cause=error.strerror)) from None
        self._profiles.pop(profile._key, None)
        if profile is self.profile:
            self._choose_among(self.profiles())

    def replays(self) -> list[KeptReplay]:
        """Every player's, the latest first."""
        return kept_replays(self._writer)

    def export(self) -> bytes:
        """The settings, profiles, saved games and replays, as a zip file."""
        self._writer.wait()  # what cannot be written has been reported, and is no reason to withhold the rest
        try:
            return transfer.pack(self._storage)
        except OSError as error:
            raise PvzError(unreadable(error.filename or self.folder, error)) from None

    def import_file(self, path: Path) -> list[Profile]:
        """`take_in` what a file holds."""
        packed = read_bytes(path, transfer.MAX_EXPORT_BYTES)
        try:
            return self.take_in(packed)
        except PvzError as error:
            raise PvzError(joined(": ", (str(path), str(error)))) from None

    def take_in(self, export: bytes) -> list[Profile]:
        """Add what an export holds, replacing nothing, and give the profiles that are new."""
        blobs, old = transfer.unpack(export), self.profiles()
        try:
            with self._writer.alone():
                self._storage.write(transfer.additions(self._storage, blobs))
        except OSError as error:
            raise PvzError(
                phrase("cannot import into {path}: {cause}", path=self.folder, cause=error.strerror)
            ) from None
        self._load()
        new = [profile for profile in self.profiles() if profile not in old]
        for profile in new:
            taken = {each.name.casefold() for each in self._profiles.values() if each is not profile}
            if profile.name.casefold() in taken:
                names = (f"{profile.name[: MAX_NAME - 4]} {number}" for number in itertools.count(2))
                profile._rename(next(name for name in names if name.casefold() not in taken))
        return new

    def _load(self) -> None:
        profiles = self.profiles()
        try:
            self._settings.load()
        except PvzError as error:
            self._writer.notify(str(error))
        if not self.profile:
            self._choose_among(profiles)

    def _choose_among(self, profiles: list[Profile]) -> None:
        self.profile = self._profiles.get(self.settings.profile or "") or next(iter(profiles), None)

    def _free_name(self, typed: str, owner: Profile | None = None) -> str:
        name = tidy_name(typed)
        if any(each.name.casefold() == name.casefold() for each in self.profiles() if each is not owner):
            raise PvzError(phrase("That name is taken"))
        return name
