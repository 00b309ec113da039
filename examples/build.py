"""Typeset report.md as report.pdf. Usage: python examples/build.py"""

from pathlib import Path

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table

HERE = Path(__file__).parent
STYLES = getSampleStyleSheet()
TABLE_STYLE = [
    ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
    *(("FONTNAME", (0, row), (-1, row), "Helvetica-Bold") for row in (0, -1)),
    *(("LINEBELOW", (0, row), (-1, row), 0.5, "black") for row in (0, -2)),
]


def flowables(block: str) -> list[object]:
    if block.startswith("|"):
        rows = [line.strip("| ").split(" | ") for line in block.splitlines() if "---" not in line]
        return [Table(rows, colWidths=[220, 80, 80], style=TABLE_STYLE, hAlign="LEFT"), Spacer(1, 10)]
    level = len(block) - len(block.lstrip("#"))
    paragraph = Paragraph(block.lstrip("# "), STYLES[f"Heading{level}" if level else "BodyText"])
    return [PageBreak(), paragraph] if block == "## People" else [paragraph, Spacer(1, 4)]


def number_page(canvas, document) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.drawString(78, 40, f"Larkfield Cycles Ltd, Annual Report 2025, page {document.page}")


if __name__ == "__main__":
    blocks = (HERE / "report.md").read_text(encoding="utf-8").strip().split("\n\n")
    SimpleDocTemplate(str(HERE / "report.pdf"), title="Annual Report 2025", invariant=True).build(
        [part for block in blocks for part in flowables(block)],
        onFirstPage=number_page,
        onLaterPages=number_page,
    )
