"""The `learning` section: a preset, and the keys that override it."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import ConfigDict, Field, model_validator

from ogrefield.level import limits
from ogrefield.level.sections.section import AnyCase, Section, lower_case, optional_key

Departure = Literal["blame", "foresight", "circling", "rivals", "lookahead", "poise", "critic"]
DEPARTURES = get_args(Departure)

_THESIS = {"senses": "thesis", "episodes": 1000, "alpha": 0.1, "gamma": 0.9, "lambda": 0.9, "epsilon": 1.0}
PRESETS: dict[str, dict[str, Any]] = {
    "default": {
        "senses": "default",
        "values": "network",
        "alpha": 0.01,
        "alpha_falls_by": 0.995,
        "gamma": 0.92,
        "lambda": 0.6,
        "epsilon": 0.1,
        "epsilon_falls_by": 0.8,
        "task": "continuing",
    },
    "thesis-table": _THESIS | {"values": "table"},
    "thesis-network": _THESIS | {"values": "network"},
}
PRESETS["deep"] = PRESETS["default"] | {"values": "deep", "alpha": 0.005}
# Where a level has the rules of maps. An action there lasts, and what it leads to is further off.
DEFAULT_ON_A_MAP = {
    "steps": 30_000_000,
    "alpha": 0.02,
    "alpha_falls_by": 0.97,
    "gamma": 0.99,
    "lambda": 0.92,
    "exploration": "softmax",
    "temperature": 0.4,
    "temperature_falls_by": 0.9,
    "epsilon": 0.0,
    "start": "bundled",
}
HEAD_START = 0.6


class Learning(Section):
    """How the ogres learn. The preset gives every other key its default."""

    model_config = ConfigDict(serialize_by_alias=True)

    preset: Annotated[Literal["default", "deep", "thesis-table", "thesis-network"], AnyCase] = Field(
        default="default",
        description="`default` needs no tuning, `deep` uses torch, and the others are the thesis's learners.",
    )
    episodes: int | None = Field(
        default=None, ge=0, le=10**8, description="Exactly how long to train. Left out, `steps` decides."
    )
    steps: int = Field(
        default=4_000_000, ge=0, le=10**12, description="The longest to train, in actions by all the ogres."
    )

    algorithm: Annotated[Literal["sarsa", "q-learning"], AnyCase] = Field(
        default="sarsa", description="sarsa(λ), or Watkins's Q(λ)."
    )
    alpha: float = Field(default=0, ge=0, le=1, description="The learning rate, at the start.")
    alpha_falls_by: float = Field(
        default=0, ge=0, le=1, description="The share of `alpha` that is gone by the end of training."
    )
    gamma: float = Field(default=0, ge=0, le=1, description="The discount for each action.")
    lambda_: float = Field(default=0, alias="lambda", ge=0, le=1, description="How slowly traces fade.")
    traces: Annotated[Literal["replacing", "accumulating"], AnyCase] = Field(
        default="replacing", description="For tables and tiles: what a second visit does to a trace."
    )
    trace_length: int = Field(
        default=20, ge=1, le=200, description="For tables and tiles: the steps that a visit stays eligible."
    )
    task: Annotated[Literal["episodic", "collector", "continuing"], AnyCase] = Field(
        default="episodic",
        description="Thesis senses: a pickup ends the bootstrapping of everyone, its collector, or nobody.",
    )

    exploration: Annotated[Literal["epsilon-greedy", "softmax"], AnyCase] = Field(
        default="epsilon-greedy", description="How actions are picked while learning. Tests are greedy."
    )
    epsilon: float = Field(default=0, ge=0, le=1, description="The share of random actions, at the start.")
    epsilon_falls_by: float = Field(
        default=0, ge=0, le=1, description="The share of `epsilon` that is gone by the end of training."
    )
    temperature: float = Field(default=0.1, gt=0, description="For softmax: the higher, the more random.")
    temperature_falls_by: float = optional_key(
        0.0, ge=0, lt=1, description="The share of `temperature` that is gone by the end of training."
    )

    values: Annotated[Literal["table", "tiles", "network", "deep"], AnyCase] = Field(
        default="network", description="The value function. `deep` is a torch network."
    )
    width: int = Field(default=32, ge=1, le=65_536, description="For `deep`: units in each hidden layer.")
    depth: int = Field(default=2, ge=0, le=256, description="For `deep`: hidden layers.")
    worlds: int = Field(default=256, ge=1, le=16_384, description="For `deep`: episodes played side by side.")
    batch: int = Field(
        default=1024, ge=2, le=10**6, description="For `deep`: decisions in each step of Adam."
    )
    update: Annotated[Literal["traces", "printed"], AnyCase] = Field(
        default="traces",
        description="For networks: true gradient traces, or the update as the thesis prints it.",
    )
    start: Annotated[Literal["zero", "random", "optimistic", "bundled"], AnyCase] = Field(
        default="zero",
        description="What the values are before any learning. Networks always start a little random. "
        "On a map, `bundled` is a brain that was trained on other maps.",
    )

    senses: Annotated[Literal["default", "thesis"], AnyCase] = Field(
        default="default", description="Whose senses, actions and rewards to use."
    )
    nearest: int = Field(default=1, ge=1, le=3, description="Thesis senses: how many pickups are in view.")
    others: Annotated[Literal["none", "any", "each", "both"], AnyCase] = Field(
        default="any",
        description="Thesis senses: the other ogre nearest to `any` pickup, to `each` in view, or `both`.",
    )
    standing: Annotated[Literal["side", "individual"], AnyCase] = Field(
        default="side",
        description="Thesis senses: beside a team-mate, winning means its `side` leads, "
        "or that it outscores the mate.",
    )
    team_reward: Annotated[Literal["shared", "own"], AnyCase] = Field(
        default="shared",
        description="Thesis senses: teams pay at every action, or only with the ogre's `own` pickups.",
    )
    without: tuple[Annotated[Departure, AnyCase], ...] = Field(
        default=(),
        fail_fast=True,
        description="Default senses: parts of the method to switch off, to see their worth.",
    )

    def alpha_at(self, progress: float) -> float:
        return self.alpha * (1 - self.alpha_falls_by * self._along(progress))

    def temperature_at(self, progress: float) -> float:
        return self.temperature * (1 - self.temperature_falls_by * self._along(progress))

    def _along(self, progress: float) -> float:
        """The bundled brain joins the schedules late, or it would forget before it learned."""
        done = HEAD_START if self.start == "bundled" else 0
        return done + (1 - done) * min(progress, 1)

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return PRESETS.get(str(lower_case(given.get("preset"))), PRESETS["default"]) | given

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.values == "deep" and self.senses != "default":
            raise ValueError("`values: deep` needs the default senses. Use `preset: deep` without `senses`.")
        if self.values == "deep" and self.update == "printed":
            raise ValueError("`update: printed` is for `values: network`. Leave it out.")
        if self.senses == "default" and self.values in ("table", "tiles"):
            raise ValueError(
                f"`values: {self.values}` needs the thesis's senses. Add `preset: thesis-table`."
            )
        return self

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if self.width**2 * (self.depth - 1) > limits.WEIGHTS:
            raise ValueError(f"The network has over {limits.WEIGHTS:,} weights. Lower `width` or `depth`.")
        if self.values == "deep" and self.width * self.depth * self.batch > limits.UNITS_IN_A_BATCH:
            raise ValueError(f"width × depth × batch is over {limits.UNITS_IN_A_BATCH:,}. Lower one of them.")
        if self.values == "deep" and self.width * self.worlds > limits.UNITS_IN_ALL_WORLDS:
            raise ValueError(f"width × worlds is over {limits.UNITS_IN_ALL_WORLDS:,}. Lower one of them.")
        return self
