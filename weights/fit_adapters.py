"""Fit the adapters with which `scan` reads pairs of sentences from one document.

Usage: BELIE_DATA=FOLDER python -m weights.fit_adapters [english] [multilingual]
"""

import csv
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import torch

from belie.documents.document import Document
from belie.language.knowledge import Language
from belie.review.prose.candidates import candidates_within, sentences
from belie.review.prose.readers import ENGLISH_READER, MULTILINGUAL_READER
from weights.adapters import Adapted, Example
from weights.claims import summaries
from weights.planted import holds, marked_documents, taught_openings

OWN = Path(__file__).parent / "data"
EPOCHS = 2
# Kinds of pair that need no arithmetic, which is done outside the model.
READABLE = ("scope", "negation", "lexical", "unrelated", "discourse")
SOUND_PAIRS_A_DOCUMENT, SOUND_PAIRS_A_STORY = 45, 6
NEWS_ARTICLES = 40
# Real documents are taken to be sound. The others under documents/ are kept for calibrating and measuring.
REAL = {
    "en/GENERALMILLS_2023_annualreport.pdf": 220,
    "en/3M_2022_10K.pdf": 220,
    "en/common-paper-csa-with-sla.docx": 100,
    "de/Daimler_2023.pdf": 400,
    "cs/STRATEGIE_pro_spravu_dat_ve_VS.pdf": 180,
}
LONGEST_WORDS = 65


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def written(language: Language) -> Iterator[Example]:
    for row in rows(OWN / "contrasts" / f"{language}.tsv"):
        yield row["statement"], row["contradicts"], True
        yield row["statement"], row["compatible"], False
    for row in rows(OWN / "pairs" / f"{language}.tsv"):
        if row["kind"] in READABLE:
            yield row["premise"], row["hypothesis"], row["label"] == "contradiction"
    for document, planted in marked_documents(OWN / "documents" / language):
        found = sentences(document)
        clashing = [
            {
                sentence
                for sentence in found
                if any(holds(sentence.statement.text, side) for side in item.sides)
            }
            for item in planted
        ]
        for first, second in (
            sorted(pair, key=lambda side: side.statement.index) for pair in clashing if len(pair) == 2
        ):
            yield first.context.text, second.context.text, True
        for candidate in candidates_within(found, SOUND_PAIRS_A_DOCUMENT):
            if {candidate.first, candidate.second} not in clashing:
                yield *candidate.texts, False


def real(language: Language, folder: Path) -> Iterator[Example]:
    for name, count in REAL.items():
        if name.startswith(language):
            found = [
                sentence
                for sentence in sentences(Document.from_file(folder / name))[:2500]
                if len(sentence.context.text.split()) <= LONGEST_WORDS // 2
            ]
            for candidate in random.Random(0).sample(candidates_within(found, 2 * count), count):
                yield *candidate.texts, False


def narrative(data: Path) -> Iterator[Example]:
    """Stories and news, where one subject does many things and few of them clash."""
    for path in sorted((OWN / "narratives").glob("*.tsv")):
        for row in rows(path):
            yield row["statement"], row["contradicts"], True
            yield row["statement"], row["compatible"], False
    news = (trial.source for trial in summaries(data))
    for document in (*list(news)[:NEWS_ARTICLES], *taught_openings(data)):
        found = [
            one for one in sentences(document) if len(one.context.text.split()) <= LONGEST_WORDS // 2 + 8
        ]
        nearest = candidates_within(found, 4 * SOUND_PAIRS_A_STORY)
        for candidate in random.Random(0).sample(nearest, min(len(nearest), SOUND_PAIRS_A_STORY)):
            yield *candidate.texts, False


def main(names: list[str]) -> None:
    folder = Path(os.environ["BELIE_DATA"]) / "documents"
    plans = {
        "english": (ENGLISH_READER, [Language.ENGLISH]),
        "multilingual": (MULTILINGUAL_READER, list(Language)),
    }
    for name in names or plans:
        reader, languages = plans[name]
        examples = [
            example for language in languages for example in (*written(language), *real(language, folder))
        ]
        if reader is ENGLISH_READER:
            examples += narrative(folder.parent)
        print(f"{name}: {len(examples)} pairs, {sum(example[2] for example in examples)} contradictions")
        torch.manual_seed(0)
        adapted = Adapted(reader.checkpoint)
        adapted.train(examples, EPOCHS)
        adapted.save(reader.adapter)


if __name__ == "__main__":
    main(sys.argv[1:])
