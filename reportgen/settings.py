"""Everything a user can choose. Each field is the command-line option of the same name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from os import PathLike
from typing import Any, Literal, get_args

from reportgen.errors import InputError, unknown

Scale = Literal["standard", "minmax", "none"]
RankBy = Literal["ari", "nmi"]
Column = str | int
"""A header, or a position that starts at 1."""
FilePath = str | PathLike[str]

MAX_K = 100
MIN_ROWS = 10
# Distance matrices grow with the square of the fitted rows: 3.2 GB each at this size.
MAX_SAMPLE = 20_000
MAX_SEED = 2**31 - 1
MAX_WEIGHT = 1e6
MAX_COVER_CHARACTERS = 150


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The choices for one run. A bad one raises InputError at once."""

    # Reading
    label: Column | None = None
    no_label: bool = False
    id: Column | None = None
    columns: str | Sequence[Column] = ()
    exclude: str | Sequence[Column] = ()
    weight: Mapping[Column, float] = field(default_factory=dict)
    sheet: str | int | None = None
    image_shape: str | tuple[int, ...] | None = None
    sample: int = 5000

    # The study
    methods: str | Sequence[str] = "all"
    k: str | int | tuple[int, int] | range | None = None
    seed: int = 42
    scale: Scale | None = None
    top: int = 3
    rank_by: RankBy = "ari"
    repeats: int = 3

    # The report
    title: str | None = None
    author: str | None = None
    course: str | None = None
    date: str | None = None
    brief: bool = False
    answers: bool = False
    templates: FilePath | None = None

    # Execution
    jobs: int | None = None
    scheduler: str | None = None
    no_cache: bool = False
    quiet: bool = False

    def __post_init__(self) -> None:
        for option in fields(self):
            object.__setattr__(self, option.name, _plain(option.name, getattr(self, option.name)))
        _require_between("sample", self.sample, MIN_ROWS, MAX_SAMPLE)
        _require_between("seed", self.seed, 0, MAX_SEED)
        _require_between("top", self.top, 1, 100)
        _require_between("repeats", self.repeats, 1, 1000)
        if self.jobs is not None:
            _require_between("jobs", self.jobs, 1, 1024)
        for name in ("label", "id"):
            if not isinstance(getattr(self, name), Column | None):
                raise InputError(f"--{name} takes one column's name or position, not its values")
        for name in ("title", "author", "course", "date"):
            _require_cover_text(name, str(getattr(self, name)))
        if self.scale not in (None, *get_args(Scale)):
            raise unknown("--scale", str(self.scale), get_args(Scale))
        if self.rank_by not in get_args(RankBy):
            raise unknown("--rank-by", str(self.rank_by), get_args(RankBy))
        if self.label is not None and self.no_label:
            raise InputError("--label and --no-label cannot be used together")
        for column, weight in self.weight.items():
            if not (isinstance(weight, Real) and 1 / MAX_WEIGHT <= float(weight) <= MAX_WEIGHT):
                raise InputError(
                    f"--weight of {column!r} must be a number from {1 / MAX_WEIGHT:g} to {MAX_WEIGHT:g}; "
                    "to drop the column, use --exclude"
                )
        _ = self.k_range, self.pixel_shape

    @property
    def k_range(self) -> range | None:
        """The numbers of clusters asked for, or None to let the data's size decide."""
        if self.k is None:
            return None
        ends = _whole_numbers(self.k, "-")
        if len(ends) not in (1, 2) or ends[0] > ends[-1]:
            raise InputError(f"--k takes a number or a rising range, such as 10 or 2-20, not {self.k!r}")
        for end in ends:
            _require_between("k", end, 2, MAX_K)
        return range(ends[0], ends[-1] + 1)

    @property
    def pixel_shape(self) -> tuple[int, ...] | None:
        """`image_shape` as (height, width), or (height, width, 3) for colour."""
        if self.image_shape is None:
            return None
        shape = _whole_numbers(self.image_shape, "[xX×]")
        if len(shape) < 2 or shape[2:] not in ((), (3,)) or 0 in shape:
            raise InputError(f"--image-shape takes HxW or HxWx3, such as 28x28, not {self.image_shape!r}")
        return shape


def listed(choice: str | Sequence[Column]) -> list[Column]:
    """The items of an option that takes either a sequence or comma-separated text."""
    if isinstance(choice, str):
        return [item.strip() for item in choice.split(",") if item.strip()]
    return list(choice)


def _plain(option: str, value: Any) -> Any:
    """What a notebook passes (a NumPy integer, an Index, a range, None for nothing), in built-in types."""
    if option == "weight":
        return dict(value or {})
    if option in ("columns", "exclude", "methods") and not isinstance(value, str):
        items = value if isinstance(value, Iterable) else () if value is None else (value,)
        return tuple(_plain("", item) for item in (sorted(items) if isinstance(items, set) else items))
    if isinstance(value, range) and value and value.step == 1:
        return value[0], value[-1]
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    return tuple(value) if option == "image_shape" and isinstance(value, list) else value


def _require_cover_text(option: str, text: str) -> None:
    if len(text) > MAX_COVER_CHARACTERS:
        raise InputError(f"--{option} is over {MAX_COVER_CHARACTERS} characters, and would not fit the cover")
    if re.search("[\ud800-\udfff]", text):
        raise InputError(f"--{option} is not valid text; set the terminal to UTF-8")


def _whole_numbers(value: object, separator: str) -> tuple[int, ...]:
    """The numbers in a tuple or in separated text; none at all if one is malformed."""
    parts = value if isinstance(value, tuple) else re.split(separator, str(value))
    texts = [str(part).strip() for part in parts]
    return tuple(map(int, texts)) if all(text.isdecimal() for text in texts) else ()


def _require_between(option: str, value: object, low: int, high: int) -> None:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise InputError(f"--{option} must be a whole number from {low} to {high:,}, not {value!r}")
