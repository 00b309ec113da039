import re
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest

from belie.core.errors import InputError
from belie.documents import docx as docx_reader
from belie.documents.document import Document
from belie.documents.limits import Limit
from belie.documents.reading import read_documents

PDF = Path("examples/report.pdf").read_bytes()


def word_file(change=lambda xml: xml):
    docx.Document().save(plain := BytesIO())
    with ZipFile(plain) as source, ZipFile(changed := BytesIO(), "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(
                name, change(source.read(name)) if name == "word/document.xml" else source.read(name)
            )
    return changed.getvalue()


DOCX = word_file()
NESTED = b"<w:body>" + b"<w:sdt>" * 999 + b"</w:sdt>" * 999
LONG = b"<w:body><w:tbl>" + b"<w:tr><w:tc><w:p/></w:tc></w:tr>" * 20_001 + b"</w:tbl>"
BAD = {
    "empty.pdf": (b"", "is empty"),
    "blank.txt": (" \n\n", "holds no text"),
    "cut.pdf": (PDF[: len(PDF) // 2], "cut short"),
    "cut.docx": (DOCX[:5000], "cut short"),
    "word.pdf": (DOCX, "is a DOCX"),
    "pdf.docx": (PDF, "is a PDF"),
    "pdf.txt": (PDF, "is a PDF"),
    "rich.txt": ("{\\rtf1 Hello}", "is an RTF"),
    "binary.md": (bytes(range(256)) * 9, "is not text"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(99), "is encrypted"),
    "bodiless.docx": (word_file(lambda xml: xml.replace(b"w:body", b"w:other")), "no Word document"),
    "slides.pptx": (DOCX, "not of a type"),
    "line.txt": ("word " * 200_001, "line 1 is past the limit of 1,000,000 characters"),
    "line.html": ("<p>" + "word " * 200_001, "a paragraph is past the limit of 1,000,000 characters"),
    "rows.docx": (word_file(lambda xml: xml.replace(b"<w:body>", LONG)), "20,000 rows"),
    "rows.md": ("|a|b|\n|-|-|\n" + "|x|1|\n" * 20_001, "20,000 rows"),
    "rows.txt": ("x\t1\n" * 20_001, "20,000 rows"),
    "rows.html": ("<table>" + "<tr><td>x<td>1" * 20_001, "20,000 rows"),
    "wide.html": ("<table>" + ("<tr>" + "<td rowspan=999>1" * 20) * 99, "500 columns"),
    "deep.md": (">" * 999 + " a", "levels of nesting"),
    "brackets.md": ("[a" * 9999, "levels of nesting"),
    "deep.html": ("<dl><dd>" * 50_000, "levels of nesting"),
    "inline.html": ("<b><i>" * 999 + "a", "levels of nesting"),
    "deep.docx": (word_file(lambda xml: xml.replace(b"<w:body>", NESTED)), "levels of nesting"),
}


@pytest.mark.parametrize("name", BAD)
def test_one_message_gives_file_cause_and_remedy(read, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=rf"{re.escape(name)}: .*{cause}.*\. [A-Z].+\.$"):
        read(name, content)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"gone\.pdf: cannot be opened \(No such file"):
        read_documents(tmp_path / "gone.pdf")


def test_an_encrypted_pdf(new_pdf):
    pdf = new_pdf(encrypt="secret")
    pdf.text(60, 200, "The vault is shut.")
    with pytest.raises(InputError, match="is encrypted"):
        pdf.read()


def test_a_pdf_with_no_text_is_an_error_and_no_clean_result(pdf):
    pdf.canvas.rect(50, 50, 300, 300, fill=True)
    with pytest.raises(InputError, match=r"no text layer\. Run OCR"):
        pdf.read()


def test_an_archive_is_measured_before_it_is_unpacked(read, monkeypatch):
    monkeypatch.setattr(docx_reader, "UNPACKED_SIZE", Limit(2, "MB unpacked"))
    with pytest.raises(InputError, match="2 MB unpacked"):
        read("bomb.docx", word_file(lambda xml: xml + b" " * 3_000_000))


def test_unreadable_files_in_a_folder_are_listed(tmp_path):
    (tmp_path / "good.md").write_text("The hall is open.")
    (tmp_path / "cut.pdf").write_bytes(PDF[:900])
    (tmp_path / ".hidden.md").write_text("The hall is shut.")
    documents, skipped = read_documents([tmp_path, tmp_path / "good.md"])
    assert [Path(document.file).name for document in documents] == ["good.md"]
    assert [(Path(entry.file).name, "cut short" in entry.reason) for entry in skipped] == [("cut.pdf", True)]


def test_a_folder_with_nothing_readable_is_an_error(tmp_path):
    (tmp_path / "empty.md").touch()
    with pytest.raises(InputError, match=r"nothing could be read.*empty\.md is empty"):
        read_documents(tmp_path)


def test_an_unknown_language():
    with pytest.raises(InputError, match="Use en, de, cs"):
        Document.from_text("Bonjour.", language="fr")
