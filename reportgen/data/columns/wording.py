"""Where an answer such as 매우 그렇다, "Somewhat dissatisfied" or "Rarely" lies on its scale.

An answer is taken apart into a stem, a negation and a degree, so that unseen wordings are understood too.
"""

import re
from collections.abc import Collection

_MIDDLE = re.compile(
    r"보통.*|중립.*|중간.*|반반.*|그저그.*|.*지도.*지도않.*|.*도.*도아니.*|neutral.*|neither.*"
    r"|undecided|notsure|unsure|uncertain|medium|moderate|average|ok(ay)?|fair|nochange|(aboutthe)?same|indifferent|noopinion"
)
# From the mildest to the strongest. An answer with none of these is of the plain degree.
_DEGREES = {
    1: r"약간|조금|별로|그다지|slightly|mildly|alittle|notvery|notso|nottoo",
    2: r"다소|어느정도|somewhat|partly|partially",
    3: r"대체로|비교적|moderately|rather|fairly|mostly|probably|tendto",
    5: r"상당히|꽤|quite(abit)?",
    6: r"매우|아주|정말|대단히|적극|항상|언제나|너무|몹시|강하게|strongly|very(much)?|highly|definitely",
    7: r"전혀|완전히?|절대로?|전적으로|extremely|completely|totally|absolutely|entirely|fully|atall",
}
_INCLINED, _PLAIN, STRONG = 3, 4, 6
_NEGATIVE = re.compile(
    r"전혀|별로|않|아니|아님|없|불|못|비동의|반대|나쁘|나쁨|나쁜|싫|낮|적[다음은]|어렵|어려|부정|부족"
    r"|안[함한하그좋됨된되]|not|dis|un[a-z]|poor|bad|oppose|difficult|low"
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
        r"sometimes|some.*time|때때로.*|보통.*",
        r"종종.*|(about)?half.*",
        r"(fairly|quite)?(often|frequently)|자주.*",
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
    return _by_degree(answers)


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
    first = 1 if used[0] == 0 or ladder is _GRADES else 2  # "Never" has its place even if nobody chose it.
    return {answer: used.index(rung) + first for answer, rung in rungs.items()}


def _by_degree(answers: Collection[str]) -> dict[str, int] | None:
    leanings = {answer: leaning_of(answer) for answer in answers}
    found = set(leanings.values())
    against, towards = (sorted(sign * each for each in found if sign * each > 0) for sign in (-1, 1))
    stems = [_stem(answer) for answer, leaning in leanings.items() if leaning]
    shares_stem = all(map(_STEMS.search, stems)) or len({stem[:2] for stem in stems}) <= min(
        2, len(stems) - 2
    )
    if not (shares_stem and found - {-_PLAIN, 0, _PLAIN} and len(found) >= 3):
        return None
    # From "not at all" a scale only rises, and its middle comes after "a little".
    has_floor = all(answer.startswith(("not", "전혀")) for answer in answers if leanings[answer] < 0)
    if has_floor and len(towards) > 2 and len(found) >= _MIN_POINTS and (against or 0 not in found):
        order = sorted(found, key=lambda leaning: leaning or _PLAIN - 0.5)
        return {answer: order.index(leaning) + 1 + (not against) for answer, leaning in leanings.items()}
    if not ((against and towards) or (0 in found and len(found) == 3)):
        return None
    # An answer that nobody chose still has its place.
    fuller = max(against, towards, key=len)
    reach = max(2, len(fuller))
    points = {}
    for answer, leaning in leanings.items():
        side, degree = towards if leaning > 0 else against, abs(leaning)
        if degree >= STRONG and degree == side[-1]:
            steps = reach
        else:
            steps = [0, *(fuller if degree in fuller[: reach - 1] else side)].index(degree)
        points[answer] = reach + 1 - steps if leaning <= 0 else reach + steps + (0 in found)
    return points


def leaning_of(answer: str) -> int:
    """An answer's degree, negative if it is against, and 0 in the middle."""
    if _MIDDLE.fullmatch(answer):
        return 0
    degrees = (degree for degree, words in _DEGREES.items() if re.search(words, answer))
    degree = next(degrees, _INCLINED if "편" in answer[1:] else _PLAIN)
    return -degree if _NEGATIVE.search(answer) else degree


def _stem(answer: str) -> str:
    return re.sub(r"^(not|dis|un|불|비|안)", "", re.sub("|".join(["편", *_DEGREES.values()]), "", answer))
