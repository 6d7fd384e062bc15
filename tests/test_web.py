"""The local page, in a real browser, against a server of its own."""

import http.client
import io
import os
import re
import shlex
import subprocess
import zipfile
from urllib.parse import urlsplit

import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect, sync_playwright
from support import REPORTGEN, blobs, pdf_text

import reportgen
from reportgen.cli import command
from reportgen.cli.report import build_parser
from reportgen.rendering.browser import find_browser
from reportgen.web.choices import report_settings
from reportgen.web.workspace import Workspace

RUN_MILLISECONDS = 120_000


@pytest.fixture
def server(tmp_path):
    (temporary := tmp_path / "임시").mkdir()
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP"), str(temporary))
    arguments = [*REPORTGEN, "serve", "--no-browser"]
    with psutil.Popen(arguments, stdout=subprocess.PIPE, text=True, env=environment) as process:
        process.address, process.temporary = process.stdout.readline().strip(), temporary
        yield process
        if process.poll() is None:
            process.terminate()


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        pytest.skip("needs Chromium, Chrome or Edge")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


@pytest.fixture
def page(browser, server):
    page, trouble = browser.new_page(viewport={"width": 390, "height": 800}), []
    own = server.address.partition("?")[0]
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith((own, "data:")) or trouble.append(request.url))
    page.goto(server.address)
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def marks(tmp_path):
    frame = blobs(rows=24).drop(columns="kind").round(1).set_axis(["국어", "수학", "영어", "<i>출석"], axis=1)
    frame.insert(0, "학번", (20270001 + 7 * frame.index).astype(str))
    frame.loc[24] = ["합계", *frame.iloc[:, 1:].sum().round(1)]
    frame.to_csv(path := tmp_path / "성적표.csv", index=False, encoding="cp949")
    return path


def upload(page, path):
    with page.expect_navigation():
        page.set_input_files("[name=data]", path)


def press(page, name):
    """By keyboard alone."""
    target = page.get_by_role("button", name=name)
    for _ in range(60):
        if target.evaluate("button => button === document.activeElement"):
            with page.expect_navigation():
                page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {name}")


def test_from_a_cp949_table_through_a_corrected_role_to_a_pdf(page, marks):
    upload(page, marks)
    expect(page.locator("#reading")).to_contain_text("관측값 24개를 열 4개로")
    expect(page.locator("#reading")).to_contain_text("26행")
    page.get_by_label("<i>출석 열의 역할").select_option("exclude")
    page.get_by_label("제목", exact=True).fill("10주차 보고서")
    page.get_by_label("이론을 뺀 요약판").check()
    press(page, "분석 시작")
    page.reload()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.frame_locator("iframe").locator(".cover .title")).to_have_text(
        "10주차 보고서", timeout=RUN_MILLISECONDS
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_download(timeout=RUN_MILLISECONDS) as download:
        press(page, "PDF 보고서 만들기")
    text = " ".join(pdf_text(download.value.path().read_bytes()).split())
    assert ("10주차 보고서" in text, "변수는 3개" in text, "20270008" in text) == (True, True, False)
    shown = vars(build_parser().parse_args(shlex.split(page.locator("code").inner_text())[1:]))
    assert shown == {
        "data": "성적표.csv",
        "exclude": ["<i>출석"],
        "title": "10주차 보고서",
        "brief": True,
        "out": ["report.pdf"],
    }
    page.get_by_label("제목", exact=True).fill("다른 제목")
    expect(page.get_by_role("link", name="내려받기")).to_have_count(0)


def test_a_bad_file_gets_the_commands_message_and_nothing_entered_is_lost(page, tmp_path, marks):
    (bad := tmp_path / "깨진.xlsx").write_bytes(b"PK not a workbook")
    with pytest.raises(reportgen.InputError) as refusal:
        reportgen.inspect(bad)
    page.get_by_label("과목").fill('다변량 "분석"')
    upload(page, bad)
    expect(page.get_by_role("alert")).to_contain_text(str(refusal.value))
    upload(page, marks)
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_label("과목")).to_have_value('다변량 "분석"')


def test_cancel_ends_the_run_and_leaving_deletes_the_uploads(page, server, marks):
    upload(page, marks)
    press(page, "손글씨 숫자")
    page.get_by_label("군집 수").fill("2-19")
    press(page, "분석 시작")
    expect(page.get_by_role("status")).to_contain_text("군집을 찾는 중", timeout=RUN_MILLISECONDS)
    workers = server.children(recursive=True)
    press(page, "취소")
    expect(page.get_by_role("status")).to_have_text("취소했습니다.")
    assert len(workers) >= 3
    _, alive = psutil.wait_procs(workers, timeout=2)
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    assert len(list(server.temporary.rglob("성적표.csv"))) == 1
    press(page, "끝내기")
    assert server.wait(timeout=5) == 0
    assert list(server.temporary.glob("reportgen-*")) == []


def test_homework_comes_as_one_archive(page):
    page.get_by_label("학생 수").fill("2")
    with page.expect_download(timeout=RUN_MILLISECONDS) as download:
        press(page, "과제 만들기")
    names = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()
    assert {"homework/hw-001.pdf", "homework/hw-002.pdf", "homework/key.xlsx"} <= set(names)


def test_only_the_browser_that_came_with_the_token_is_served(server):
    address = urlsplit(server.address)

    def ask(path, method="GET", **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request(
            method, path, headers={name.replace("_", "-"): text for name, text in headers.items()}
        )
        return connection.getresponse()

    assert [each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"][-1:] == [
        "127.0.0.1"
    ]
    assert (
        ask("/").status
        == ask("/?token=x").status
        == ask(f"/?{address.query}", Host="example.org").status
        == 403
    )
    cookie = re.match("[^;]*", ask(f"/?{address.query}").getheader("Set-Cookie"))[0]
    assert ask(f"/?{address.query}").status == 403
    assert ask("/", Cookie=cookie).status == 200
    assert ask("/", Cookie=cookie, Host=f"example.org:{address.port}").status == 403
    assert ask("/stop", "POST", Cookie=cookie, Origin="http://127.0.0.1:1").status == 403
    assert ask("/progress", Cookie=cookie, Sec_Fetch_Site="same-site").status == 403
    form = "application/x-www-form-urlencoded"
    assert ask("/", "POST", Cookie=cookie, Content_Type=form, Content_Length=str(2**30)).status == 413
    assert command(["serve", "--no-browser", "--port", str(address.port)]) == 2


def test_another_sheet_clears_the_roles_of_the_last(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "t.xlsx") as book:
        blobs().to_excel(book, sheet_name="a", index=False)
        blobs().add_prefix("other ").to_excel(book, sheet_name="b", index=False)
    workspace = Workspace(tmp_path)
    workspace.update({}, path)
    workspace.update({"role:kind": "label", "sheet": "b", "title": "제목"})
    assert (workspace.errors, workspace.entered) == ({}, {"sheet": "b", "title": "제목"})
    assert workspace.reading.columns[0].header == "other v0"


def test_a_column_that_was_left_out_can_be_clustered_beside_the_others(tmp_path):
    blobs().to_csv(path := tmp_path / "t.csv", index=False)
    settings = report_settings(str(path), {"role:kind": "feature", "role:v0": "exclude", "role:v1": ""})
    assert (settings.columns, settings.exclude) == (("v1", "v2", "v3", "kind"), ("v0",))
    assert report_settings("iris", {"role:species": "exclude"}).no_label
