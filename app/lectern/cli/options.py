from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from lectern.library import Library

Data = Annotated[str | None, typer.Option("--data", help="The indexes' folder, or a server's URL.", metavar="DIR")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Course = Annotated[str, typer.Argument(help="The course's name.")]
Lecture = Annotated[str | None, typer.Option(help="Only this lecture.", metavar="NAME")]
Lectures = Annotated[list[str] | None, typer.Argument(help="Lectures' names, or places such as 3-5. [default: all]")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write this file.", metavar="FILE")]
Language = Annotated[str | None, typer.Option(help="The spoken language, such as en, or auto.", metavar="CODE")]
Model = Annotated[
    str | None,
    typer.Option(help="A Whisper size, Hugging Face name or folder. [default: small; large-v3-turbo on a GPU]"),
]


def open_library(data: str | None) -> "Library":
    from lectern.library import Library

    return Library(data)
