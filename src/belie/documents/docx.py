"""Word documents as they would print: insertions in, deletions and hidden text out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from math import inf
from typing import Any
from zipfile import BadZipFile, ZipFile
from zlib import error as BadStream

import docx
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from belie.documents.blocks import BlockKind, Contents
from belie.documents.limits import MEGABYTE, NESTING, TABLE_ROWS, TEXT_SIZE, UNPACKED_SIZE, Unreadable
from belie.documents.styled import Grid, GridCell, Look, Paragraph, styled_blocks

Element = Any  # lxml ships no types
UNSEEN = frozenset({"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tcPr", "trPr", "tblPr", "sectPr"})
CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
HEADING_STYLE = re.compile(r"heading (\d)|title")
CONTENTS_STYLE = re.compile(r"toc \d|table of figures")
BODY_LEVEL = 9  # the outline level of running text
TWIPS_AN_INDENT = 200


def read_docx(data: bytes) -> Contents:
    try:
        with ZipFile(BytesIO(data)) as archive:
            sizes = {entry.filename: entry.file_size / MEGABYTE for entry in archive.infolist()}
        UNPACKED_SIZE.check(sum(sizes.values()))
        TEXT_SIZE.check(sum(size for name, size in sizes.items() if name.endswith(".xml")))
        document = docx.Document(BytesIO(data))
        related = (
            link for link in document.part.rels.values() if link.reltype.endswith(("/footnotes", "/endnotes"))
        )
        notes = [parse_xml(link.target_part.blob) for link in related]
        reader, body = _Reader(document.styles.element, notes), list(document.element.body)
    except (BadZipFile, BadStream, EOFError, SyntaxError, RuntimeError) as error:
        if "Excessive depth" in str(error):  # lxml stops a little past our own limit
            NESTING.check(inf)
        raise Unreadable("is damaged or cut short. Save or download it again.") from error
    except (KeyError, ValueError, TypeError, AttributeError) as error:
        raise Unreadable(
            "is an archive, but no Word document. Give it the right ending, or save it again."
        ) from error
    return Contents(styled_blocks(list(reader.parts(body, 0))))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _value(element: Element, *path: str, attribute: str = "val") -> str | None:
    """An attribute of a descendant: "" if the descendant lacks it, and None if there is none such."""
    found = element.find("/".join(qn(f"w:{step}") for step in path))
    return None if found is None else str(found.get(qn(f"w:{attribute}"), ""))


def _number(value: str | None, default: int = 0) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 9 else default


def _children(element: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants with these names, through content controls, links and tracked insertions."""
    for child in element:
        if _name(child) in names:
            yield child
        elif _name(child) not in UNSEEN:
            yield from _children(child, *names)


class _Reader:
    def __init__(self, styles: Element, notes: list[Element]) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in _children(styles, "style")}
        self._notes = {(_name(note), note.get(qn("w:id"))): note for part in notes for note in part}
        self._cited = 0

    def parts(self, container: Element, depth: int) -> Iterator[Paragraph | Grid]:
        NESTING.check(depth)
        for element in _children(container, "p", "tbl"):
            if _name(element) == "p":
                yield from self._paragraph(element, depth)
            else:
                yield from self._table(element, depth)

    def _lineage(self, style_id: str | None) -> list[Element]:
        """A style and those that it is based on."""
        lineage: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in lineage:
            lineage.append(style)
            style_id = _value(style, "basedOn")
        return lineage

    def _paragraph(self, element: Element, depth: int) -> Iterator[Paragraph | Grid]:
        styles = self._lineage(_value(element, "pPr", "pStyle"))
        name = (_value(styles[0], "name") or "").lower() if styles else ""
        if CONTENTS_STYLE.fullmatch(name):
            return  # it only repeats the headings
        paragraph = _declared(name, [element, *styles])
        extras: list[Paragraph | Grid] = []
        for run in _children(element, "r"):
            holders = [run, *self._lineage(_value(run, "rPr", "rStyle")), *styles]
            if any(_is_on(holders, name) for name in ("vanish", "strike", "dstrike")):
                continue
            size = _number(_inherited(holders, "rPr", "sz")) / 2
            look = Look(
                _is_on(holders, "b"),
                _is_on(holders, "i"),
                size,
                _inherited(holders, "rPr", "vertAlign") == "superscript",
            )
            for child in _children(
                run, "t", "txbxContent", "footnoteReference", "endnoteReference", *CHARACTERS
            ):
                if _name(child) == "txbxContent":
                    extras += self.parts(child, depth + 1)
                elif _name(child).endswith("Reference"):
                    self._cited += 1
                    paragraph.add(mark := str(self._cited), Look(raised=True))
                    extras += self._note(child, mark, depth)
                else:
                    paragraph.add(CHARACTERS.get(_name(child)) or child.text or "", look)
        yield paragraph
        yield from extras

    def _note(self, reference: Element, mark: str, depth: int) -> Iterator[Paragraph | Grid]:
        note = self._notes.pop((_name(reference).removesuffix("Reference"), reference.get(qn("w:id"))), ())
        for part in self.parts(note, depth + 1):
            yield replace(part, kind=BlockKind.FOOTNOTE, marker=mark) if isinstance(part, Paragraph) else part

    def _table(self, element: Element, depth: int) -> Iterator[Paragraph | Grid]:
        grid = Grid()
        notes: list[Paragraph | Grid] = []
        rows = list(_children(element, "tr"))
        TABLE_ROWS.check(len(rows), "a table")
        for row in rows:
            if _value(row, "trPr", "del") is not None:
                continue
            if _value(row, "trPr", "tblHeader") not in (None, "0", "false") and grid.header_rows == len(
                grid.rows
            ):
                grid.header_rows += 1
            cells, column = [], _number(_value(row, "trPr", "gridBefore"))
            for cell in _children(row, "tc"):
                content = list(self.parts(cell, depth + 3))
                notes += filter(_is_note, content)
                span = _number(_value(cell, "tcPr", "gridSpan"), 1)
                cells.append(GridCell([part for part in content if not _is_note(part)], column, span))
                column += span
            grid.rows.append(cells)
        yield grid
        yield from notes


def _is_note(part: Paragraph | Grid) -> bool:
    return isinstance(part, Paragraph) and part.kind is BlockKind.FOOTNOTE


def _inherited(holders: list[Element], *path: str, attribute: str = "val") -> str | None:
    values = (_value(holder, *path, attribute=attribute) for holder in holders)
    return next((value for value in values if value is not None), None)


def _is_on(holders: list[Element], name: str) -> bool:
    return _inherited(holders, "rPr", name) not in (None, "0", "false", "off")


def _declared(style_name: str, holders: list[Element]) -> Paragraph:
    """An empty paragraph of the kind that its style and properties declare."""
    indent = _number(_inherited(holders, "pPr", "ind", attribute="left")) / TWIPS_AN_INDENT
    named = HEADING_STYLE.fullmatch(style_name)
    level = int(named[1] or 0) if named else _number(_inherited(holders, "pPr", "outlineLvl"), BODY_LEVEL) + 1
    if level <= BODY_LEVEL:
        return Paragraph(kind=BlockKind.HEADING, level=level)
    if _number(_inherited(holders, "pPr", "numPr", "numId")):
        depth = _number(_inherited(holders, "pPr", "numPr", "ilvl")) + 1
        return Paragraph(kind=BlockKind.LIST_ITEM, level=depth, marker="•", indent=indent)
    return Paragraph(indent=indent)
