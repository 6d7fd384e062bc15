"""The Korean and English words that hint at what a cell, a row or a column means.

Patterns are for `fullmatch`: those about cells on `key(text)`, those about headers on `subject(name)`.
"""

import re
import unicodedata

_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[가-힣])(?=[A-Za-z])|(?<=[A-Za-z])(?=[가-힣])")
_SPACE_IN_KOREAN = re.compile(r"(?<=[가-힣]) (?=[가-힣])")
_QUESTION_FRAME = re.compile(
    r"^(q?\d+ )?((please )?(what is|what s|enter|type|write|select|choose) (your|the) |귀하의|본인의)"
    r"|[을를]?(입력|기입|작성|선택|적어|적으|써|쓰|알려)\w*[요오다]$|[은는이가](무엇|어떻게|어디)\w*$"
)


def key(text: str) -> str:
    """What is left of a text when letter case, spaces and Unicode form do not count."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def subject(name: str) -> str:
    """What a header is about: "StoreID (new)" is "store id", and "학 번을 입력하세요" is "학번"."""
    bare = _BRACKETED.sub("", unicodedata.normalize("NFKC", name)) or name
    words = " ".join(re.findall(r"[^\W_]+|#", _WORD_BREAK.sub(" ", bare).casefold()))
    return _QUESTION_FRAME.sub("", _SPACE_IN_KOREAN.sub("", words))


# Cells

DASHES = frozenset(["-", "--", "–", "—", "―", "−", "‐"])
NO_VALUE = frozenset(
    {"na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "\\n", "?", ".", "..", "...", "…", "결측"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
# These stand for a missing number, but are categories in a column of text.
NO_ANSWER = re.compile(
    r"none|missing|unknown|absent|결석|결시|미응시|미제출|휴학|없음|미상|해당(사항)?없[음다]|(잘)?모[름르].*|[무미]응답"
    r"|응답(거부|안함)|.*(don.?t|not)know|notapplicable|noanswer|noresponse|prefernot.*|refused|n/?a"
)
_FOOTNOTE = re.compile(r"([※*#†]|//|주\d*[):]|\d\)|(자료|출처|단위|비고|참고|sources?|notes?):).*")

# Whole words only: somebody has the lowest marks, and may be called Minji or 최소영.
_EXTREME = r"({})(값|치|점수?|\.?(value|score|point|mark|grade)s?)?"
_HIGHEST = _EXTREME.format("최[고대댓]|max(imum)?|high(est)?")

# What a row's caption may claim to be. Only the numbers can bear it out.
STATISTICS = {
    "sum": r".*(합계?|소계|총계|누계|totals?|sum)|계|총.*|전체|전국|all|overall|gesamt|summe|insgesamt",
    "mean": r".*(평균|average|avg|mean).*|전체|전국|all|overall",
    "median": r"중앙값|중위수|median",
    "deviation": r"표준편차|sd|s\.d|std.*|standarddeviation",
    "variance": r"분산|var(iance)?",
    "maximum": _HIGHEST,
    "minimum": _EXTREME.format("최[저소솟]|min(imum)?|low(est)?"),
    "count": r"(응시)?인원수?|응시자수?|개수|count|n",
    "full marks": rf".*(만점|배점|possible|outof|points|fullmarks?).*|총점|{_HIGHEST}",
    "weights": r".*(비[율중]|가중치|weight(s|ing)?)",
}
SURE_CAPTION = re.compile(
    r"계|총합|전국|전체|.*(합계|소계|총계|누계|평균)|표준편차|만점|배점|(grand|sub)?totals?|insgesamt|gesamt"
    r"|pointspossible|classaverage"
)

# Headers

TOTAL_COLUMN = re.compile(
    r"(.* )?(totals?|sum|subtotal|average|avg|mean|계|\S*총\S*|전체|\S*(합계|소계|평균)\S*)( .*)?"
)
ANSWER = re.compile(
    r"(true |class |target )?(target|label|class)(s|es| name| id)?|ground truth"
    r"|정답|레이블|라벨|클래스|타[깃겟]"
)
IDENTIFIER = re.compile(
    r"(\S+ ){0,3}(id|uuid|fk|pk|ssn|(?<= )key)|id .*|#|idx|unnamed 0( \d)?|level 0|row ?(names?|num(ber)?)?"
    r"|(student|user|customer|member|sample|row)id|.*(학번|사번|순번|연번|군번|번호|아이디)[은는]?|번"
    r"|(.* )?(student|phone|serial|account|roll|id|case) (number|num|no|nr|#)"
)
# These head an identifier or a quantity ("NO", "students", "mobile"), so the values have to agree.
MAYBE_IDENTIFIER = re.compile(
    r"(.* )?(number|num|no|nr|#|seq|key|student|phone|telephone|tel|mobile|contact)|index|.*\bid\b.*"
    r"|.*(학생|전화|연락처|휴대폰|핸드폰)|.*(학번|사번|번호).*"
)
PERSON = re.compile(
    r".*(성명|성함|학생(명|이름)|고객명|회원명|환자명|선수명|교수명?|담당자|작성자|응답자|보호자)"
    r"|담임|조장|팀장|학생|수강생|(.* )?(first|last|full|given|family|student|user|customer) ?name|surname"
    r"|(.* )?(student|teacher|instructor|advisor|employee|patient|author|person|e ?mail)|이메일"
)
NAME = re.compile(r"(.* )?names?|.*이름")
FREE_TEXT = re.compile(r"(.* )?(comments?|remarks?|notes?|memo|address)|.*(비고|메모|의견|특이사항|주소)")
DATE = re.compile(
    r"(.* )?(date|datetime|timestamp|birthday|dob)|date .*"
    r"|.*(날짜|일자|일시|년월일|생일|기준일|타임스탬프|[입록사작료문매]일)"
)
YEAR = re.compile(r"(.* )?(year|yr)|.*(연도|년도)|년|기간|시점")
CODE = re.compile(
    r"(.* )?(code|zip|zipcode|postcode)|.*(코드|학년|분반)|year|month|quarter|semester|section|group"
    r"|sex|gender|연도|년도|년월|월|분기|학기|시점|반|학급|조|성별"
)
# These two settle a column of a few small whole numbers, which could be codes or amounts.
KIND_OF = re.compile(
    r"(.* )?(type|kind|category|group|status|region|area|state|city|country|district|channel|occupation|job"
    r"|race|ethnicity|religion|major|department|dept|brand|colou?r|origin|industry|sector|site|branch|marital)"
    r"|.*(유형|종류|구분|분류|형태|상태|지역|권역|거주지|직업|직종|업종"
    r"|종교|전공|학과|부서|채널|경로|수단|국적|지점|형)"
)
AMOUNT = re.compile(
    r".*(count|number|num|score|rating|rate|level|grade|rank|degree|size|age|time|freq|satisf|qual|how ).*"
    r"|.*[^su]s|n .*|.*\d.*|[a-z]"
    r"|.*([수도량점급력간액율률]|횟수|연령대?|나이|만족|수준|순위|인원|평가|[다까요])"
)
QUESTION = re.compile(r"(q|qid|문|문항) ?\d+.*")
# What survey platforms record about a response.
BOOKKEEPING = re.compile(
    r"progress|status|finished|duration|location (lat|long)itude|last ?page|seed|interview ?time"
    r"|time (taken|spent)|.*recaptcha.*|(응답|소요)시간|진행률"
)


def is_known_header(text: str) -> bool:
    """Whether a cell is a word that usually heads a column of identifiers."""
    words = subject(text)
    if re.search(r"\d", words):  # "ID 7" is a value.
        return False
    return words in ("구분", "지역") or any(p.fullmatch(words) for p in (IDENTIFIER, PERSON, NAME))


def is_footnote(text: str) -> bool:
    """Whether a row's text starts as a footnote or a source line does."""
    return bool(_FOOTNOTE.fullmatch(key(text)))


def caption(text: str) -> str:
    """A cell's key without the brackets, remarks and colons that captions come with."""
    return key(text if text.startswith(("(", "[")) else _BRACKETED.sub("", text)).strip("()[]<>:.*")


def natural_order(text: str) -> tuple[float, list[str | int]]:
    """A sort key that puts 2 before 10, also inside a text, and numbers before words."""
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text), []
    pieces = re.split(r"(\d{1,100})", text.casefold())
    return float("inf"), [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
