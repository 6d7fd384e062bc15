"""Everything a user can choose. Each field is the command-line option of the same name.

A stage gets only its own record: a `Recipe` says what to compute, an `Edition` how to present it, and an
`Execution` how to run. `Settings` holds all three for the public API.
"""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from os import PathLike
from typing import Any, Literal, Self, TypeVar, get_args

from reportgen.errors import InputError, unknown

Scale = Literal["standard", "minmax", "log", "robust", "none"]
RankBy = Literal["ari", "nmi"]
DecimalMark = Literal["point", "comma"]
Column = str | int
"""A header, or a position that starts at 1."""
FilePath = str | PathLike[str]

BUNDLED = ("digits", "iris", "wine", "breast_cancer")
ROW_ID = "row"
"""The --id that names rows by their position."""
MAX_K = 100
MIN_ROWS = 10
# Distance matrices grow with the square of the fitted rows: 3.2 GB each at this size.
MAX_SAMPLE = 20_000
MAX_SEED = 2**31 - 1
MAX_WEIGHT = 1e6
MAX_STUDENTS = 2000
MAX_COVER_CHARACTERS = 150
LIST_OPTIONS = ("columns", "exclude", "categorical", "missing", "methods")
COVER_OPTIONS = ("title", "author", "course", "date")

Part = TypeVar("Part", bound="Options")


@dataclass(frozen=True, kw_only=True)
class Options:
    """A record of options. A bad one raises InputError at once."""

    def __post_init__(self) -> None:
        for option in fields(self):
            object.__setattr__(self, option.name, _plain(option.name, getattr(self, option.name)))

    def updated(self, options: Mapping[str, object]) -> Self:
        """With some options changed. A mistyped name is refused with the nearest right one."""
        known = [option.name for option in fields(self)]
        for name in options:
            if name not in known:
                raise unknown("option", name, known)
        return replace(self, **options)

    def part(self, record: type[Part]) -> Part:
        """Only the options of a smaller record."""
        return record(**{option.name: getattr(self, option.name) for option in fields(record)})


@dataclass(frozen=True, kw_only=True)
class ReadingOptions(Options):
    """How to read the data."""

    label: Column | None = None
    no_label: bool = False
    id: Column | None = None
    columns: str | Sequence[Column] = ()
    exclude: str | Sequence[Column] = ()
    mixed: bool = False
    categorical: str | Sequence[Column] = ()
    missing: str | Sequence[str | float] = ()
    weight: Mapping[Column, float] = field(default_factory=dict)
    header_rows: int | None = None
    decimal: DecimalMark | None = None
    keep_totals: bool = False
    keep_codes: bool = False
    sheet: str | int | None = None
    image_shape: str | tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("label", "id"):
            if not isinstance(getattr(self, name), Column | None):
                raise InputError(f"--{name} takes one column's name or position, not its values")
        if self.label is not None and self.no_label:
            raise InputError("--label and --no-label cannot be used together")
        if self.header_rows is not None:
            _require_between("header-rows", self.header_rows, 0, 20)
        if self.decimal is not None:
            _require_one_of("decimal", self.decimal, get_args(DecimalMark))
        for column, weight in self.weight.items():
            if not (isinstance(weight, Real) and 1 / MAX_WEIGHT <= float(weight) <= MAX_WEIGHT):
                raise InputError(
                    f"--weight of {column!r} must be a number from {1 / MAX_WEIGHT:g} to {MAX_WEIGHT:g}; "
                    "to drop the column, use --exclude"
                )
        _ = self.pixel_shape

    @property
    def pixel_shape(self) -> tuple[int, ...] | None:
        """`image_shape` as (height, width), or (height, width, 3) for colour."""
        if self.image_shape is None:
            return None
        shape = _whole_numbers(self.image_shape, "[xX×]")
        if len(shape) < 2 or shape[2:] not in ((), (3,)) or 0 in shape:
            raise InputError(f"--image-shape takes HxW or HxWx3, such as 28x28, not {self.image_shape!r}")
        return shape


@dataclass(frozen=True, kw_only=True)
class Recipe(ReadingOptions):
    """What to compute. With the data, it fixes every number of a study."""

    sample: int = 5000
    methods: str | Sequence[str] = "all"
    k: str | int | Sequence[int] | None = None
    seed: int = 42
    scale: Scale | None = None
    top: int = 3
    rank_by: RankBy = "ari"
    repeats: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_between("sample", self.sample, MIN_ROWS, MAX_SAMPLE)
        _require_between("seed", self.seed, 0, MAX_SEED)
        _require_between("top", self.top, 1, 100)
        _require_between("repeats", self.repeats, 1, 1000)
        _require_one_of("rank-by", self.rank_by, get_args(RankBy))
        if self.scale is not None:
            _require_one_of("scale", self.scale, get_args(Scale))
        _ = self.k_range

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


@dataclass(frozen=True, kw_only=True)
class Cover(Options):
    """What heads a report or a sheet of homework, and the templates that it is made from."""

    title: str | None = None
    author: str | None = None
    course: str | None = None
    date: str | None = None
    templates: FilePath | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in COVER_OPTIONS:
            text = getattr(self, name) or ""
            if len(text) > MAX_COVER_CHARACTERS:
                raise InputError(
                    f"--{name} is over {MAX_COVER_CHARACTERS} characters, and would not fit the cover"
                )
            if re.search("[\ud800-\udfff]", text):
                raise InputError(f"--{name} is not valid text; set the terminal to UTF-8")
        if not isinstance(self.templates, str | PathLike | None):
            raise InputError("--templates takes a folder")


@dataclass(frozen=True, kw_only=True)
class Edition(Cover):
    """How to present a study."""

    brief: bool = False
    answers: bool = False
    remarks: FilePath | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.remarks, str | PathLike | None):
            raise InputError("--remarks takes a file")


@dataclass(frozen=True, kw_only=True)
class Assignment(Cover):
    """Which homework to set, and how to read the roster."""

    students: int | None = None
    seed: int = 42
    id: Column | None = None
    sheet: str | int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _require_between("seed", self.seed, 0, MAX_SEED)
        if self.students is not None:
            _require_between("students", self.students, 1, MAX_STUDENTS)


@dataclass(frozen=True, kw_only=True)
class Execution(Options):
    """How to run. It never changes what comes of a run."""

    jobs: int | None = None
    scheduler: str | None = None
    no_cache: bool = False
    force: bool = False
    quiet: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.jobs is not None:
            _require_between("jobs", self.jobs, 1, 1024)


@dataclass(frozen=True, kw_only=True)
class Settings(Execution, Edition, Recipe):
    """All the choices for one run. A bad one raises InputError at once."""


def listed(choice: str | Sequence[str | float]) -> list[Any]:
    """The items of a list option. Each text in it may hold several, with commas between them."""
    items: list[Any] = []
    for item in [choice] if isinstance(choice, str) else choice:
        items += (
            [part.strip() for part in item.split(",") if part.strip()] if isinstance(item, str) else [item]
        )
    return items


def _plain(option: str, value: Any) -> Any:
    """What a notebook passes (a NumPy integer, an Index, a range, None for nothing), in built-in types."""
    if option == "weight":
        if not isinstance(value, Mapping | None) and not hasattr(value, "keys"):
            raise InputError("weight takes a dict, such as {'height': 2}")
        return {} if value is None else dict(value)
    if option in COVER_OPTIONS and value is not None:
        return value.isoformat()[:10] if isinstance(value, datetime.date) else str(value)
    if isinstance(value, Integral) and not isinstance(value, bool) and option not in LIST_OPTIONS:
        return int(value)
    if isinstance(value, str) and option in LIST_OPTIONS:
        return (value,)
    if isinstance(value, str) or option not in (*LIST_OPTIONS, "k", "image_shape"):
        return value
    if not isinstance(value, Iterable):
        if option not in LIST_OPTIONS:
            return value
        value = () if value is None else (value,)
    items = tuple(_plain("", item) for item in (sorted(value) if isinstance(value, set) else value))
    is_run = option == "k" and all(isinstance(item, int) for item in items) and len(items) > 2
    return (items[0], items[-1]) if is_run and items == tuple(range(items[0], items[-1] + 1)) else items


def _whole_numbers(value: object, separator: str) -> tuple[int, ...]:
    """The numbers in a tuple or in separated text; none at all if one is malformed."""
    parts = value if isinstance(value, tuple) else re.split(separator, str(value))
    texts = [str(part).strip() for part in parts]
    return tuple(map(int, texts)) if all(text.isdecimal() for text in texts) else ()


def _require_between(option: str, value: object, low: int, high: int) -> None:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise InputError(f"--{option} must be a whole number from {low} to {high:,}, not {value!r}")


def _require_one_of(option: str, value: object, known: tuple[str, ...]) -> None:
    if value not in known:
        raise unknown(f"--{option}", str(value), known)
