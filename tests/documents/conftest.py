from io import BytesIO

import pytest
from reportlab.pdfgen.canvas import Canvas

from belie.documents.document import Document

HEIGHT = 842


class Sheets:
    """Writes a PDF line by line. Places are in points from the top left corner."""

    def __init__(self, path, **options):
        self.path, self.buffer = path, BytesIO()
        self.canvas = Canvas(self.buffer, **options)

    def text(self, x, y, text, *, size=10, bold=False, right=False):
        self.canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
        (self.canvas.drawRightString if right else self.canvas.drawString)(x, HEIGHT - y, text)

    def lines(self, x, y, *lines):
        for index, line in enumerate(lines):
            self.text(x, y + 13 * index, line)

    def row(self, y, label, *cells, bold=False, size=10):
        self.text(60, y, label, bold=bold, size=size)
        for index, cell in enumerate(cells):
            self.text(330 + 70 * index, y, cell, bold=bold, size=size, right=True)

    def turn(self):
        self.canvas.showPage()

    def save(self):
        self.canvas.save()
        self.path.write_bytes(self.buffer.getvalue())
        return self.path

    def read(self):
        return Document.from_file(self.save())


@pytest.fixture
def new_pdf(tmp_path):
    return lambda **options: Sheets(tmp_path / "report.pdf", **options)


@pytest.fixture
def pdf(new_pdf):
    return new_pdf()


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Document.from_file(path)

    return write_and_read
