"""Every supported way to save a header and rows."""

import gzip
import html

import arff
import pandas as pd
import polars as pl
import pyarrow as pa
import pyreadstat
import rdata
import xlwt
from data.samples import text_of


def frame_of(rows):
    return pd.DataFrame(rows[1:], columns=rows[0])


def text(name, delimiter, encoding="utf-8", title="", pack=bytes):
    def write(rows, folder):
        (folder / name).write_bytes(pack((title + text_of(rows, delimiter)).encode(encoding)))
        return folder / name

    return write


def through(name, save):
    def write(rows, folder):
        save(rows, folder / name)
        return folder / name

    return write


def binary_xls(rows, path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for at, row in enumerate(rows):
        for place, cell in enumerate(row):
            sheet.write(at, place, cell)
    book.save(path)


def markup(page, line, cell):
    def save(rows, path):
        lines = (line.format("".join(cell.format(html.escape(str(each))) for each in row)) for row in rows)
        path.write_text(page.format("".join(lines)), encoding="utf-8")

    return save


def weka(rows, path):
    kinds = [
        sorted(set(cells)) if isinstance(cells[0], str) else "REAL" for cells in zip(*rows[1:], strict=True)
    ]
    content = {"relation": "t", "attributes": list(zip(rows[0], kinds, strict=True)), "data": rows[1:]}
    path.write_text(arff.dumps(content), encoding="utf-8")


EXCEL_2003 = '<?xml version="1.0"?><Workbook><Worksheet><Table>{}</Table></Worksheet></Workbook>'
WRITERS = {
    "csv": text("t.csv", ","),
    "cp949 under a title": text("t.csv", ",", "cp949", "2024년 조사\n\n"),
    "semicolons": text("t.csv", ";", "utf-8-sig"),
    "utf-16 tabs": text("t.txt", "\t", "utf-16"),
    "spaces": text("t.txt", " "),
    "gzip": text("t.csv.gz", ",", pack=gzip.compress),
    "tabs called xls": text("t.xls", "\t"),
    "xlsx": through("t.xlsx", lambda rows, path: frame_of(rows).to_excel(path, index=False)),
    "ods": through("t.ods", lambda rows, path: frame_of(rows).to_excel(path, engine="odf", index=False)),
    "xls": through("t.xls", binary_xls),
    "html called xls": through("t.xls", markup("<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>")),
    "xml called xls": through("t.xls", markup(EXCEL_2003, "<Row>{}</Row>", "<Cell><Data>{}</Data></Cell>")),
    "sav": through("t.sav", lambda rows, path: pyreadstat.write_sav(frame_of(rows), path)),
    "dta": through("t.dta", lambda rows, path: frame_of(rows).to_stata(path, write_index=False, version=118)),
    "rds": through(
        "t.rds", lambda rows, path: rdata.write_rds(path, frame_of(rows).astype({rows[0][0]: "category"}))
    ),
    "parquet": through("t.parquet", lambda rows, path: frame_of(rows).to_parquet(path)),
    "arff": through("t.arff", weka),
    "pandas": lambda rows, _: frame_of(rows),
    "polars": lambda rows, _: pl.DataFrame(rows[1:], schema=rows[0], orient="row"),
    "arrow": lambda rows, _: pa.table(frame_of(rows)),
}
