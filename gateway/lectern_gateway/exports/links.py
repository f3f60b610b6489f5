from lectern_gateway.index.hierarchy import Hierarchy


class Links:
    """Where a course's moments are on the web, and what its lectures are called."""

    def __init__(self, origin: str, course_id: str, hierarchy: Hierarchy) -> None:
        self._course = f"{origin}/courses/{course_id}"
        self.lectures = {lecture.name: lecture for lecture in hierarchy.index.manifest.lectures}
        self.numbers = {name: number for number, name in enumerate(self.lectures, 1)}

    def to(self, lecture: str, start: float) -> str:
        return f"{self._course}/lectures/{self.lectures[lecture].id}?t={start:.1f}"

    def title(self, lecture: str) -> str:
        return f"{self.numbers[lecture]}. {self.lectures[lecture].title}"
