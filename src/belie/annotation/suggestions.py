"""The judge's verdict in the shape of an annotator's answer."""

from typing import Any

from belie.annotation.design import SIDES, Design, Task
from belie.core.verdicts import Verdict


def prediction(forward: Verdict, backward: Verdict, design: Design) -> dict[str, Any]:
    if design.task is Task.PLAUSIBILITY:
        result = [_choice("rating", "hypothesis", forward.plausibility_name)]
    else:
        result = [_choice("label", "hypothesis", forward.label), *_links(forward)]
    if design.both_directions:
        result.append(_choice("backward", "premise", backward.label))
    return {"model_version": "belie", "score": forward.probabilities[forward.label], "result": result}


def _choice(name: str, side: str, value: str) -> dict[str, Any]:
    return {"type": "choices", "from_name": name, "to_name": side, "value": {"choices": [value]}}


def _links(verdict: Verdict) -> list[dict[str, Any]]:
    regions, relations = {}, []
    for link in verdict.links:
        ends = []
        for side, span in zip(SIDES, (link.premise, link.hypothesis), strict=True):
            if span:
                ends.append(name := f"{side}-{span.start}-{span.end}")
                value = {**span.to_dict(), "labels": ["relevant"]}
                regions[name] = {
                    "id": name,
                    "type": "labels",
                    "from_name": f"{side}_spans",
                    "to_name": side,
                    "value": value,
                }
        if len(ends) == len(SIDES):
            labels = [link.relation] if link.relation else []
            relations.append(
                {
                    "type": "relation",
                    "from_id": ends[0],
                    "to_id": ends[1],
                    "direction": "right",
                    "labels": labels,
                }
            )
    return [*regions.values(), *relations]
