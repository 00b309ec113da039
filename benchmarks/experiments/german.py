"""The four models of the German study on SNLI and its machine translation: contradiction or not."""

from pathlib import Path

import belie
from belie.workbench.translate import translate
from benchmarks.experiments.shared import (
    SMALL,
    draw_bars,
    print_differences,
    print_table,
    trained,
    work_folder,
)
from benchmarks.judge_sets import DATA, sampled

MODELS = {"tfidf": {}, "mean": SMALL, "rnn": SMALL, "attention": SMALL}
TRAINING_PAIRS, JUDGED_PAIRS = 30_000, 1_000
TRANSLATOR = {"model": "google-t5/t5-small", "beams": 1, "quick": True}
LANGUAGES = {"en": "English", "de": "German"}


def pairs(work: Path, split: str, language: str) -> list[belie.Pair]:
    name, count = (
        ("train-sample.jsonl", TRAINING_PAIRS) if split == "train" else ("snli_1.0_test.jsonl.gz", None)
    )
    found = list(belie.read_corpus(DATA / "corpora/snli" / name))[:count]
    if language != "en":
        if not (path := work / f"{split}-{language}.jsonl").exists():
            translate(found, path, to=language, **TRANSLATOR)
        found = list(belie.read_corpus(path))
    return [pair for pair in found if pair.label]


def main() -> None:
    work = work_folder(__doc__)
    whole, sample = {}, {}
    for code, language in LANGUAGES.items():
        training, test = pairs(work, "train", code), pairs(work, "test", code)
        folders = [
            trained(work / f"{model}-{code}", training, model=model, binary=True, language=code, **options)
            for model, options in MODELS.items()
        ]
        whole[code] = belie.compare(test, folders, language=code)
        sample[code] = belie.compare(
            sampled(test, JUDGED_PAIRS), [*folders, "judge"], reading="scene", language=code
        )
        print_differences(language, whole[code])
        kinds = whole[code].models[0].kinds
        rows = [
            [
                kind,
                score.contradictions,
                *(f"{result.kinds[kind].recall:.0%}" for result in whole[code].models),
            ]
            for kind, score in kinds.items()
        ]
        print_table([f"{language}: contradictions found", "pairs", *MODELS], rows)
    for results, names in ((whole, MODELS), (sample, (*MODELS, "judge"))):
        english, german = ([100 * result.accuracy for result in results[code].models] for code in LANGUAGES)
        always_no = 100 * results["en"].models[0].labels.majority_accuracy
        rows = [
            [name, f"{en:.1f}", f"{de:.1f}", f"{en - de:.1f}"]
            for name, en, de in zip(
                ("always no", *names), (always_no, *english), (always_no, *german), strict=True
            )
        ]
        print_table([f"{results['en'].pairs:,} pairs", *LANGUAGES.values(), "gap"], rows)
    series = {"English": [always_no, *english], "German": [always_no, *german]}
    draw_bars(
        work / "german.png",
        ["always no", *names],
        {f"accuracy on {JUDGED_PAIRS:,} test pairs, %": series},
        "{:.1f}",
    )


if __name__ == "__main__":
    main()
