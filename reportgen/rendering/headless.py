"""Columns without a header are "column 3" in messages and files. The Korean report calls them "3번째"."""

import re
from dataclasses import replace

from reportgen.study.profiles import Profile
from reportgen.study.publication import Publication

_POSITIONAL = re.compile(r"^column (\d+)(?=$|=)")


def with_korean_names(study: Publication) -> Publication:
    """The same publication, with every such column renamed."""
    data = study.data
    features = [
        replace(each, name=_korean(each.name), category=each.category and _korean(each.category))
        for each in data.features
    ]
    data = replace(
        data,
        features=tuple(features),
        label=data.label and replace(data.label, name=_korean(data.label.name)),
        excluded=tuple(replace(each, name=_korean(each.name)) for each in data.excluded),
        id_column=data.id_column and _korean(data.id_column),
        scales=tuple(replace(each, columns=tuple(map(_korean, each.columns))) for each in data.scales),
        notes=tuple(replace(each, columns=tuple(map(_korean, each.columns))) for each in data.notes),
    )
    return replace(study, data=data, profiles={key: _renamed(each) for key, each in study.profiles.items()})


def is_positional(name: str) -> bool:
    """Whether a renamed column is such a one."""
    return bool(re.fullmatch(r"\d+번째", name))


def _renamed(profile: Profile) -> Profile:
    groups = [
        replace(group, categories=[replace(each, column=_korean(each.column)) for each in group.categories])
        for group in profile.groups
    ]
    return replace(profile, groups=groups)


def _korean(name: str) -> str:
    return _POSITIONAL.sub(r"\1번째", name)
