"""Topic maps, and the links between chapters that teach the same thing."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from lectern_core.limits import MAX_COURSES_SEARCHED
from lectern_core.v1.themes_pb2 import MapTopics
from lectern_gateway.catalogue.records import Course
from lectern_gateway.exports.links import Links
from lectern_gateway.exports.maps import Drawing, export_map
from lectern_gateway.index import insight_views as views
from lectern_gateway.index.hierarchy import Hierarchy
from lectern_gateway.index.maps import map_of_index, map_of_model
from lectern_gateway.index.views import Download
from lectern_gateway.operations.access import Role, visible_courses
from lectern_gateway.operations.arguments import Lectures, checked
from lectern_gateway.operations.gateway import Operations

Model = Literal["lda", "index"]
TopicCount = Annotated[int, Field(ge=0, le=40, description="How many topics LDA finds; 0 lets lectern choose.")]
_LINKS_IN_THE_COURSE, _LINKS_ELSEWHERE = 3, 2


class Mapping(Operations):
    @checked
    def topic_map(
        self, course: str, lectures: Lectures = (), model: Model = "lda", topics: TopicCount = 0
    ) -> views.TopicMap:
        """How strong each topic is along some lectures, and its words."""
        found, hierarchy, _ = self._index(course)
        index, numbers = hierarchy.index, hierarchy.find_lectures(lectures)
        if model == "index":
            return map_of_index(index, numbers)
        slides_keys = [index.manifest.lectures[n].slides_key for n in numbers]
        task = MapTopics(analysis_keys=index.analysis_keys(numbers), slides_keys=slides_keys, topics=topics)
        return map_of_model(index, numbers, self._call(found, map_topics=task).topic_model)

    @checked
    def export_map(
        self,
        course: str,
        format: Drawing = "intensity",
        lectures: Lectures = (),
        model: Model = "lda",
        topics: TopicCount = 0,
    ) -> Download:
        """The map as one of four SVG drawings, as CSV, or as GEXF for Gephi."""
        found, hierarchy, _ = self._index(course)
        links = Links(self._gateway.url, found.id, hierarchy)
        return export_map(self.topic_map(course, lectures, model, topics), format, links, found.name)

    def also_taught(self, course: str, lecture: str, courses: Sequence[str] = ()) -> list[views.AlsoTaught]:
        """For each chapter, those of other lectures that teach the same; in these courses too, or in all of yours."""
        found, hierarchy, _ = self._index(course)
        number = hierarchy.find_lecture(lecture)
        others = [self._course(name, Role.VIEWER) for name in courses] or visible_courses(self._catalogue, self._caller)
        others = [other for other in others if other.index_key and other.id != found.id][: MAX_COURSES_SEARCHED - 1]
        opened = [(found, hierarchy), *((other, self._hierarchy(other.id)) for other in others)]
        own_id = hierarchy.index.manifest.lectures[number].id
        first = int(hierarchy.index.sentence_chapter[hierarchy.index.lecture_first_sentence[number]])
        entries = []
        for n, chapter in enumerate(hierarchy.chapters(number), first):
            ranked = [link for other in opened for link in _links(*other, hierarchy.kinship.profiles[n])]
            best = [link for _, link in sorted(ranked, key=lambda pair: -pair[0]) if link.lecture_id != own_id]
            here, away = ([link for link in best if (link.course_id == found.id) == kind] for kind in (True, False))
            entries.append(
                views.AlsoTaught(chapter.title, chapter.start, here[:_LINKS_IN_THE_COURSE] + away[:_LINKS_ELSEWHERE])
            )
        return entries


def _links(course: Course, hierarchy: Hierarchy, profile: Any) -> Iterator[tuple[float, views.Elsewhere]]:
    """The course's chapters that are like the profile, each with its likeness."""
    index = hierarchy.index
    for likeness, number, terms in hierarchy.kinship.like(profile):
        chapter = index.model.chapters[number]
        lecture = index.lecture_at(chapter.first_sentence)
        start = int(index.start_ms[chapter.first_sentence]) / 1000
        yield likeness, views.Elsewhere(course.name, course.id, lecture.name, lecture.id, start, chapter.title, terms)
