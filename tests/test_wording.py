"""The Korean text: true of its findings, grammatical, and whole under any options."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from latex2mathml.converter import convert
from support import assert_coherent, findings_of, page_of, plain, text_of, wrong_particles

from reportgen.errors import InputError
from reportgen.findings.classic import Elbow
from reportgen.findings.density import Spread
from reportgen.methods.catalogue import METHODS
from reportgen.methods.structure import Structure
from reportgen.rendering.environment import template_environment
from reportgen.rendering.korean import keep_words_whole, with_particle
from reportgen.views.numbers import fixed, measured, percent

DIGITS_ONLY = [
    "완전 연결법은 관측값 1,795개를 한 군집에 두고 2개만 떼어 냈다",
    "503번째, 989번째",
    "20은 탐색 범위의 끝",
    "BIC가 음수인 까닭",
    "이 효과를 제외하면 BIC는 음수가 아니다",
    "DBSCAN이 나누지 못한 까닭",
    "숫자 1과 8",
    "숫자 3과 9",
    "DEC의 출발점",
    "픽셀",
]


@pytest.fixture(scope="module")
def found(digits):
    return findings_of(digits)


def test_what_is_true_of_digits_is_said_of_digits_alone(digits, iris):
    said, other = text_of(digits), text_of(iris)
    assert [claim for claim in DIGITS_ONLY if claim not in said] == []
    assert [claim for claim in [*DIGITS_ONLY, "숫자"] if claim in other] == []


@pytest.mark.parametrize(
    "changes",
    [{}, {"brief": True}, {"answers": True}, {"brief": True, "answers": True}, {"top": 1}, {"top": 30}],
)
def test_editions_are_coherent(digits, iris, changes):
    edition = {key: value for key, value in changes.items() if key != "top"}
    for study in (digits, iris):
        study = replace(study, recipe=replace(study.recipe, top=changes.get("top", 3)))
        assert_coherent(page_of(study, **edition).html("screen"))


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.id)
@pytest.mark.usefixtures("digits")  # Whose fits it reuses.
def test_one_method_makes_a_report(study_of, method):
    assert_coherent(page_of(study_of("digits", methods=method.id, repeats=1)).html("screen"))


@pytest.mark.parametrize(
    "options",
    [
        {"k": 3},
        {"k": "2-3", "no_label": True},
        {"scale": "none", "methods": "gmm,dbscan"},
        {"methods": "dec"},
    ],
    ids=str,
)
def test_options_make_a_report(study_of, options):
    assert_coherent(page_of(study_of("iris", **options)).html("screen"))


def test_no_sentence_is_repeated(digits):
    paragraphs = re.findall(r"<(p|li)\b[^>]*>(.*?)</\1>", page_of(digits).html("screen"), re.DOTALL)
    sentences = [each for _, html in paragraphs for each in re.findall(r"\S.*?다\.", plain(html))]
    assert len(sentences) > 300
    assert [sentence for sentence, count in Counter(sentences).items() if count > 1] == []


CLEAR_ELBOW = {"kmeans": Elbow(16, 16, is_clear=True, false_picks=set())}


def changed(found, path, **changes):
    """The findings with fields replaced somewhere inside, such as at "network.dec"."""
    if not path:
        return replace(found, **changes)
    step, _, rest = path.partition(".")
    if step.isdigit():
        return [changed(each, rest, **changes) if at == int(step) else each for at, each in enumerate(found)]
    return replace(found, **{step: changed(getattr(found, step), rest, **changes)})


@pytest.mark.parametrize(
    ("path", "changes", "said", "unsaid"),
    [
        ("data", {"is_balanced": False}, "고르지 않다", "고른 편이다"),
        ("", {"shapes_recovered": {"rings": []}}, "고리는 어느 방법도", "고리는 DBSCAN"),
        ("mixture", {"bic_sign": "negative"}, "BIC가 음수인 까닭", "이 효과를 제외하면"),
        ("mixture", {"bic_sign": "floored"}, "분산의 하한이 BIC에", "BIC가 음수인 까닭"),
        ("mixture", {"is_nearly_hard": False}, "비교적 분명하다", "경성 군집화에 가깝다"),
        ("mixture", {"is_nearly_hard": False, "is_mostly_sure": False}, "적지 않다", "비교적 분명하다"),
        ("classic", {"elbow_ari": "higher", "elbows": CLEAR_ELBOW}, "0.568보다 높다", "0.568보다 낮다"),
        ("classic", {"elbow_ari": "lower"}, "꺾이는 정도가 약해서", "0.568보다 낮다"),
        ("classic", {"isolations": []}, "덴드로그램", "한 군집에 쏠린 분할"),
        ("classic.isolations.0", {"on_nearly_constant_features": False}, "이상점이다", "크게 확대되었다"),
        ("density.0", {"spread": Spread("separated", 4, 90, 0)}, "군집 4개를 찾았고", "나누지 못한 까닭"),
        ("density.1", {"spread": Spread("all-noise", 0, 0, 1)}, "하나도 찾지 못하고", "일부만 설명한다"),
        ("projection", {"silhouette_falls": False}, "주성분", "늘릴 때마다 낮아진다"),
        ("network.dec", {"ari": "lower"}, "내려갔다", "올랐다."),
        ("network.dec", {"ari": "same"}, "그대로이다", "올랐다."),
        ("comparison", {"ties": [], "top_ties": []}, "1위", "우열을 가리기"),
        ("comparison", {"ties": [(1, 2)], "top_ties": [(1, 2)]}, "1위와 2위는 난수", "등 1쌍"),
        ("comparison", {"recommended": None}, "추천하지 않는다", "보지 않고 방법을"),
        ("sensitivity", {"scaling_victim": None}, "입력의 차이도 순위에", "척도에서 비롯"),
        ("sensitivity", {"scaling_control": None}, "변수의 척도", "척도만으로"),
        ("top.0.classes", {"whole": [], "split": []}, "교차표", "7가지를 거의 그대로"),
        ("consensus", {"wholes": []}, "모두 그대로 찾아낸 숫자는 없다", "3개 방법은 모두"),
        ("consensus", {"confusions": []}, "모두가 두드러지게 혼동하는 쌍은 없다", "모두가 혼동하므로"),
        ("consensus", {"overcome": []}, "모두가 혼동하므로", "이 둘을 갈랐다"),
        ("consensus", {"subgroups": []}, "상위 방법의 비교", "우연한 실수"),
        ("mixture", {"passed_over": 0}, "공분산 구조 4가지", "비교에서 뺐다"),
        ("", {"recurring": None}, "상위 방법은 모두 숫자", "자주 혼동되는"),
        ("density.0", {"match": "close"}, "한 군집으로 이어서", "나누지 못한 까닭"),
        ("projection", {"mixture_to_kmeans": {2: "higher"}}, "2개에서는 GMM이 높다", "미만으로 작"),
        ("top.0", {"match": "slight"}, "1위의 군집조차", "찾아냈지만 숫자 1은"),
        ("top.1.contrast", {"has_same_pattern": True}, "나뉘는지는 윤곽+t-SNE와 같다", "대신 쓰기는"),
        ("sensitivity", {"best_start": None}, "세 가지 초기화 방식", "평균이 가장 작은 것은"),
    ],
)
def test_wording_follows_the_finding(digits, found, path, changes, said, unsaid):
    text = text_of(digits, changed(found, path, **changes))
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize(
    ("ratio", "lead"),
    [(0.1, "붓꽃"), (0.6, "이 자료의 군집 구조는 약하다"), (1, "이 자료에서는 군집 구조의 증거를")],
)
def test_the_summary_leads_with_a_doubtful_verdict(iris, ratio, lead):
    assert f"요약 ¶ {lead}" in text_of(replace(iris, evidence=Structure(ratio, 1, 150)))


@pytest.mark.parametrize(("match", "is_reconciled"), [("substantial", True), ("partial", False)])
def test_no_gap_does_not_deny_classes_that_were_found(iris, match, is_reconciled):
    study = replace(iris, evidence=Structure(1, 1, 150))
    text = text_of(study, changed(findings_of(study), "top.0", match=match))
    assert ("이 판정과 모순되지 않는다" in text) == is_reconciled
    assert ("실재하는 집단으로 단정해서는" in text) != is_reconciled
    assert ("편의상 나눈 구획" in text) != is_reconciled


@pytest.mark.parametrize("has_boxes", [True, False])
def test_the_references_are_named_as_drawn(iris, has_boxes):
    text = text_of(replace(iris, evidence=replace(iris.evidence, has_boxes=has_boxes)))
    assert ("균등분포" in text) == has_boxes


def test_tied_methods_are_named_together(digits, found):
    tied = [grown for grown in found.classic.trees if grown.result.id in ("average", "centroid")]
    text = text_of(digits, changed(found, "classic", most_faithful_trees=tied))
    assert "상관계수는 평균 연결법과 중심 연결법에서" in text


def test_one_method_is_not_compared_with_others(study_of):
    text = text_of(study_of("iris", methods="dbscan"))
    assert [word for word in ("추천한다", "2부터 20까지", "1위", "모든 방법") if word in text] == []


def test_answers_appear_only_when_asked_for(digits, found):
    key = page_of(digits, answers=True).html("screen")
    answers = [plain(answer) for answer in re.findall(r'<p class="answer">(.*?)</p></li>', key, re.DOTALL)]
    assert len(answers) == len(found.exercises) == 10
    assert "정답 포함" in key
    for medium in ("screen", "print"):
        html = page_of(digits).html(medium).replace("\u2060", "")
        assert "풀이</b>" not in html
        assert "답은 " not in plain(html[html.index('<h1 id="exercises"') :])
        assert not any(answer[3:] in plain(html) for answer in answers)
    assert all(re.search(r"답은 [−\d,.]+이다\.$", answer) for answer in answers)


def test_every_formula_is_understood(digits):
    formulas = page_of(digits, answers=True).assets.formulas
    assert len(formulas) > 30
    assert [latex for latex, _ in formulas if "\\" in convert(latex)] == []


@pytest.mark.parametrize(
    "expected",
    [
        "3과",
        "2와",
        "9는",
        "6으로",
        "7로",
        "0.688이",
        "GMM은",
        "t-SNE는",
        "윤곽+t-SNE가",
        "C3(12개)은",
        "25.0%를",
        "10을",
    ],
)
def test_particles(expected):
    word, particle = re.fullmatch(r"(.+?)(으로|[은는이가을를과와로])", expected).groups()
    pair = next(
        each for each in ("은/는", "이/가", "을/를", "과/와", "으로/로") if particle in each.split("/")
    )
    assert with_particle(word, pair) == expected


def test_the_particle_scan_catches_mistakes():
    assert len(wrong_particles("3와 2과 6로 7으로 GMM는 C3(2개)가 9는 8로 ")) == 6


def test_numbers():
    assert [fixed(-0.0001, 3), fixed(-1234.5, 1), fixed(None, 3)] == ["0.000", "−1,234.5", "–"]
    assert [percent(1), percent(0.9999), percent(0.00002), percent(0.25)] == [
        "100.0%",
        "99.99%",
        "0.002%",
        "25.0%",
    ]
    assert [measured(4201.754, 801), measured(0.99675, 0.0019)] == ["4,202", "0.99675"]


def test_words_are_joined_in_text_alone():
    joined = keep_words_whole('<p title="군집">군집 수<img alt="평균">는</p>')
    assert joined.replace("\u2060", "|") == '<p title="군집">군|집 수<img alt="평균">|는</p>'


def test_a_template_can_be_replaced(iris, tmp_path):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "chapters/exercises.html").write_text(
        '{{ chapter("homework", "과제") }}<p>{{ data.rows|n|을 }} 세어라.</p>', encoding="utf-8"
    )
    text = plain(page_of(iris, templates=tmp_path).html("screen"))
    assert "과제 ¶ 150을 세어라." in text
    assert "연습문제" not in text


def test_a_broken_template_is_refused_by_name_and_line(tmp_path):
    (tmp_path / "report.html").write_text("fine\n{% if %}")
    with pytest.raises(InputError, match=r"report\.html, line 2"):
        template_environment(tmp_path)
