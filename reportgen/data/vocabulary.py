"""The Korean and English words that give a cell, a row or a column its meaning.

Patterns are for `fullmatch`: those about cells on `key(text)`, those about headers on `phrase(name)`.
"""

import re
import unicodedata


def key(text: str) -> str:
    """What is left of a text when letter case, spaces and Unicode form do not count."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def phrase(name: str) -> str:
    """A header as lower-case words, without its bracketed remark: "StoreID (new)" is "store id"."""
    bare = _BRACKETED.sub("", unicodedata.normalize("NFKC", name)) or name
    return " ".join(re.findall(r"[^\W_]+|#", _CAMEL_HUMP.sub(" ", bare).casefold()))


_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")

# Cells

DASHES = frozenset(["-", "--", "–", "—", "―", "−", "‐"])
NO_VALUE = frozenset(
    {"na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "\\n", "?", ".", "..", "...", "…", "결측"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
# These stand for a missing number, but are categories in a column of text.
NO_NUMBER = re.compile(r"none|missing|unknown|absent|결석|결시|미응시|미제출|휴학|없음|해당없음|미상")
_FOOTNOTE = re.compile(r"([※*#†]|//|주\d*[):]|\d\)|(자료|출처|단위|비고|참고|sources?|notes?):).*")

_SURE_SUMMARY = re.compile(r"계|총합|전국|.*(합계|소계|총계|누계)|.+평균|(grand|sub)totals?")
_SUMMARY = re.compile(
    rf"{_SURE_SUMMARY.pattern}|전체|총점|평균(값|점수?)?|(최고|최저|최대|최소)(값|점|점수)?|최댓값|최솟값|중앙값|표준편차"
    r"|분산|만점|배점|(응시)?인원수?|응시자수?|totals?|sum|gesamt|summe|insgesamt|median|count|all|overall"
    r"|(class|overall|total)?(average|avg|mean)(score)?|max(imum)?|min(imum)?|highest|lowest|sd|std(ev|dev)?"
    r"|standarddeviation|variance|pointspossible"
)

# Headers

TOTAL_COLUMN = re.compile(
    r"(.* )?(totals?|sum|subtotal|average|avg|mean|계|총 ?\S*|전체|\S*(합계|소계|총계|총점|평균)\S*)( .*)?"
)
ANSWER = re.compile(
    r"(true |class |target )?(target|label|class)(s|es| name| id)?|ground truth"
    r"|정답|레이블|라벨|클래스|타[깃겟]"
)
IDENTIFIER = re.compile(
    r"(.* )?(id|uuid|no|nr|seq|ssn|아이디)|id .*|#|index|idx|unnamed 0( \d)?|level 0|row ?(names?|num(ber)?)?"
    r"|(student|user|customer|member|sample|row)id|.*(학번|사번|순번|연번|군번|번호)|번"
    r"|(.* )?(student|phone|serial|account|roll|id) (number|num|#)"
)
# These name an identifier or a quantity ("students", "mobile"), so the values have to agree.
MAYBE_IDENTIFIER = re.compile(
    r"(.* )?(number|num|key|student|phone|telephone|tel|mobile|contact)|.*(학생|전화|연락처|휴대폰|핸드폰)"
)
PERSON = re.compile(
    r".*(성명|성함|학생 ?(명|이름)|고객명|회원명|환자명|선수명|교수명?|담당자|작성자|응답자|보호자)"
    r"|담임|조장|팀장|학생|수강생|(.* )?(first|last|full|given|family|student|user|customer) ?name|surname"
    r"|(.* )?(student|teacher|instructor|advisor|employee|patient|author|person|e ?mail)|이메일"
)
NAME = re.compile(r"(.* )?names?|.*이름")
FREE_TEXT = re.compile(r"(.* )?(comments?|remarks?|notes?|memo|address)|.*(비고|메모|의견|특이 ?사항|주소)")
DATE = re.compile(
    r"(.* )?(date|datetime|timestamp|birthday|dob)|date .*|.*(날짜|일자|일시|년월일|생일|기준일)"
)
YEAR = re.compile(r"(.* )?(year|yr)|.*(연도|년도)|년|기간|시점")
CODE = re.compile(
    r"(.* )?(code|zip|zipcode|postcode)|.*(코드|학년|분반)|year|month|quarter|semester|section|group"
    r"|sex|gender|연도|년도|년월|월|분기|학기|시점|반|학급|조|성별"
)


def is_known_header(text: str) -> bool:
    """Whether a cell is a word that usually heads a column of identifiers."""
    words = phrase(text)
    if re.search(r"\d", words) or words == "no":  # "ID 7" and "no" are values.
        return False
    return words in ("구분", "지역") or any(p.fullmatch(words) for p in (IDENTIFIER, PERSON, NAME))


def is_footnote(text: str) -> bool:
    return bool(_FOOTNOTE.fullmatch(key(text)))


def summary_caption(text: str) -> str | None:
    """The key of a cell that captions a row of totals or statistics, else None."""
    caption = key(_BRACKETED.sub("", text) if text[0] not in "([" else text).strip("()[]<>:.*")
    return caption if _SUMMARY.fullmatch(caption) else None


def is_surely_summary(caption: str) -> bool:
    """Whether a caption could not just as well be a category, as "Average" and "최고" could."""
    return bool(_SURE_SUMMARY.fullmatch(caption))
