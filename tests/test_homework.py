import io
import re
import zipfile
from base64 import b64decode
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest
from support import pdf_text

import reportgen
from reportgen.cli import command
from reportgen.data.roster import Student, read_roster
from reportgen.rendering.homework.lms import VARIANTS
from reportgen.rendering.homework.sheets import sheet_html, sheet_name
from reportgen.settings import Assignment
from reportgen.teaching.questions.bank import TOPICS, draw_sheet, draw_variants

ROSTER = (
    "2027학년도 1학기 출석부\n\n순번,학과,학번,성명\n1,통계학과,0270011,김가나\n2,경영학과,0270025,=1+1<b>\n"
)
QTI = "{http://www.imsglobal.org/xsd/ims_qtiasiv1p2}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    (folder / "roster.csv").write_text(ROSTER, encoding="cp949")
    arguments = ["--roster", f"{folder}/roster.csv", "--out", str(folder), "--title", "A/B <과제>"]
    assert command(["homework", *arguments]) == 0
    return folder


def roster_of(tmp_path, text, **options):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    return read_roster(tmp_path / "roster.csv", **options)


def test_a_sheet_is_short_and_holds_no_answer_and_no_other_name(folder):
    pdf = (folder / "hw-0270025.pdf").read_bytes()
    text = pdf_text(pdf)
    assert "=1+1<b>" in text
    assert text.count("답") == len(TOPICS)
    assert re.search(r"2\s*/\s*2\s*$", text)
    assert ("김가나" in text, "0270011" in text) == (False, False)
    long_answers = [f"{each.rounded:.3f}" for each in draw_sheet(42, "0270025") if each.decimals == 3]
    assert len(long_answers) >= 5
    assert [answer for answer in long_answers if answer.lstrip("-") in text] == []


def test_a_sheet_depends_on_the_seed_and_the_id_alone(folder, tmp_path):
    joined = pd.DataFrame({"학번": ["0270001", "0270011"], "이름": ["똠방각", "김가나"]})
    reportgen.homework(joined, out=tmp_path, title="A/B <과제>", quiet=True)
    assert (tmp_path / "hw-0270011.pdf").read_bytes() == (folder / "hw-0270011.pdf").read_bytes()
    sheets = {sheet_html(Student("1"), Assignment(seed=seed), True) for seed in (1, 1, 2)}
    assert len(sheets) == 2


def test_the_key_has_every_answer_and_its_solution_as_text(folder):
    answers, solutions = openpyxl.load_workbook(folder / "key.xlsx")
    student, name, *numbers, file = answers[3]
    assert (student.value, name.value, name.data_type) == ("0270025", "=1+1<b>", "s")
    assert [cell.value for cell in numbers] == [each.rounded for each in draw_sheet(42, "0270025")]
    assert (folder / file.value).exists()
    rows = list(solutions.iter_rows(min_row=2, values_only=True))
    assert len(rows) == 2 * len(TOPICS)
    for *_, answer, _, solution in rows:
        assert (
            float(re.search(r"답은 (\S+)이다\.$", solution)[1].replace(",", "").replace("−", "-")) == answer
        )


def test_a_key_with_marks_in_it_is_not_replaced(folder, tmp_path, capsys):
    book = openpyxl.load_workbook(folder / "key.xlsx")
    book.active["Z1"] = "marks"
    book.save(tmp_path / "key.xlsx")
    assert command(["homework", "--students", "1", "--out", str(tmp_path)]) == 2
    assert "was edited" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["key.xlsx"]


def test_the_moodle_bank_has_what_its_importer_reads(folder):
    quiz = ElementTree.parse(folder / "moodle.xml").getroot()
    categories = [each.findtext("category/text") for each in quiz.findall("question[@type='category']")]
    assert (len(categories), categories[0]) == (len(TOPICS), "$course$/top/A//B <과제>/01 거리")
    drawn = [question for variants in draw_variants(42, VARIANTS).values() for question in variants]
    for question, item in zip(drawn, quiz.findall("question[@type='numerical']"), strict=True):
        answer = item.find("answer[@fraction='100']")
        assert float(answer.findtext("text")) == question.rounded
        assert float(answer.findtext("tolerance")) == question.tolerance
        assert item.findtext("name/text")
        files = {file.get("name"): b64decode(file.text) for file in item.findall("questiontext/file")}
        assert re.findall(r'@@PLUGINFILE@@/([^"]+)', item.findtext("questiontext/text")) == list(files)
        assert len(files) == (question.kind in ("elbow", "dendrogram"))
        assert all(content.startswith(b"\x89PNG") for content in files.values())


# From the QTI 1.2.1 DTD: the children that these elements may have, in order.
CONTENT_MODELS = {
    "questestinterop": "assessment",
    "assessment": "(qtimetadata )*(section )+",
    "section": "(selection_ordering )?(item |section )*",
    "selection_ordering": "(selection )*",
    "selection": "(selection_number )?(selection_extension )?",
    "item": "(itemmetadata )?(presentation )?(resprocessing )*(itemfeedback )*",
    "presentation": "(material |response_str )+",
    "resprocessing": "outcomes (respcondition )+",
    "respcondition": "conditionvar (setvar )*(displayfeedback )*",
}


def test_the_qti_package_is_whole_and_accepts_the_right_range(folder):
    package = zipfile.ZipFile(io.BytesIO((folder / "qti.zip").read_bytes()))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.findall(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(package.namelist())
    root = ElementTree.fromstring(package.read(listed[0]))
    for name, model in CONTENT_MODELS.items():
        for element in root.iter(QTI + name):
            children = "".join(child.tag.removeprefix(QTI) + " " for child in element)
            assert re.fullmatch(model + " ?", children), name
    items = root.findall(".//{*}item")
    assert len({item.get("ident") for item in items}) == len(items)
    drawn = [question for variants in draw_variants(42, VARIANTS).values() for question in variants]
    for question, item in zip(drawn, items, strict=True):
        low, exact, high = (Decimal(item.findtext(f".//{QTI}var{test}")) for test in ("gte", "equal", "lte"))
        assert (float(exact), float(high - exact)) == (question.rounded, question.tolerance)
        assert exact - low == high - exact
        assert set(re.findall(r'FILEBASE%24/([^"]+)', item.findtext(".//{*}mattext"))) <= set(listed)


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("김민수\n이영희\n박지훈\n", [("김민수",) * 2, ("이영희",) * 2, ("박지훈",) * 2]),
        ("20270001\n20270002\n", [("20270001", ""), ("20270002", "")]),
        ("20270001,김민수\n20270002,이영희\n", [("20270001", "김민수"), ("20270002", "이영희")]),
        ("번호,이름\n1,김민수\n2,이영희\n", [("김민수",) * 2, ("이영희",) * 2]),
        (
            "학번,지도교수,성명\n1,홍길동,김민수(23)\n2,임꺽정,王小明\n총원,,2\n",
            [("1", "김민수(23)"), ("2", "王小明")],
        ),
        ("학번,성명,학번,성명\n1,가,3,다\n2,나,,\n", [("1", "가"), ("2", "나"), ("3", "다")]),
        ("이름,연락처,생년월일\n김민수,010-1234-5671,040101\n총 1명,,\n", [("김민수",) * 2]),
        ("이름,성,ID 번호,역할\n민수,김,2027001,학생\n길동,홍,9,교수\n", [("2027001", "김민수")]),
        ('학생,ID,SIS 사용자 ID\n김민수,55100,2027001\n"Student, Test",9,\n', [("2027001", "김민수")]),
        ("학번\n1\n2\n", [("1", ""), ("2", "")]),
        ("이름;학번;학년\n김민수;A-1;2\n김민수;A-2;3\n", [("A-1", "김민수"), ("A-2", "김민수")]),
        ("학번,이름\n2027001,김민수\n", [("2027001", "김민수")]),
        (
            "Student,ID,SIS User ID,Section\n  Points Possible,,,\nAl Bo,7,2027001,A\nCy Do,9,2027002,A\n",
            [("2027001", "Al Bo"), ("2027002", "Cy Do")],
        ),
        (
            "First name,Last name,Email address\nAl,Bo,al@example.org\nCy,Do,cy@example.org\n",
            [("al@example.org", "Al Bo"), ("cy@example.org", "Cy Do")],
        ),
    ],
)
def test_rosters_are_read_as_people_keep_them(tmp_path, text, students):
    assert roster_of(tmp_path, text) == [Student(*student) for student in students]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("학번,이름\n2027001,김민수\n2027001,이영희\n", "'2027001' stands 2 times"),
        ("학번,이름\n2027001,김민수\n,이영희\n2027003,박지훈\n", "row 3 .* '이영희', has no id"),
        ("학번,이름\n", "0 students"),
        ("height,weight\n170,60\n180,70\n", "pass --id"),
    ],
)
def test_a_roster_that_would_give_two_students_one_sheet_is_refused(tmp_path, text, cause):
    with pytest.raises(reportgen.InputError, match=cause):
        roster_of(tmp_path, text)


@pytest.mark.parametrize("footer", ["수강인원,3명", "담당교수,홍길동 (인)", "출력일: 2026-09-01,"])
def test_a_footer_is_no_student_but_an_auditor_is(tmp_path, footer):
    students = roster_of(tmp_path, f"학번,이름\n2027001,김민수\n2027002,이영희\n청강,박지훈\n{footer}\n")
    assert [student.name for student in students] == ["김민수", "이영희", "박지훈"]


def test_a_starred_student_stays_and_a_starred_note_goes(tmp_path):
    students = roster_of(tmp_path, "학번,이름\n-,\n2027001,*김민수\n*2027002,이영희\n* 표시는 재수강,\n")
    assert [student.name for student in students] == ["*김민수", "이영희"]


def test_an_empty_column_is_not_the_id(tmp_path):
    text = "Name,ID number,Email address\n김민수,,a@example.org\n이영희,,b@example.org\n"
    assert [student.id for student in roster_of(tmp_path, text)] == ["a@example.org", "b@example.org"]


def test_no_id_leaves_the_folder_or_takes_another_ones_file():
    names = [sheet_name(Student(each)) for each in ("../a", "..\\a", ".._a", "CON", "a:b")]
    assert len(set(names)) == len(names)
    assert all(Path(name).name == name and re.fullmatch(r"hw-[\w.-]+\.pdf", name) for name in names)


@pytest.mark.parametrize("arguments", [[], ["--students", "0"], ["--students", "2", "--roster", "r.csv"]])
def test_homework_needs_a_roster_or_a_number(arguments, tmp_path):
    assert command(["homework", "--out", str(tmp_path), *arguments]) == 2
    assert list(tmp_path.iterdir()) == []
