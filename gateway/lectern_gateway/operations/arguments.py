"""The kinds of argument that operations take. The same rules check Python's callers and describe the HTTP API."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, ParamSpec, TypeVar

from pydantic import AfterValidator, Field, StringConstraints, ValidationError, validate_call

from lectern_core.errors import InputError
from lectern_core.limits import MAX_LECTURE_HOURS, MAX_LINE_CHARACTERS, MAX_NAME_CHARACTERS
from lectern_core.normaliser import CONTROL

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def _one_line(text: str) -> str:
    if CONTROL.search(text := " ".join(text.split())):
        raise ValueError("it holds a control character")
    return text


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it is blank")
    return text


Label = Annotated[str, StringConstraints(max_length=MAX_NAME_CHARACTERS), AfterValidator(_one_line)]
Name = Annotated[Label, AfterValidator(_not_blank)]
Text = Annotated[str, StringConstraints(max_length=MAX_LINE_CHARACTERS), AfterValidator(_one_line)]
Seconds = Annotated[float, Field(ge=0, le=MAX_LECTURE_HOURS * 3600)]
Count = Annotated[int, Field(ge=0, le=1000)]
Share = Annotated[float, Field(ge=0, le=1)]
Preset = Literal["default", "paper"]
# A caller may not make the server read a folder, or fetch a model, of the caller's choice.
WhisperSize = Literal["", "tiny", "base", "small", "medium", "large-v3", "large-v3-turbo"]
Method = Literal["default", "cluster", "lsa", "luhn", "lexrank", "textrank", "edmundson"]
Combine = Literal["sentences", "speech", "slides", "both", "keywords"]
Writer = Literal["extractive", "model", "endpoint"]
Length = Literal["short", "medium", "long"]
ThemeMethod = Literal["default", "corex", "lda", "bertopic", "endpoint"]
Lectures = Annotated[
    Sequence[str], Field(description="Names, ids, or places such as 3 and 3-5; all, if there are none.")
]
Version = Annotated[int | None, Field(description="The course's version when you read it; null overwrites regardless.")]
Wait = Annotated[bool, Field(description="Answer only when the index has taken the change in, or after 50 seconds.")]


def checked(operation: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    validated = functools.cache(lambda: validate_call(operation))

    @functools.wraps(operation)
    def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        try:
            return validated()(*arguments, **named)
        except ValidationError as error:
            fault = error.errors()[0]
            place, *_ = fault["loc"]
            raise invalid(
                operation.__code__.co_varnames[place] if isinstance(place, int) else place, fault["msg"]
            ) from None

    return call


def invalid(name: str, pydantic_message: str) -> InputError:
    cause = pydantic_message.removeprefix("Value error, ")
    if most := re.fullmatch(r"\w+ should have at most (\d+) (\w+).*", cause):
        return InputError(name, f"it has over {int(most[1]):,} {most[2]}", "Shorten it")
    return InputError(name, cause[:1].lower() + cause[1:], "Correct it")
