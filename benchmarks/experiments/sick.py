"""The judge's head fitted on SICK's training split, as published and as repaired."""

import belie
from belie.workbench.repair import repair
from benchmarks.experiments.shared import draw_bars, print_differences, print_table, trained, work_folder
from benchmarks.judge_sets import DATA, corrected_sick

SICK = DATA / "corpora/sick/SICK.txt"
NAMES = ("judge", "head, as published", "head, as repaired")


def main() -> None:
    work = work_folder(__doc__)
    if not (repaired := work / "repaired.jsonl").exists():
        unseen = [pair for pair in belie.read_corpus(SICK) if pair.split != "test"]
        print(dict(repair(unseen, repaired, language="en").actions))
    models = [
        "judge",
        trained(work / "published", SICK, model="head"),
        trained(work / "repaired", repaired, model="head"),
    ]
    tests = {
        "published test": list(belie.read_corpus(SICK, split="test")),
        "corrected SICK": corrected_sick(),
    }
    columns = {}
    for title, test in tests.items():
        comparison = belie.compare(test, models, language="en")
        print_differences(title, comparison)
        rows = [
            [
                name,
                "{:.1%} to {:.1%}".format(*scores.interval),
                f"{scores.contradiction.precision:.1%}",
                f"{scores.contradiction.recall:.1%}",
            ]
            for name, scores in zip(NAMES, (result.labels for result in comparison.models), strict=True)
        ]
        print_table([title, "95% interval", "contradiction: precision", "recall"], rows)
        columns[f"{title} ({len(test):,})"] = [100 * result.accuracy for result in comparison.models]
    series = dict(zip(NAMES, zip(*columns.values(), strict=True), strict=True))
    print_table(
        ["model", *columns], ([name, *(f"{value:.1f}" for value in row)] for name, row in series.items())
    )
    draw_bars(work / "sick.png", list(columns), {"accuracy, %": series}, "{:.1f}")


if __name__ == "__main__":
    main()
