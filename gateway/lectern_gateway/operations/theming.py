"""The user's own themes: where a course teaches each, and which a text has."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field, SkipValidation

from lectern_core.errors import NotFoundError
from lectern_core.limits import MAX_SEGMENTS, MAX_TABLE_BYTES
from lectern_core.normaliser import CONTROL
from lectern_core.v1.themes_pb2 import LabelTexts, Themes
from lectern_gateway.exports.links import Links
from lectern_gateway.exports.themes import export_themes
from lectern_gateway.index import insight_views as views
from lectern_gateway.index.labelling import course_segments, coverage_of, evaluate, segments_of
from lectern_gateway.index.views import Download
from lectern_gateway.intake.judgements import read_truth
from lectern_gateway.intake.reading import read_chunks
from lectern_gateway.intake.themes import checked_themes, read_themes
from lectern_gateway.operations.access import Role, require
from lectern_gateway.operations.arguments import Name, ThemeMethod, Wait, checked
from lectern_gateway.operations.gateway import Operations

Content = Annotated[Iterable[bytes], SkipValidation]


class Theming(Operations):
    @checked
    def set_themes(
        self, course: str, name: Name, content: Content, method: ThemeMethod = "default", wait: Wait = True
    ) -> None:
        """Give the course the themes in this file: OWL, SKOS, a spreadsheet or JSON. New lectures get them too."""
        self._course(course, Role.EDITOR)
        themes = Themes(themes=read_themes(read_chunks(content, name, MAX_TABLE_BYTES), name), method=method)
        with self._editing(course, wait, "set_themes", name) as state:
            state.course.edits.themes.CopyFrom(themes)

    def remove_themes(self, course: str, wait: Wait = True) -> None:
        """Take the course's themes away."""
        with self._editing(course, wait, "remove_themes") as state:
            state.course.edits.ClearField("themes")

    def theme_names(self, course: str) -> list[str]:
        return list(self._hierarchy(course).index.labels.themes)

    def coverage(self, course: str) -> list[views.Coverage]:
        """Where each theme is taught, if anywhere."""
        return coverage_of(self._hierarchy(course))

    def labels(self, course: str) -> views.Labelling:
        """Every passage with its themes and the words behind them."""
        hierarchy = self._hierarchy(course)
        segments = course_segments(hierarchy) if hierarchy.index.labels.themes else []
        return views.Labelling(segments, coverage_of(hierarchy), dict(hierarchy.index.labels.corrections))

    @checked
    def export_themes(self, course: str, format: Literal["timeline", "csv"] = "timeline") -> Download:
        """Where each theme is taught, as an SVG timeline or as CSV."""
        found, hierarchy, _ = self._index(course)
        return export_themes(coverage_of(hierarchy), format, Links(self._gateway.url, found.id, hierarchy), found.name)

    @checked
    def evaluate_themes(self, course: str, name: Name, content: Content) -> views.Evaluation:
        """How the labels compare with your own, in a table of lecture, start and themes."""
        self._course(course, Role.EDITOR)
        labelling = self.labels(course)
        if not labelling.coverage:
            raise NotFoundError(course, "the course has no themes", "Give it some with `lectern label`")
        return evaluation_of(labelling, read_chunks(content, name, MAX_TABLE_BYTES), name)

    @checked
    def label_texts(
        self,
        texts: Annotated[list[str], Field(min_length=1, max_length=MAX_SEGMENTS)],
        themes: Mapping[str, Sequence[str]],
        method: ThemeMethod = "default",
    ) -> views.Labelling:
        """Label segments of any text. Nothing is stored."""
        require(
            self._caller, self._caller.may_create_courses, "labelling", "it is for lecturers", "Ask an administrator"
        )
        texts = [CONTROL.sub("", text) for text in texts]
        given = Themes(themes=checked_themes(themes, "themes"), method=method)
        labels = self._call(None, label_texts=LabelTexts(texts=texts, themes=given)).labels
        coverage = [views.Coverage(theme, 0, []) for theme in labels.themes]
        return views.Labelling(segments_of(texts, labels), coverage, dict(labels.corrections))


def evaluation_of(labelling: views.Labelling, content: bytes, name: str) -> views.Evaluation:
    themes = [own.theme for own in labelling.coverage]
    truth = read_truth(content, name, themes, labelling.segments)
    return evaluate(themes, [labelling.segments[n].themes for n in truth], list(truth.values()))
