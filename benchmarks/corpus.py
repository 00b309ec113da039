"""Time the corpus reader on a generated corpus of SNLI's size, in each format.

python -m benchmarks.corpus
"""

import csv
import gzip
import json
import tempfile
import time
from pathlib import Path

import pyarrow
import pyarrow.parquet
import xlsxwriter

from belie.core.verdicts import LABELS
from belie.corpus.reading import read_corpus

PAIRS = 550_000
HEADER = ("id", "premise", "hypothesis", "label", "source")


def rows():
    for number in range(PAIRS):
        premise = f"On day {number // 3}, two walkers in yellow coats wait outside a café by the river."
        yield (
            f"p{number}",
            premise,
            f"Some {number} people are outdoors.",
            str(LABELS[number % 3]),
            "generated",
        )


def write_delimited(path):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows([HEADER, *rows()])


def write_json_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in rows())


def write_parquet(path):
    pyarrow.parquet.write_table(pyarrow.table(list(zip(*rows(), strict=True)), names=HEADER), path)


def write_excel(path):
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, *rows()]):
            sheet.write_row(number, 0, row)


WRITERS = {
    "csv": write_delimited,
    "tsv": write_delimited,
    "jsonl": write_json_lines,
    "jsonl.gz": write_json_lines,
    "parquet": write_parquet,
    "xlsx": write_excel,
}


def main():
    print("| format | CPU seconds | pairs a second |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, write in WRITERS.items():
            path = Path(folder, f"pairs.{suffix}")
            write(path)
            start = time.process_time()
            count = sum(1 for _ in read_corpus(path))
            seconds = time.process_time() - start
            assert count == PAIRS
            print(f"| {suffix} | {seconds:.1f} | {round(count / seconds, -3):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
