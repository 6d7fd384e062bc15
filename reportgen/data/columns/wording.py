"""Where an answer such as 매우 그렇다, "Somewhat dissatisfied" or "Rarely" lies on its scale.

An answer is taken apart into a stem, a negation and a degree, so that unseen wordings are understood too.
"""

import re
from collections.abc import Collection

_MIDDLE = re.compile(
    r"보통.*|중립.*|중간.*|반반.*|그저그.*|.*지도.*지도않.*|.*도.*도아니.*|neutral.*|neither.*|undecided|notsure|unsure"
    r"|average|ok(ay)?|fair|nochange|(aboutthe)?same|indifferent|noopinion"
)
_STRONG = re.compile(
    r"(매우|아주|전혀|정말|대단히|완전히?|절대로?|적극|항상|언제나|전적으로|너무|몹시|강하게|strongly|very|extremely"
    r"|completely|totally|highly|definitely|absolutely|entirely|fully)|.*atall"
)
_MILD = re.compile(
    r"약간|다소|조금|별로|대체로|그다지|어느정도|비교적|somewhat|slightly|partly|partially|mildly|rather|fairly"
    r"|mostly|probably|tendto|alittle|notvery|notso|nottoo|.*편"
)
_NEGATIVE = re.compile(
    r"않|아니|아님|없|불|못|비동의|반대|나쁘|나쁨|나쁜|싫|낮|어렵|어려|부정|부족|안[함한하그좋]|not|dis|un[a-z]|poor|bad|oppose|difficult|low"
)
_STEMS = re.compile(
    r"그렇|그러|그런|아니|동의|만족|찬성|반대|중요|필요|좋|나쁘|나쁨|나쁜|싫"
    r"|agree|satisf|likely|important|true|good|poor|bad"
)
# Scales that run one way, from the least to the most.
_LADDERS = (
    (
        r"never.*|notatall|none.*|전혀.*|한번도.*|없[음다]|안함",
        r"(almost|hardly)n?ever|veryrarely",
        r"rarely|seldom|거의.*(않|없|안).*|드물.*|별로.*",
        r"occasionally|어쩌다.*|가끔.*",
        r"sometimes|some.*time|때때로.*|보통.*|(about)?half.*",
        r"종종.*",
        r"often|frequently|자주.*",
        r"usually|most.*time|very(often|frequently)|(매우|아주)자주.*|대부분.*|대체로.*",
        r"(almost|nearly)always|거의(항상|언제나|매일).*",
        r"always|all.*time|항상.*|언제나.*|늘.*|매번.*|매일.*",
    ),
    (
        r"never|전혀.*|안함",
        r"yearly|oncea?year|연\d.*|1?년에.*",
        r"monthly|oncea?month|월1회.*|한달에한번.*",
        r".*times(a|per)month|월[2-9].*",
        r"weekly|oncea?week|주1.*|일주일에한번.*",
        r".*times(a|per)week|주[23].*",
        r"주[4-6].*",
        r"daily|everyday|(거의)?매일.*",
    ),
    (
        r"notatall.*|not[a-z]+",
        r"slightly.*|alittle.*",
        r"somewhat.*|moderately.*|fairly.*",
        r"quite.*",
        r"very.*",
        r"extremely.*",
    ),
)
_GRADES = (
    r"verypoor|terrible|매우미흡",
    r"poor|미흡",
    r"fair|average|보통",
    r"good|양호",
    r"verygood|우수",
    r"excellent|매우우수",
)
_MIN_POINTS, _MAX_POINTS = 4, 7


def points_of(answers: Collection[str], *, is_battery: bool) -> dict[str, int] | None:
    """Each answer's point from 1, or None if together they are no scale. Answers are keys.

    Grades such as Poor and Good are a scale only in a battery of questions: in one column they are classes.
    """
    for ladder in (*_LADDERS, _GRADES) if is_battery else _LADDERS:
        if points := _one_sided(answers, ladder):
            return points
    return _two_sided(answers)


def _one_sided(answers: Collection[str], ladder: tuple[str, ...]) -> dict[str, int] | None:
    rungs = {}
    for answer in answers:
        matching = [at for at, rung in enumerate(ladder) if re.fullmatch(rung, answer)]
        if not matching:
            return None
        rungs[answer] = matching[0]
    used = sorted(set(rungs.values()))
    if not _MIN_POINTS <= len(used) <= _MAX_POINTS or len(answers) > len(used) + 1:
        return None
    return {answer: used.index(rung) + 1 for answer, rung in rungs.items()}


def _two_sided(answers: Collection[str]) -> dict[str, int] | None:
    leanings = {answer: _leaning(answer) for answer in answers}
    found = set(leanings.values())
    sides = [sorted(sign * each for each in found if sign * each > 0) for sign in (-1, 1)]
    stems = [_stem(answer) for answer, leaning in leanings.items() if leaning]
    shares_stem = all(map(_STEMS.search, stems)) or len({stem[:2] for stem in stems}) <= min(
        2, len(stems) - 2
    )
    has_degrees = bool(found - {-2, 0, 2})
    if not (shares_stem and has_degrees and len(found) >= 3 and len(found) >= len(leanings) - 2):
        return None
    if not (all(sides) or (0 in found and len(found) == 3)):
        return None
    # An end that nobody chose still has its place.
    reach = max(2, *map(len, sides))
    middle = reach + 1 if 0 in found else reach + 0.5
    points = {}
    for answer, leaning in leanings.items():
        side = sides[leaning > 0]
        steps = reach if abs(leaning) == 3 else side.index(abs(leaning)) + 1 if leaning else 0
        offset = steps if 0 in found else steps - 0.5
        points[answer] = int(middle + offset if leaning > 0 else middle - offset)
    return points


def _leaning(answer: str) -> int:
    """From -3, strongly against, to 3, strongly for."""
    if _MIDDLE.fullmatch(answer):
        return 0
    degree = 3 if _STRONG.match(answer) else 1 if _MILD.match(answer) else 2
    return -degree if _NEGATIVE.search(answer) else degree


def _stem(answer: str) -> str:
    bare = answer.replace("atall", "").replace("편", "")
    bare = re.sub(rf"^({_STRONG.pattern}|{_MILD.pattern}|moderately|quite)(?=.)", "", bare)
    return re.sub(r"^(not|dis|un|불|비|안)", "", bare)
