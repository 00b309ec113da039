"""The two sides of a clash as short texts for a model, each with what clashes in square brackets."""

from belie.core.records import Span
from belie.language.knowledge import knowledge
from belie.review.context import Context
from belie.review.figures.evidence import Clash
from belie.review.figures.series import Series
from belie.review.figures.ties import Tie, movement

_BEFORE, _AFTER = 110, 75  # characters of a long sentence
_SUBJECT = 60
_CAPTION = 50
_LABEL = 110


def excerpts(clash: Clash) -> tuple[str, str]:
    pair, tie = clash.pair, clash.tie
    own = _side(pair.series, pair.contexts[0], Tie(None, (tie.figure,) if tie.figure else (), tie.agrees))
    return own, _side(pair.other, pair.contexts[1], tie)


def around(text: str, start: int, end: int, subject: int = 0) -> str:
    """The words near a span, with the span marked. ``subject`` is where the words begin that name it."""
    spare = max(0, _AFTER - len(text) + end), max(0, _BEFORE - start)
    first, last = max(0, start - _BEFORE - spare[0]), end + _AFTER + spare[1] // 2
    before, after = text[first:start], text[end:last]
    if first:
        named = text[subject : min(first, subject + _SUBJECT)].rpartition(" ")[0] if subject < first else ""
        before = f"{named} … {before.partition(' ')[2]}".lstrip()
    return f"{before}[{text[start:end]}]{after if last >= len(text) else after.rpartition(' ')[0]}"


def _side(series: Series, context: Context, tie: Tie) -> str:
    """``tie.against`` holds this side's figures."""
    if series.in_table:
        return _row(series, tie)
    stated = series.trend if tie.figure is None and len(tie.against) != 1 else None
    marked = series.moment or stated or tie.against[-1].amount
    start = _moved(marked.span, series.statement.text, context.text)
    text = context.text if start >= 0 else series.statement.text
    start = start if start >= 0 else marked.span.start
    excerpt = around(text, start, start + len(marked.span.text), max(0, text.find(series.name[:20])))
    return _scoped(excerpt, series)


def _moved(span: Span, written: str, resolved: str) -> int:
    """Where a span begins once pronouns and years are filled in, or -1."""
    start = -1
    for _ in range(written.count(span.text, 0, span.end)):
        start = resolved.find(span.text, start + 1)
    return start


def _row(series: Series, tie: Tie) -> str:
    statement = series.statement
    assert statement.row and statement.block.table
    title = statement.block.table.caption or "".join(statement.block.headings[-1:])
    title = title if len(title) <= _CAPTION else title[-_CAPTION:].partition(" ")[2]
    label = " ".join(filter(None, (statement.row.group[:_CAPTION], series.name)))[-_LABEL:]
    if series.moment:
        said = f"[{series.moment.span.text}]"
    elif tie.is_derived:
        verb = knowledge(statement.language, "figures")["rose" if movement(*tie.against) >= 0 else "fell"]
        said = f"[{verb} {tie.working}]" if tie.figure else f"[{verb}]"
    else:
        said = f"[{tie.against[0].shown}]"
    return _scoped(f"{title.rstrip(':.')} | {label} | {said}", series)


def _scoped(text: str, series: Series) -> str:
    unnamed = sorted(part for part in series.scope if part not in text)
    return f"{unnamed[0]}: {text}" if len(series.scope) == len(unnamed) == 1 else text
