"""The settings. Flags outrank NUTGRAF_* variables, which outrank nutgraf.toml."""

import os
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pydantic_settings
from pydantic import (
    AfterValidator,
    BeforeValidator,
    DirectoryPath,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, InitSettingsSource, SettingsConfigDict

from nutgraf.errors import SettingsError, describe_invalid
from nutgraf.readers.settings import ReaderSettings
from nutgraf.store.backends import open_backend
from nutgraf.stories.settings import Mute, StorySettings, Table, Watch

if TYPE_CHECKING:
    from nutgraf.annotators.pipeline import Pipeline

DEFAULT_FILE = Path("nutgraf.toml")
SHARED_BY_STAGES = ("method", "words", "count", "verbatim", "expand_query", "models")
DAY_FLAGS = ("out", "zone", "method", "words", "count", "verbatim")


def without_credentials(place: str) -> str:
    """Refuse an address with a secret in it, which would reach logs and Prefect's database."""
    host = place.partition("://")[2].partition("/")[0]
    if "@" in host or (place.startswith("s3://") and ":" in host):
        raise SettingsError("An address takes no credentials; give them by the AWS settings")
    return place


Place = Annotated[
    str, BeforeValidator(str), Field(min_length=1), AfterValidator(without_credentials)
]
Places = Annotated[tuple[Place, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Schedule(Table):
    """`{date}` in `input` stands for the day, which is `days_back` before the scheduled time."""

    cron: str = "0 6 * * *"
    input: Places = ()
    days_back: NonNegativeInt = 0
    retries: NonNegativeInt = 6
    retry_seconds: NonNegativeInt = 600


class Settings(BaseSettings):
    """docs/configuration.md describes each."""

    model_config = SettingsConfigDict(
        env_prefix="NUTGRAF_", env_nested_delimiter="__", env_ignore_empty=True, frozen=True
    )

    store: Place = "nutgraf-store"
    out: Place = "briefings"
    zone: str = "UTC"
    method: str | None = None
    words: PositiveInt | None = None
    count: PositiveInt | None = None
    verbatim: bool | None = None
    expand_query: bool | None = None
    models: Annotated[DirectoryPath, AfterValidator(Path.resolve)] | None = None
    plugins: Places = ()
    workers: PositiveInt = 1
    cluster: Place | None = None
    shard_size: PositiveInt = 200
    max_failed_share: Annotated[float, Field(ge=0, le=1)] = 0.25
    annotators: dict[str, dict[str, Any]] = Field(default_factory=dict)
    input: ReaderSettings = ReaderSettings()
    stories: StorySettings = StorySettings()
    watches: tuple[Watch, ...] = ()
    mute: Mute = Mute()
    schedule: Schedule = Schedule()

    _flags: frozenset[str] = frozenset()

    @field_validator("zone")
    @classmethod
    def _known_zone(cls, zone: str) -> str:
        try:
            ZoneInfo(zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(f"{zone!r} is not a time zone, such as Europe/Oslo or UTC") from None
        return zone

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def day_flags(self) -> dict[str, Any]:
        """The flags that a day remembers of its run."""
        flags = {name: getattr(self, name) for name in DAY_FLAGS if name in self._flags}
        return flags | ({"out": open_backend(self.out).location} if "out" in flags else {})

    def remembering(self, flags: dict[str, Any]) -> "Settings":
        """These settings, with a stored day's flags in the place of defaults."""
        inherited = {name: flags[name] for name in flags.keys() - self.model_fields_set}
        settings = self.model_copy(update=inherited)
        settings._flags = self._flags.union(inherited)
        return settings

    def load_plugins(self) -> None:
        """Import the modules or .py files that register the user's annotators and methods."""
        for plugin in self.plugins:
            if (
                plugin.endswith(".py")
                and (folder := str(Path(plugin).resolve().parent)) not in sys.path
            ):
                sys.path.append(folder)
            try:
                import_module(Path(plugin).stem if plugin.endswith(".py") else plugin)
            except ImportError as error:
                raise SettingsError(f"Cannot import the plugin {plugin}: {error}") from error

    def pipeline(self, opinions: bool | None = None) -> "Pipeline":
        from nutgraf.annotators.registry import build_pipeline

        self.load_plugins()
        shared = self.model_dump(include=set(SHARED_BY_STAGES))
        return build_pipeline(self.annotators, opinions=opinions, **shared)


def load_settings(config: Path | str | None = None, **flags: Any) -> Settings:
    """The settings, with `config` or NUTGRAF_CONFIG in place of nutgraf.toml. None is no flag."""
    named = config or os.environ.get("NUTGRAF_CONFIG")
    path = Path(named or DEFAULT_FILE)
    try:
        table = tomllib.loads(path.read_text("utf-8-sig")) if named or path.exists() else {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path}: {error}") from None

    class Sources(Settings):
        @classmethod
        def settings_customise_sources(cls, settings_cls: Any, *_: Any, **given: Any) -> Any:
            return given["init_settings"], given["env_settings"], InitSettingsSource(cls, table)

    flags = {name: value for name, value in flags.items() if value is not None}
    try:
        loaded = Sources(**flags)
    except ValidationError as error:
        raise SettingsError(describe_invalid(error)) from None
    except pydantic_settings.SettingsError as error:
        raise SettingsError(f"A NUTGRAF_ variable is not valid JSON: {error}") from None
    settings = Settings.model_construct(loaded.model_fields_set, **dict(loaded))
    settings._flags = frozenset(flags)
    return settings
