"""Time translation beside transformers' `generate`, and count the damaged translations that are flagged.

Usage: BELIE_DATA=FOLDER python -m benchmarks.translation [--only speed|flags|senses] [--half tuning]
"""

import argparse
import csv
import os
import random
import re
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from belie.core.cores import allowed_cores
from belie.corpus.reading import read_corpus
from belie.language.knowledge import Language
from belie.models.checkpoints import fetch
from belie.workbench.translating.checking import Translated, check_translations
from belie.workbench.translating.flags import Fault
from belie.workbench.translating.senses import sense_flags
from belie.workbench.translating.sentences import translate_sentences

DATA = Path(os.environ.get("BELIE_DATA", "."))
MODEL = "google-t5/t5-small"
GERMAN = Language.GERMAN
BATCH = 32
NUMBERS = ["zwei", "drei", "vier", "fünf", "sechs", "sieben", "zehn"]


def parallel(half: str) -> list[Translated]:
    """XNLI's test pairs with their professional translations. The three pairs of a premise stay together."""
    order = ["entailment", "neutral", "contradiction"]
    english, german = (
        read_corpus(DATA / f"corpora/xnli/{code}-test.jsonl", labels=order) for code in ("en", "de")
    )
    items = [
        (source.texts, target.texts, source.label) for source, target in zip(english, german, strict=True)
    ]
    kept = [item for index, item in enumerate(items) if index // 3 % 2 == (half != "tuning")]
    return random.Random(0).sample(kept, len(kept))


def stock(dtype: str, beams: int) -> Callable[[list[str]], list[str]]:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(allowed_cores())
    tokenizer = AutoTokenizer.from_pretrained(fetch(MODEL))
    model = AutoModelForSeq2SeqLM.from_pretrained(fetch(MODEL), dtype=getattr(torch, dtype))

    def translate(sentences: list[str]) -> list[str]:
        written = []
        for start in range(0, len(sentences), BATCH):
            prompts = [f"translate English to German: {text}" for text in sentences[start : start + BATCH]]
            inputs = tokenizer(prompts, padding=True, return_tensors="pt")
            ids = model.generate(**inputs, num_beams=beams, max_new_tokens=2 * inputs.input_ids.shape[1] + 10)
            written += tokenizer.batch_decode(ids, skip_special_tokens=True)
        return written

    return translate


def speed(items: list[Translated], options: argparse.Namespace) -> None:
    """Both sides get their sentences sorted by length, and load before the clock starts."""
    from sacrebleu import corpus_chrf

    references = {en: de for originals, texts, _ in items for en, de in zip(originals, texts, strict=True)}
    sentences = sorted(islice(references, options.sentences), key=len)
    systems = {
        "belie": lambda texts: translate_sentences(
            texts, model=MODEL, language=GERMAN, prompt=None, beams=options.beams
        ),
        **{f"generate, {dtype}": stock(dtype, options.beams) for dtype in options.dtypes},
    }
    print(f"{MODEL}, {len(sentences)} sentences, {options.beams} beams, {allowed_cores()} cores")
    for name, translate in systems.items():
        translate(sentences[:1])
        wall, cpu = time.perf_counter(), time.process_time()
        written = translate(sentences)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        score = corpus_chrf(written, [[references[text] for text in sentences]]).score
        print(
            f"  {name:20} {len(written) / wall:6.1f} a second, {len(written) / cpu:6.1f} a CPU second, "
            f"chrF {score:.1f}"
        )


def damages(items: list[Translated], chance: random.Random) -> Iterator[tuple[str, Translated]]:
    """Each way in which each pair can be damaged."""
    for index, (originals, (premise, hypothesis), label) in enumerate(items):
        words = hypothesis.split()
        cut = chance.randrange(len(words))
        changed = {
            "number changed": re.sub(rf"\d+|\b(?:{'|'.join(NUMBERS)})\b", _other_number, hypothesis, count=1),
            "negation lost": re.sub(r" nicht\b|\bk(?=ein(?:e[mnrs]?)?\b)", "", hypothesis, count=1),
            "negation added": re.sub(r"\b(ist|sind|war|waren) ", r"\1 nicht ", hypothesis, count=1),
            "loop": " ".join(words[:cut] + words[cut : cut + chance.randint(1, 3)] * chance.randint(3, 6)),
            "left in English": originals[1],
        }
        for name, text in changed.items():
            if text != hypothesis:
                yield name, (originals, (premise, text), label)
        longer = f"{originals[0]} {items[index - 1][0][1]}", originals[1]
        yield "another sentence", (originals, (premise, items[index - 1][1][1]), label)
        yield "sentence dropped", (longer, (premise, hypothesis), label)
        siblings = (other for other in items if other[0][0] == originals[0] and other[2] != label)
        if sibling := next(siblings, None):
            yield "hypothesis with another label", (originals, sibling[1], label)


def _other_number(found: re.Match[str]) -> str:
    return str(int(found[0]) + 3) if found[0].isdigit() else NUMBERS[NUMBERS.index(found[0]) - 1]


def flags(items: list[Translated], options: argparse.Namespace) -> None:
    sets: dict[str, list[Translated]] = {"undamaged": items[: 4 * options.pairs]}
    for name, item in damages(items, random.Random(0)):
        if len(sets.setdefault(name, [])) < options.pairs:
            sets[name].append(item)
    print(f"Flagged pairs of XNLI test in German, the {options.half} half")
    for name, group in sets.items():
        found = [
            {flag.fault for flag in own}
            for own in check_translations(group, language=GERMAN, quick=options.quick)
        ]
        kinds = ", ".join(
            f"{fault} {count}" for fault in Fault if (count := sum(fault in own for own in found))
        )
        print(f"  {name:30} {sum(map(bool, found)):4} of {len(group):4}  ({kinds})")


def senses(_: list[Translated], options: argparse.Namespace) -> None:
    """The set is model-written, and every other row of it was used to choose the thresholds."""
    with (Path(__file__).parent / "data/two_senses.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[options.half != "tuning" :: 2]
    print(f"Flagged for a word in two senses, the {options.half} half")
    for language in (GERMAN, Language.CZECH):
        for column in ("wrong", "hypothesis"):
            pairs = [
                (
                    (row["premise"], row["hypothesis"]),
                    (row[f"{language} premise"], row[f"{language} {column}"]),
                )
                for row in rows
            ]
            name = "damaged" if column == "wrong" else "undamaged"
            print(f"  {language} {name:10} {sum(map(bool, sense_flags(pairs, language))):3} of {len(rows)}")


def main() -> None:
    parts = {"speed": speed, "flags": flags, "senses": senses}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--half", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--sentences", type=int, default=128, help="to time")
    parser.add_argument("--beams", type=int, default=2)
    parser.add_argument("--dtypes", nargs="*", default=["float32", "bfloat16"], help="of the stock model")
    parser.add_argument("--pairs", type=int, default=40, help="for each damage; four times as many undamaged")
    parser.add_argument("--quick", action="store_true", help="only the checks that need no model")
    options = parser.parse_args()
    items = parallel(options.half)
    for name, part in parts.items():
        if options.only in (None, name):
            part(items, options)


if __name__ == "__main__":
    main()
