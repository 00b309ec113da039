import csv
import gzip
import io
import json
import tracemalloc
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from belie.core.errors import InputError
from belie.core.verdicts import Label
from belie.corpus.pairs import Pair
from belie.corpus.reading import read_corpus

HEADER = ["id", "premise", "hypothesis", "label", "source"]
ROWS = [
    [7, "Der Bäcker öffnet früh, außer am Sonntag.", 'Er verkauft "Brötchen".', "neutral", "web"],
    [9, "Žlutý vůz přijel včas.", "Vůz měl zpoždění; řidič spěchal.", "contradiction", "rádio"],
]
PAIRS = [Pair(str(n), a, b, Label(label), extra={"source": source}) for n, a, b, label, source in ROWS]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def parquet(objects, metadata=None):
    data = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(objects, metadata=metadata), data)
    return data.getvalue()


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


SAVED = {
    "csv": delimited(),
    "semicolons": delimited(delimiter=";"),
    "tsv from a spreadsheet": delimited(delimiter="\t"),
    "tsv with every cell quoted": delimited(delimiter="\t", quoting=csv.QUOTE_ALL),
    "tsv with no escaping": delimited(delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None),
    "title and empty rows": delimited([["Pairs, second draft"], [], HEADER, ROWS[0], [""] * 5, ROWS[1], []]),
    "two files joined": delimited([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "utf-16": delimited(delimiter="\t").encode("utf-16"),
    "gzip": gzip.compress(delimited().encode()),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "json array": json.dumps(OBJECTS, indent=2),
    "parquet": parquet(OBJECTS),
    "excel": workbook(notes=[["See the next sheet"]], pairs=[["Draft"], [], HEADER, *ROWS]),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_pairs(read, form):
    assert read(SAVED[form]) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_accents_that_come_late_are_decoded(read, encoding):
    plain, czech = ["The gate is shut.", "It is open."], ["Příliš těžký vůz ještě nedojel.", "Řidič čeká."]
    pairs = read(delimited([["premise", "hypothesis"], *[plain] * 8000, *[czech] * 8000]).encode(encoding))
    assert list(pairs[-1].texts) == czech


@pytest.mark.parametrize(
    "texts",
    [
        ['"Wait, she said.', 'He bought a 27" screen.', "Nothing was quoted."],
        ['"Wait, she said.', 'The screen measures 27"'],
        ['"A whole quotation."', "Nothing was quoted."],
        ['"Stop," he said. "Now."'],
    ],
)
def test_quotes_in_tsv_stay_text(read, texts):
    pairs = read("premise\thypothesis\n" + "".join(f"{text}\tSomeone spoke.\n" for text in texts))
    assert [pair.premise for pair in pairs] == texts


sentences = st.text("ab ž,;|\t\n\"'🚲", max_size=12).map(lambda middle: f"A{middle}.")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=4), st.sampled_from(",;|\t"))
def test_what_a_csv_writer_saves_comes_back_exactly(read, texts, separator):
    # Two lines with one tab each are two rows of a published TSV file, whatever quotes they hold.
    assume(separator != "\t" or not any("\n" in "".join(pair) and "\t" in "".join(pair) for pair in texts))
    saved = delimited([("premise", "hypothesis"), *texts], delimiter=separator)
    assert [pair.texts for pair in read(saved)] == texts


def test_a_long_text_is_not_cut(read):
    assert len(read(f"premise,hypothesis\n{'word ' * 100_000},Short.")[0].premise) == 500_000


def test_parquet_metadata_states_the_label_order(read):
    features = {"label": {"names": ["contradiction", "entailment", "neutral"], "_type": "ClassLabel"}}
    rows = [{"premise": "a", "hypothesis": "b", "label": number} for number in (0, 1, -1)]
    saved = parquet(rows, {"huggingface": json.dumps({"info": {"features": features}})})
    assert [pair.label for pair in read(saved)] == ["contradiction", "entailment", None]
    with pytest.raises(InputError, match=r"row 1: .*--labels"):
        read(parquet(rows))


def test_a_merged_premise_belongs_to_each_of_its_rows(read):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write("B2", "Premise")
        sheet.merge_range("B3:B4", "It rains.")
        sheet.write_column("C2", ["Hypothesis", "It is wet.", "It is dry."])
    pairs = read(data.getvalue())
    assert [pair.texts for pair in pairs] == [("It rains.", "It is wet."), ("It rains.", "It is dry.")]


def test_open_document_sheets(read):
    rows = "".join(
        "<table:table-row>"
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
            for cell in row
        )
        + "</table:table-row>"
        for row in (HEADER, *ROWS)
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="pairs">{rows}</table:table>')
    assert read(data.getvalue(), "pairs.ods") == PAIRS


def test_sheets_that_are_left_unread_are_named(read, caplog):
    saved = workbook(train=[HEADER, ROWS[0]], test=[HEADER, ROWS[1]])
    assert read(saved) == PAIRS[:1]
    assert "--sheet chooses another: 'test'" in caplog.text
    assert read(saved, sheet="test") == PAIRS[1:]
    with pytest.raises(InputError, match="Choose from 'train', 'test'"):
        read(saved, sheet="dev")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("premise,hypothesis\n", "no pairs"),
        ('premise,hypothesis\na,b\n"Wait, she said.,c\nd,e\n', "line 3: a quote"),
        ('premise,hypothesis\n"a\nb",c\nYes, sir,d\n', "line 4: 3 cells under 2 columns"),
        ('{"premise": "a", "hypothesis": "b"}\n{"premise": "a",\n', "line 2: not valid JSON"),
        ('{"premise": "a", "hypothesis": "b"}\n[1]\n', "line 2: this is not a JSON object"),
        ('{"premise": "a", "hypothesis": "b"}\n{"premise": "a"}\n', "line 2: no hypothesis column"),
        ('{"premise": {"de": "a"}, "hypothesis": "b"}', "line 1: .* not one text"),
        ('{"premise": "a \\ud83d", "hypothesis": "b"}', "half of a character"),
        (SAVED["gzip"][:-20], "cannot be read"),
        (SAVED["parquet"][:-20], "damaged"),
        (SAVED["excel"][:200], "cannot be opened as a workbook"),
        (bytes(range(256)) * 4, "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_bad_file_names_its_fault(read, content, message):
    with pytest.raises(InputError, match=rf"pairs\.txt.*{message}"):
        read(content)


def test_a_missing_file_or_a_folder_is_an_input_error(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="cannot be read"):
            next(read_corpus(path))


def test_memory_does_not_grow_with_the_file(tmp_path):
    path = tmp_path / "large.csv"
    path.write_text("premise,hypothesis\n" + f"{'word ' * 400},It rains.\n" * 10_000)
    pairs = read_corpus(path)
    next(pairs)
    tracemalloc.start()
    count = sum(1 for _ in pairs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 9_999
    assert peak < path.stat().st_size / 20


def test_a_table_copied_from_a_chat_gains_no_row_from_its_fence(read):
    pairs = read("```csv\nid,premise,hypothesis\n1,It rains.,It is wet.\n```\n")
    assert [pair.texts for pair in pairs] == [("It rains.", "It is wet.")]
