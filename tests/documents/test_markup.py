from io import BytesIO

import docx
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml


def outline(document):
    return [(statement.passage().section, statement.text) for statement in document.statements]


def test_html_as_a_browser_shows_it(read):
    document = read(
        "a.html",
        "<title>Tab</title><script>var a = 'No.'</script>\n<h1>Report</h1>\n<nav>Home</nav>"
        "<p>Rent r<b>o</b>se<sup>2</sup> to &euro;40.<span style='display:none'> It fell.</span></p>\n"
        "<ul><li>The hall has 80 m<sup>2</sup>.<li><del>Old.</del> New.</ul>",
    )
    assert outline(document) == [
        ("Report", "Rent rose to €40."),
        ("Report", "The hall has 80 m²."),
        ("Report", "New."),
    ]
    assert [statement.line for statement in document.statements] == [3, 4, 4]


def test_a_filing_table_with_spans_and_split_cells(read):
    [block] = read(
        "a.html",
        "<table><tr><td></td><td colspan=6>Year ended June 30,</td></tr>"
        "<tr><td></td><td colspan=3>2025</td><td colspan=3>2024</td></tr>"
        "<tr><td>Sales (1)</td><td>$</td><td>1,200</td><td></td><td>$</td><td>900</td><td></td></tr>"
        "<tr><td>Costs</td><td></td><td>(700</td><td>)</td><td></td><td>—</td><td></td></tr></table>",
    ).blocks
    assert block.table.headers == ("Year ended June 30, 2025", "Year ended June 30, 2024")
    assert [(row.label, row.cells) for row in block.table.rows] == [
        ("Sales", ("$1,200", "$900")),
        ("Costs", ("(700)", "—")),
    ]


def test_docx_as_it_would_print(read):
    source = docx.Document()
    source.add_heading("Fees", 1)
    paragraph = source.add_paragraph("The fee is ")
    for xml in (
        "<w:del {}><w:r><w:delText>40</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>50</w:t></w:r></w:ins>",
        "<w:sdt {}><w:sdtContent><w:r><w:t xml:space='preserve'> euros.</w:t></w:r></w:sdtContent></w:sdt>",
    ):
        paragraph._p.append(parse_xml(xml.format(nsdecls("w"))))
    paragraph.add_run(" It is waived.").font.hidden = True
    table = source.add_table(0, 2)
    for row in (("Plan", "Fee"), ("Small", "20"), ("Large", "50")):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    source.save(saved := BytesIO())
    document = read("a.docx", saved.getvalue())
    assert outline(document) == [
        ("Fees", "The fee is 50 euros."),
        ("Fees", "Small | 20"),
        ("Fees", "Large | 50"),
    ]
    assert document.statements[1].passage().headers == ("Plan", "Fee")
