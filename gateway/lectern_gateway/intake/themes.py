"""A file of themes and their seed terms, in any of the forms in which people keep one."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from lectern_core.errors import InputError
from lectern_core.limits import MAX_NAME_CHARACTERS, MAX_SEEDS, MAX_THEMES
from lectern_core.normaliser import fold
from lectern_core.spreadsheet import cell_text, read_grid, table_text
from lectern_core.v1.themes_pb2 import Theme
from lectern_gateway.intake.ontology import ontology_themes

_ONTOLOGY = re.compile(r"\A\s*<|^[ \t]*(?:@prefix|@base|PREFIX)\s", re.MULTILINE)
_THEME_HEADING = re.compile(
    r"(?:main |learning )?(?:themes?|topics?|categor\w+|outcomes?|labels?|tem[ai]|argoment[oi]|obiettiv[oi])"
)
_SEED_HEADING = re.compile(
    r"(?:seed |key ?|sub ?)?"
    r"(?:seeds?|terms?|words?|concepts?|synonyms?|termin[ei]|parole(?: chiave)?|sinonimi|level|livello)(?: ?\d+)?"
)
_DESCRIPTIONS = {"description", "descrizione"}
_JSON = re.compile(r'^[ \t]*(?:\{\s*["}]|\[\s*["{\]])|\A\s*(?:\{|\[\W)', re.MULTILINE)
_BETWEEN_SEEDS = re.compile(r"[;|\n]|,(?!\d)")
_LONGEST_SEED = 120


def read_themes(content: bytes, name: str) -> list[Theme]:
    text = table_text(content, name)
    if _ONTOLOGY.search(text[:20_000]):
        return checked_themes(ontology_themes(text, name), name)
    if found := _JSON.search(text[:20_000]):
        lines_above = "\n" * text.count("\n", 0, found.start())
        return checked_themes(_from_json(lines_above + text[found.start() :], name), name)
    return checked_themes(_from_table(read_grid(text), name), name)


def checked_themes(given: Mapping[str, Iterable[str]], name: str) -> list[Theme]:
    """Themes that differ only in case are one."""
    themes: dict[str, tuple[str, dict[str, str]]] = {}
    for title, seeds in given.items():
        if title := " ".join(cell_text(title).split())[:MAX_NAME_CHARACTERS]:
            own = themes.setdefault(fold(title), (title, {}))[1]
            for seed in (" ".join(cell_text(seed).split()) for seed in seeds):
                own.setdefault(fold(seed), seed[:_LONGEST_SEED])
    found = [Theme(name=title, seeds=filter(None, seeds.values())) for title, seeds in themes.values()]
    if not found:
        raise InputError(name, "it has no themes", "Give each theme a row: its name, then its terms")
    if len(found) > MAX_THEMES or sum(len(theme.seeds) for theme in found) > MAX_SEEDS:
        raise InputError(
            name, f"it has over {MAX_THEMES} themes or {MAX_SEEDS:,} terms", "Keep the part that this course needs"
        )
    return found


def _from_json(text: str, name: str) -> dict[str, list[str]]:
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(name, f"its JSON is broken at line {getattr(error, 'lineno', 1)}", "Mend it") from None
    if isinstance(given, list) and all(isinstance(title, str) for title in given):
        return {title: [] for title in given}
    if isinstance(given, dict):
        given = {title: _BETWEEN_SEEDS.split(own) if isinstance(own, str) else own for title, own in given.items()}
        if all(isinstance(own, list) and all(isinstance(seed, str | int) for seed in own) for own in given.values()):
            return {title: list(map(str, own)) for title, own in given.items()}
    raise InputError(name, "it is not themes with lists of terms", 'Write it as {"theme": ["term", "term"]}')


def _from_table(grid: Sequence[Sequence[str]], name: str) -> dict[str, list[str]]:
    """A theme is in the first column, and its seeds are to the right of it, in its row and the rows under it."""
    rows = [row for row in grid if any(row)]
    margin = min((next(n for n, cell in enumerate(row) if cell) for row in rows), default=0)
    rows = [row[margin:] for row in rows]
    headed = next((n for n, row in enumerate(rows[:5]) if _is_heading(row)), None)
    if headed is not None:
        rows = _theme_then_seeds(rows[headed], [row for row in rows[headed:] if row != rows[headed]])
    elif len(rows) > 2 and not any(rows[0][1:]) and all(row[0] and any(row[1:]) for row in rows[1:]):
        rows = rows[1:]  # A title.
    if headed is None and _reads_down_too(rows):
        raise InputError(
            name,
            "it is not clear whether its themes are rows or columns",
            "Give each theme a row, under the headings theme and terms",
        )
    themes: dict[str, list[str]] = {}
    title = ""
    for row in rows:
        title = row[0] or title
        themes.setdefault(title, []).extend(seed for cell in row[1:] for seed in _BETWEEN_SEEDS.split(cell))
    return themes


def _headings(row: Sequence[str]) -> list[str]:
    return [fold(cell).replace("_", " ") for cell in row]


def _is_heading(row: Sequence[str]) -> bool:
    first, *rest = cells = _headings(row)
    if not any(rest):
        return bool(_THEME_HEADING.fullmatch(first))
    names_both = any(map(_THEME_HEADING.fullmatch, cells)) and any(
        _SEED_HEADING.fullmatch(cell) or cell in _DESCRIPTIONS for cell in cells
    )
    return names_both or all(_SEED_HEADING.fullmatch(cell) for cell in rest if cell)


def _theme_then_seeds(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Beside a column of terms, those with other headings are remarks."""
    cells = _headings(header)
    theme = next((n for n, cell in enumerate(cells) if _THEME_HEADING.fullmatch(cell)), 0)
    named = {n for n, cell in enumerate(cells) if cell and n != theme}
    seeds = {n for n in named if _SEED_HEADING.fullmatch(cells[n])} or {n for n in named if cells[n] in _DESCRIPTIONS}
    others = named - seeds | {theme}
    return [["".join(row[theme : theme + 1]), *(c for n, c in enumerate(row) if n not in others)] for row in rows]


def _reads_down_too(rows: Sequence[Sequence[str]]) -> bool:
    """Columns of terms under their themes never have a row longer than the one above."""
    lengths = [sum(map(bool, row)) for row in rows]
    firsts = [row[0] for row in rows if row[0]]
    is_plain = not any(_BETWEEN_SEEDS.search(cell) for row in rows for cell in row) and len(set(firsts)) == len(firsts)
    is_outline = len(firsts) > 1 and any(not a[0] and b[0] for a, b in pairwise(rows))
    return (
        is_plain
        and not is_outline
        and len(rows) > 2
        and len(rows) > lengths[0] > 1
        and lengths == sorted(lengths, reverse=True)
    )
