"""Each sample table gives the same findings however it is saved."""

from functools import cache
from html import escape
from pathlib import Path

import docx
import pytest
import reportlab
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from belie.documents.document import Document
from belie.language.words import fold
from benchmarks.tables import samples, shown


def as_html(lead, rows, path):
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    path.write_text(f"<p>{lead}</p><table>{body}</table>", encoding="utf-8")


def as_docx(lead, rows, path):
    document = docx.Document()
    document.add_paragraph(lead)
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(path)


@cache
def font():
    registerFont(TTFont("Vera", Path(reportlab.__file__).parent / "fonts/Vera.ttf"))
    return "Vera"


def as_pdf(lead, rows, path):
    # The font lacks some Czech letters.
    plain = [["".join(fold(c) if 255 < ord(c) < 400 else c for c in text) for text in row] for row in rows]
    style = [("FONT", (0, 0), (-1, -1), font(), 8), ("ALIGN", (1, 0), (-1, -1), "RIGHT")]
    SimpleDocTemplate(str(path)).build([Paragraph(lead), Table(plain, style=style, hAlign="LEFT")])


def as_tabs(lead, rows, path):
    path.write_text("\n".join([lead, "", *map("\t".join, rows)]), encoding="utf-8")


def as_spaces(lead, rows, path):
    widths = [max(map(len, column)) + 3 for column in zip(*rows, strict=True)]
    lines = [
        row[0].ljust(widths[0]) + "".join(map(str.rjust, row[1:], widths[1:], strict=False)) for row in rows
    ]
    path.write_text("\n".join([lead, "", lines[0], "-" * sum(widths), *lines[1:]]), encoding="utf-8")


WRITERS = {
    "a.html": as_html,
    "a.docx": as_docx,
    "a.pdf": as_pdf,
    "tabs.txt": as_tabs,
    "spaces.txt": as_spaces,
}


def saved_again(document, path):
    lines = document.text.replace("**", "").splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")]
    WRITERS[path.name](
        " ".join(line for line in lines if not line.startswith("|")), rows[:1] + rows[2:], path
    )
    return Document.from_file(path, language=document.language)


@pytest.mark.parametrize("name", WRITERS)
def test_findings_do_not_depend_on_the_format(name, tmp_path):
    differing = [
        sample.name
        for sample in samples()[list(WRITERS).index(name) :: len(WRITERS)]
        for document in (sample.sound(), *[spoilt for _, _, spoilt in sample.spoilt()][:1])
        if len(shown(saved_again(document, tmp_path / name))) != len(shown(document))
    ]
    assert differing == []
