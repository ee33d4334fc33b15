"""The `learning` section: a preset, and the keys that override it."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

PRESETS: dict[str, dict[str, Any]] = {
    "default": {"alpha": 0.002, "gamma": 0.9, "lambda": 0.3, "epsilon": 0.3},
    "thesis-table": {"alpha": 0.1, "gamma": 0.9, "lambda": 0.9, "epsilon": 1.0, "episodes": 1000},
}


class Learning(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", serialize_by_alias=True, allow_inf_nan=False)

    preset: Literal["default", "thesis-table"] = "default"
    episodes: int | None = Field(None, ge=0, le=100_000_000)
    alpha: float = Field(ge=0, le=1)
    gamma: float = Field(ge=0, le=1)
    lambda_: float = Field(alias="lambda", ge=0, le=1)
    epsilon: float = Field(ge=0, le=1)

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return PRESETS.get(str(given.get("preset")), PRESETS["default"]) | given
