"""Five-point plausibility on JOCI: two constant guesses, SVMs, regression and the judge."""

from statistics import mode

import belie
from belie.evaluation.scores import MIDDLE_RATING, score_ratings
from benchmarks.experiments.shared import draw_bars, print_differences, print_table, trained, work_folder
from benchmarks.judge_sets import corpus

MODELS = ("svm", "ordinal")
NAMES = ("most frequent", "always the middle", *MODELS, "judge")


def joci(name: str) -> list[belie.Pair]:
    return corpus(f"corpora/joci/{name}.csv")


def main() -> None:
    work = work_folder(__doc__)
    training = {part: joci(f"{part}.train") for part in "AB"}
    validation = {part: joci(f"{part}.dev") for part in "AB"}
    # COPA has no training split, so B's models rate it.
    seen = {pair.texts for pairs in (*training.values(), *validation.values()) for pair in pairs}
    copa = [pair for pair in joci("joci") if pair.extra["SUBSET"] == "COPA" and pair.texts not in seen]
    columns = {}
    for title, part, test in (("A", "A", joci("A.test")), ("B", "B", joci("B.test")), ("COPA", "B", copa)):
        folders = [
            trained(work / f"{model}-{part}", training[part], validation=validation[part], model=model)
            for model in MODELS
        ]
        comparison = belie.compare(test, [*folders, "judge"], reading="scene", language="en")
        print_differences(title, comparison)
        gold = [pair.rating for pair in test]
        guesses = mode(pair.rating for pair in training[part]), MIDDLE_RATING
        constant = [score_ratings(gold, [guess] * len(gold)) for guess in guesses]
        columns[f"{title} ({len(test):,})"] = constant + [result.ratings for result in comparison.models]
    rows = dict(zip(NAMES, zip(*columns.values(), strict=True), strict=True))
    cells = (
        [name, *(f"{s.mse:.2f} / {'-' if s.spearman is None else format(s.spearman, '.2f')}" for s in row)]
        for name, row in rows.items()
    )
    print_table(["MSE / rho", *columns], cells)
    panels = {
        "MSE (lower is better)": {name: [s.mse for s in row] for name, row in rows.items()},
        "Spearman's rho": {name: [s.spearman or float("nan") for s in row] for name, row in rows.items()},
    }
    draw_bars(work / "joci.png", list(columns), panels, "{:.2f}")


if __name__ == "__main__":
    main()
