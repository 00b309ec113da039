"""A package as a Label Studio project: its title, form and instructions."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from jinja2 import Environment, PackageLoader, StrictUndefined

from belie.annotation.design import BAD_TRANSLATION, FITTING_LABEL, Design, Purpose, Task
from belie.annotation.pictures import NO_PICTURE
from belie.core.verdicts import PLAUSIBILITY_NAMES, Label
from belie.language.knowledge import Language, knowledge

# Green, red and orange, half transparent so that they suit the light and the dark theme.
_COLOURS = {Label.ENTAILMENT: "#22c55e80", Label.CONTRADICTION: "#ef444480", Label.NEUTRAL: "#ff990080"}
_MARK = re.compile(r"<!-- belie (\S+) -->")
_LONGEST_TITLE = 50


def project_settings(
    design: Design, number: int, language: Language, *, originals: bool, pictures: bool, answers: int
) -> dict[str, Any]:
    part = f"{'' if design.purpose is Purpose.WORK else design.purpose} {number}".strip()
    whose = f"{design.annotator.partition('@')[0][:20]}: " if design.annotator else ""
    name = design.campaign[: _LONGEST_TITLE - len(whose) - len(part) - 1]
    values = {
        "design": design,
        "mark": quote(json.dumps(design.to_dict())).replace("-", "%2D"),  # "--" would end the comment
        "originals": originals,
        "pictures": pictures,
        "examples": knowledge(language, "annotation"),
    }
    return {
        "title": f"{whose}{name} {part}",
        "description": f"{design.campaign}, for {design.annotator or 'anybody'}",
        "label_config": _environment().get_template("form.xml").render(values),
        "expert_instruction": _environment().get_template("instructions.html").render(values),
        "show_instruction": design.purpose is Purpose.PRACTICE,  # before the first pair, unasked
        "show_collab_predictions": design.suggested,
        # Text that is still being typed counts as empty, which would lock the Submit button.
        "enable_empty_annotation": design.task is Task.COMPLETE,
        "maximum_annotations": answers,
    }


def design_of(project: Mapping[str, Any]) -> Design | None:
    """Read from the form, so that a project may be renamed. None for a project that belie did not make."""
    mark = _MARK.search(project["label_config"] or "")
    return Design.from_dict(json.loads(unquote(mark[1]))) if mark else None


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("belie.annotation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "bad_translation": BAD_TRANSLATION,
        "colours": _COLOURS,
        "fitting_label": FITTING_LABEL,
        "no_picture": NO_PICTURE,
        "grades": PLAUSIBILITY_NAMES,
    }
    return environment
