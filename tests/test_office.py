"""The Word document, the slides, and the instructor's remarks in every format."""

import io
import json
import re
from importlib import util

import docx
import pptx
import pytest
from support import QUICK, blobs, handed_out, office_text, page_of, plain

import reportgen
from reportgen.cli import command
from reportgen.rendering import office
from reportgen.rendering.environment import template_environment
from reportgen.rendering.office.deck import BODY_HEIGHT, Grid, Slide, _fitted, _remark_slides, plan_slides
from reportgen.rendering.office.document import _with_paired_brackets
from reportgen.rendering.office.runs import Run
from reportgen.rendering.office.source import CellLook, Source
from reportgen.rendering.outline import Outline
from reportgen.rendering.page import Page
from reportgen.rendering.remarks import read_remarks
from reportgen.settings import Edition
from reportgen.study.publication import publish

HOSTILE = r'<b>&amp;\(x^2\) $y$ "*{{z}}*"'
REMARKS = r"""# 10주차 메모

## 3장 전통적 군집
### 시험 범위
평균 $\bar{x}_k$와 <script>alert(1)</script>, $5 and $10. ![logo](https://example.org/a.png)

$$ s = \frac{\text{분리도}}{a} $$

```
for k in ks:
    print(k)
```

## 자료
첫째 메모.

## 오토인코더
돌리지 않은 방법의 메모.
"""


@pytest.fixture(scope="module")
def study(study_of):
    frame = blobs(rows=60).rename(columns={"v0": HOSTILE}).replace("g0", "=1+1 <i>")
    return study_of(frame, label="kind", methods="kmeans,ward,gmm,dbscan", k="2-4", repeats=1)


@pytest.fixture(scope="module")
def remarks(tmp_path_factory):
    path = tmp_path_factory.mktemp("remarks") / "memo.md"
    path.write_text(REMARKS, encoding="cp949")
    return path


@pytest.fixture(scope="module")
def files(study, runner, remarks):
    return handed_out(study, runner, ".html", ".docx", ".pptx", ".ipynb", title=HOSTILE, remarks=remarks)


def remarks_of(tmp_path, text):
    (tmp_path / "memo.md").write_text(text, encoding="utf-8")
    return read_remarks(tmp_path / "memo.md", template_environment())


def test_the_document_has_the_reports_parts_as_words_own(files):
    html, document = files[".html"].decode(), docx.Document(io.BytesIO(files[".docx"]))
    by_style = {}
    for paragraph in document.paragraphs:
        by_style.setdefault(paragraph.style.name, []).append(paragraph.text)
    for tag, style in (("h1", "Heading 1"), ("h2", "Heading 2"), ("caption", "Table Caption")):
        assert by_style[style] == [
            plain(text) for text in re.findall(f"<{tag}\\b[^>]*>(.*?)</{tag}>", html, re.S)
        ]
    assert len(by_style["Image Caption"]) == len(document.inline_shapes) == html.count("<figure")
    body = document.element.body
    assert len(body.xpath("//w:tbl")) == html.count("<table")
    assert len(body.xpath("//m:oMath")) == html.count('<img class="math"') + html.count("<var>")
    assert "base64" not in body.xml
    assert body.xpath("//w:tcPr/w:shd[@w:fill='1F4468']")


def test_the_digits_deck_has_20_to_30_slides_that_fit(digits_page):
    slides = plan_slides(digits_page)
    assert 20 <= len(slides) <= 30
    assert all(slide.notes for slide in slides)
    assert all(
        slide.room >= (slide.grid.height if slide.grid else 2 * bool(slide.figure)) for slide in slides
    )
    planned = re.findall(r'data-formula="([^"]+)"', digits_page.fill("slides.html"))
    assert sum(slide.formula is not None for slide in slides) == len(planned) == 7


def test_the_slides_are_wide_and_native(files):
    deck = pptx.Presentation(io.BytesIO(files[".pptx"]))
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9)
    assert all(slide.shapes.title.text for slide in deck.slides)
    shapes = [shape for slide in deck.slides for shape in slide.shapes]
    assert any(shape.has_table for shape in shapes)
    assert all(shape.top + shape.height <= deck.slide_height for shape in shapes)
    assert all(shape.left >= 0 and shape.left + shape.width <= deck.slide_width for shape in shapes)


def test_a_table_too_long_for_a_slide_goes_on_and_loses_no_word():
    look, names = CellLook(False, False, None, None), [f"이름{at}," for at in range(900)]
    rows = [[([Run(text)], look) for text in row] for row in (["군집", "구성원"], ["C0", " ".join(names)])]
    slides = list(_fitted(Slide("", "", grid=Grid(rows, [0.3, 0.7]))))
    assert max(slide.grid.height for slide in slides) <= BODY_HEIGHT
    assert "".join(row[1][0][0].text for slide in slides for row in slide.grid.rows[1:]).split() == names


@pytest.mark.parametrize("suffix", [".docx", ".pptx"])
def test_a_users_text_stays_text_in_office_files(files, suffix):
    text = office_text(files[suffix])
    assert text.count(HOSTILE) >= 2
    assert "=1+1 <i>" in text
    assert "<script>alert(1)</script>, $5 and $10." in text
    assert "분리도" in text


def test_a_users_text_stays_text_in_the_notebook(files):
    cells = ["".join(cell["source"]) for cell in json.loads(files[".ipynb"])["cells"]]
    assert r'&lt;b&gt;&amp;amp;\\(x^2\\) \$y\$ "\*{{z}}\*"' in cells[0]
    (remark,) = [cell for cell in cells if "시험 범위" in cell]
    assert r"평균 $\bar{x}_k$와 &lt;script&gt;alert(1)&lt;/script&gt;, <span>$</span>5" in remark
    assert "<img" not in remark
    assert "'=1+1 <i>" in files[".csv"].decode()


def test_a_remark_follows_its_chapter_in_every_format(files):
    texts = [plain(files[".html"].decode().partition("<main>")[2]), files[".ipynb"].decode()]
    texts.append(" ".join(each.text for each in docx.Document(io.BytesIO(files[".docx"])).paragraphs))
    slides = pptx.Presentation(io.BytesIO(files[".pptx"])).slides
    texts.append(" ".join(shape.text for slide in slides for shape in slide.shapes if shape.has_text_frame))
    for text in texts:
        assert text.index("첫째 메모") < text.index("시험 범위") < text.index("교수자의 덧붙임: 오토인코더")
        assert "계층적 군집" in text[text.index("첫째 메모") : text.index("시험 범위")]
        assert "가우스 혼합모형" in text[text.index("시험 범위") :]
        assert "    print(k)" in text or text is texts[0]
    html = files[".html"].decode()
    assert ("<script>alert" in html, 'src="http' in html, "    print(k)" in html) == (False, False, True)
    assert "memo.md" not in html


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("| a | b |\n|-|-|\n| $P(A|B)$ | 뜻 |", r"[P(A\vert B)] ¶ 뜻"),
        ("| a | b |\n|-|-|\n| $5 | $10 |", "$5 ¶ $10"),
        ("$$95% + x$$", r"[95\% + x]"),
        (r"$$a \\ b \tag{1}$$", r"[\begin{matrix} a \\ b \qquad \text{(1)} \end{matrix}]"),
        ("**중요(시험)**는 $ x $", "중요(시험)\u200b는 [x]"),
    ],
)
def test_a_remark_is_read_as_it_was_meant(tmp_path, typed, shown):
    (remark,) = remarks_of(tmp_path, f"# 요약\n{typed}")
    assert shown in plain(remark.html(lambda latex, _: f"[{latex}]"))


def test_a_remarks_list_and_formulas_keep_their_meaning_on_a_slide(tmp_path):
    (remark,) = remarks_of(
        tmp_path, "# 요약\n5. $e^{-x^2}$\n\n   이어서\n\n6. $\\binom{n}{2}$ [글](https://a.b)"
    )
    report = Source(f"<div><p>제목</p>{remark.html(lambda latex, _: f'<img class=math alt={latex}>')}</div>")
    (slide,) = _remark_slides(report.tree.div, "summary", report)
    lines = [(line.marker, "".join(run.text for run in line.runs)) for line in slide.lines]
    assert lines == [("5.", "e−x^2"), (None, "이어서"), ("6.", "(nC2) 글 (https://a.b)")]


def test_a_remark_is_kept_in_the_brief_edition(study, remarks):
    page = Page(publish(study), Edition(brief=True), remarks=read_remarks(remarks, template_environment()))
    assert "교수자의 덧붙임: 3장 전통적 군집" in plain(page.html("screen"))


@pytest.mark.parametrize(
    ("heading", "chapter"),
    [
        ("요약", "summary"),
        ("1장", "data"),
        ("제2장", "foundations"),
        ("9. 자료", "data"),
        ("3.1", "classic"),
        ("k-평균", "classic"),
        ("상위 5개 방법", "top"),
        ("모형기반군집", "mixture"),
        ("부록 A", "sweeps"),
        ("conclusion", "conclusion"),
    ],
)
def test_a_heading_names_a_chapter_by_title_number_or_section(iris, tmp_path, heading, chapter):
    (remark,) = remarks_of(tmp_path, f"# {heading}\n글")
    assert remark.chapter_in(Outline(page_of(iris).outline).headings) == chapter


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# 전통적 군짐\n글", "did you mean '전통적 군집'"),
        ("# 요약\n글\n# 잡담\n글", "unknown chapter in --remarks: '잡담'"),
        ("글\n# 요약\n글", "must start with a heading"),
        ("# 요약\n$\\fraction{a}{b}$", "unknown command"),
        ("# 요약\n$\\frac{a$", "cannot set the formula"),
    ],
)
def test_bad_remarks_are_refused_before_the_study(tmp_path, text, cause):
    (tmp_path / "memo.md").write_text(text, encoding="utf-8")
    with pytest.raises(reportgen.InputError, match=cause):
        reportgen.generate("no such data", out=tmp_path / "r.html", remarks=tmp_path / "memo.md")


@pytest.mark.parametrize(
    ("latex", "paired"),
    [
        ("D(x)^2", r"D\left(x\right)^2"),
        (r"\left( |x| \right) \|y\|", r"\left( \left|x\right| \right) \left\|y\right\|"),
        (r"(0, 1] \text{(a)}", r"(0, 1] \text{(a)}"),
        ("P(a | b)", "P(a | b)"),
    ],
)
def test_only_brackets_that_pair_are_paired(latex, paired):
    assert _with_paired_brackets(latex) == paired


def test_a_file_that_was_edited_is_replaced_only_by_force(files, tmp_path, capsys):
    path = tmp_path / "report.docx"
    path.write_bytes(files[".docx"])
    reportgen.outputs.plan_outputs(path, None, None)
    docx.Document(path).save(path)
    assert command([*QUICK, "--out", str(path)]) == 2
    assert "was edited" in capsys.readouterr().err


def test_a_missing_extra_gets_one_line(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(office, "find_spec", lambda name: None if name == "pptx" else util.find_spec(name))
    assert command(["--out", str(tmp_path / "s.pptx")]) == 2
    assert (
        capsys.readouterr().err
        == 'reportgen: a .pptx file needs the office extra: pip install "reportgen[office]"\n'
    )
