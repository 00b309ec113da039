"""What `POST /judge` takes."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, Tag

from belie.core.verdicts import Reading
from belie.inference.judge import MOST_CHARACTERS, is_blank
from belie.language.knowledge import Language

ONE, MANY = "one pair", "many pairs"


def _with_words(text: str) -> str:
    if is_blank(text):
        raise ValueError("the text is empty")
    return text


Text = Annotated[str, Field(min_length=1, max_length=MOST_CHARACTERS), AfterValidator(_with_words)]


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    premise: Annotated[Text, Field(examples=["The hall seats 300 people."])]
    hypothesis: Annotated[Text, Field(examples=["The hall has room for over 500."])]
    reading: Reading = Reading.STRICT
    language: Language | None = None
    links: bool = True


Questions = Annotated[
    Annotated[Question, Tag(ONE)] | Annotated[list[Question], Tag(MANY)],
    Discriminator(lambda body: MANY if isinstance(body, list) else ONE),
]
