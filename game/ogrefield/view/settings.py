"""What the game remembers from one start to the next."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, field_validator
from pydantic_core import PydanticUseDefault

from ogrefield.files import write_atomically
from ogrefield.paths import settings_folder

FILE = "settings.json"
Key = Annotated[str, Field(max_length=24)]
Side = Annotated[int, Field(ge=160, le=8192)]


class Settings(BaseModel):
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    volume: float = Field(default=0.7, ge=0, le=1)
    music: float = Field(default=0.6, ge=0, le=1)  # a share of `volume`
    shake: bool = True  # and flashes
    keys: dict[str, Key] = {}  # of the rebound actions. Replace it whole, or a change goes unsaved
    look_speed: float = Field(default=0.5, ge=0, le=1)
    invert_look: bool = False
    fullscreen: bool = False
    window: tuple[Side, Side] = (1280, 720)  # before display scaling
    level: str = "duel"  # last picked on the title screen
    difficulty: Literal["easy", "even", "hard"] = "even"

    @field_validator("*", mode="wrap")
    @classmethod
    def _default_if_bad(cls, value: Any, check: ValidatorFunctionWrapHandler) -> Any:
        try:
            return check(value)
        except ValidationError:
            raise PydanticUseDefault from None


def load_settings() -> Settings:
    try:
        return Settings.model_validate(json.loads((settings_folder() / FILE).read_bytes()))
    except (OSError, ValueError, RecursionError):
        return Settings()


def save_settings(settings: Settings) -> None:
    settings_folder().mkdir(parents=True, exist_ok=True)
    # pydantic's own JSON refuses the name of a file that isn't in UTF-8.
    write_atomically(settings_folder() / FILE, json.dumps(settings.model_dump(), indent=2))
