"""Recognising people's names and contact details by their look, whatever the column is called."""

import re
from collections.abc import Collection

_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나지엄채원천방공현함변염여추도소석"
    "선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예경봉"
)
_GIVEN_SYLLABLES = (
    "가강건결경광교구국권규균그근금기길나남누늘다단달담대덕도동두라람란랑래려련렬령례로록롬루름리린림만명모무문미민"
    "바배백범별병보복봄봉비빈빛상새샘서석선설섭성세소솔송수숙순슬승시식신아안애양언여연열엽영예오옥온완요용우욱운웅"
    "원유윤율은을의이익인일임자재정제조종주준중지진찬창채천철초춘충태택필하학한해행향헌혁현형혜호홍화환회효후훈휘흥희"
)
_SURNAME = f"(남궁|황보|제갈|선우|독고|[{_SURNAMES}])"
# Districts (강동구), provinces (경기도), headers (국가명) and some animals have the same syllables.
_NOT_NAMES = "고양이|강아지|송아지|오소리|지하철|주유소|정회원|공무원|유치원|한의원"
_KOREAN_NAME = re.compile(
    rf"(?!{_NOT_NAMES}){_SURNAME} ?[{_GIVEN_SYLLABLES}]{{2}}(?<![구도시형인용식학상명])"
)
_KOREAN_SHAPE = re.compile(rf"{_SURNAME} ?[가-힣]{{2}}")
_WESTERN_SHAPE = re.compile(r"[A-Z][a-zà-ÿ'’]+(,? [A-Z][a-zà-ÿ]*\.?|-[A-Za-z][a-z]+){1,3}")
_CONTACT_OR_ALIAS = re.compile(
    r"\S+@\S+\.\w+|(\+\d{1,3}[- ]?)?\(?\d{2,4}\)?[-. ]\d{3,4}[-. ]\d{4}|\d{6}-\d[\d*]{6}"
    r"|[A-Za-z]{1,2}\d{5,}|(19|20)\d\d-\d{5,6}"
    rf"|{_SURNAME}[*○Oo〇ㅇ][*○Oo〇ㅇ가-힣]?|(?i:학생|수강생|student|pupil|person|patient)[ _-]?(\d+|[A-Z])"
)
_COMMON_NAMES = re.compile(
    r"\b(kim|lee|choi|jung|jeong|kang|cho|yoon|jang|lim|han|shin|kwon|hwang|wang|li|zhang|liu|chen|nguyen"
    r"|singh|kumar|patel|sato|tanaka|smith|johnson|williams|jones|miller|davis|wilson|taylor|garcia|martinez"
    r"|müller|schmidt|james|john|robert|michael|william|david|richard|joseph|thomas|charles|daniel|matthew"
    r"|mark|paul|peter|andrew|kevin|brian|george|edward|ryan|jacob|eric|frank|henry|jack|adam|noah|liam|lucas"
    r"|oliver|ethan|alex|ben|bob|tom|sam|dave|mike|chris|charlie|mary|maria|patricia|jennifer|linda|elizabeth"
    r"|susan|jessica|sarah|karen|lisa|emily|emma|olivia|sophia|mia|ava|amy|anna|ann|alice|carol|eve|grace"
    r"|hannah|jane|julia|kate|laura|lucy|minji|minsu|minjun|jiwoo|jimin|seoyeon|jihoon"
    r"|철수|영희|민수|영수|지영|민지|민준|서준|서연|서윤|지우|하은|지훈|현우|수빈|지민|예은|도윤|준호|유진)\b",
    re.IGNORECASE,
)


def is_personal(text: str) -> bool:
    """Whether one cell alone looks like a person's name, phone number or e-mail address."""
    bare = re.sub(r"(?<=[가-힣]{3})([A-Z\d]| ?\(.*\))$", "", text)  # Namesakes are told apart by a suffix.
    return bool(
        _KOREAN_NAME.fullmatch(bare)
        or _CONTACT_OR_ALIAS.fullmatch(text)
        or (len(text.split()) <= 4 and _COMMON_NAMES.search(text))
    )


def is_name(text: str) -> bool:
    """A stricter test for headers, where Mark, Grace and 정확도 are things."""
    is_full_name = (
        _WESTERN_SHAPE.fullmatch(text) and _COMMON_NAMES.search(text) and not re.search(r"\bMark$", text)
    )
    return bool(is_full_name or _KOREAN_NAME.fullmatch(text))


def are_people(texts: Collection[str]) -> bool:
    """Whether a column's distinct values name people. Rare names pass by their shape among common ones."""
    certain = sum(map(is_personal, texts))
    shaped = sum(
        bool(is_personal(text) or _KOREAN_SHAPE.fullmatch(text) or _WESTERN_SHAPE.fullmatch(text))
        for text in texts
    )
    return certain > 0.5 * len(texts) or (
        certain >= max(2, 0.25 * len(texts)) and shaped >= 0.75 * len(texts)
    )


def could_be_people(texts: Collection[str]) -> bool:
    """A looser test, for when hiding a column by mistake costs little: many values shaped like full names."""
    western = sum(bool(_WESTERN_SHAPE.fullmatch(text)) for text in texts)
    korean = [text for text in texts if _KOREAN_SHAPE.fullmatch(text)]
    # Places and departments share a few endings (구, 동, 과); names do not.
    varied = len({text[-1] for text in korean}) > 0.5 * len(korean)
    return len(texts) >= 5 and western + varied * len(korean) >= 0.8 * len(texts)


def are_names(texts: Collection[str]) -> bool:
    """Whether headers or folder names, where "_" may stand for a space and case is free, name people."""
    names = [re.sub(r"[_.]", " ", text).title() for text in texts if not re.search(r"\d", text)]
    return len(names) > max(1, len(texts) / 2) and are_people(names)
