"""The data folder."""

import secrets
from pathlib import Path
from typing import Self

import platformdirs

from pvz.core.errors import PvzError
from pvz.game.storage.disk import Disk
from pvz.game.storage.profile import FILE_NAME, Profile, tidy_name
from pvz.game.storage.settings import SETTINGS, Settings
from pvz.game.storage.shared import SharedFile


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("pvz", appauthor=False)


class Store:
    """Settings and profiles. Changes show at once and are written in the background; `close` waits."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = data_folder(folder)
        self._disk = Disk(self.folder)
        self._profiles: dict[str, Profile] = {}
        self._settings = SharedFile(self._disk, self.folder / "settings.json", SETTINGS, Settings())
        try:
            self._settings.load()
        except PvzError as error:
            self._disk.notify(str(error))
        # Kept apart from the settings, which follow what other copies of the game choose.
        self.profile: Profile | None = None
        self._choose_among(self.profiles())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._disk.close()

    def take_notices(self) -> list[str]:
        """What went wrong since the last call. Each has also been written to standard error."""
        return self._disk.take_notices()

    @property
    def settings(self) -> Settings:
        return self._settings.value

    def change_settings(self, **changes: object) -> None:
        self._settings.change(lambda settings: Settings.model_validate(vars(settings) | changes))

    def profiles(self) -> list[Profile]:
        """All that can be read, by name."""
        self._disk.wait()
        folder = self.folder / "profiles"
        on_disk = {path.parent.name for path in folder.glob(f"*/{FILE_NAME}")}
        for key in {*on_disk, *self._profiles}:
            try:
                profile = self._profiles.get(key) or Profile(self._disk, folder / key)
                profile._load()
                self._profiles[key] = profile
            except PvzError as error:
                self._disk.notify(str(error))
        return sorted(self._profiles.values(), key=lambda profile: (profile.name.casefold(), profile._folder))

    def create_profile(self, name: str) -> Profile:
        """Make a profile and choose it."""
        name = self._free_name(name)
        profile = Profile(self._disk, self.folder / "profiles" / secrets.token_hex(6))
        profile._rename(name)
        self._profiles[profile._folder.name] = profile
        self.choose_profile(profile)
        return profile

    def choose_profile(self, profile: Profile) -> None:
        self.profile = profile
        self.change_settings(profile=profile._folder.name)

    def rename_profile(self, profile: Profile, name: str) -> None:
        profile._rename(self._free_name(name, profile))

    def delete_profile(self, profile: Profile) -> None:
        """Move it to the folder `deleted`, from which it can be moved back."""
        self._disk.wait()
        try:
            (self.folder / "deleted").mkdir(exist_ok=True)
            if profile._folder.exists():
                profile._folder.rename(self.folder / "deleted" / secrets.token_hex(6))
        except OSError as error:
            raise PvzError(f"Cannot delete this profile: {error.strerror}") from None
        self._profiles.pop(profile._folder.name, None)
        if profile is self.profile:
            self._choose_among(self.profiles())

    def _choose_among(self, profiles: list[Profile]) -> None:
        self.profile = self._profiles.get(self.settings.profile or "") or next(iter(profiles), None)

    def _free_name(self, typed: str, owner: Profile | None = None) -> str:
        name = tidy_name(typed)
        if any(each.name.casefold() == name.casefold() for each in self.profiles() if each is not owner):
            raise PvzError("That name is taken")
        return name
