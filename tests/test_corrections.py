from hypothesis import given
from hypothesis import strategies as st

from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_core.v1.edits_pb2 import CourseEdits, LectureEdits
from lectern_gateway.edits.corrections import corrected
from lectern_gateway.edits.lines import line_spans, text_of, words_saying
from samples import transcript_of

WORDS = st.lists(st.sampled_from(["a", "key", "Key,", "keys", "end.", "x<y", "è"]), max_size=60)


@st.composite
def transcripts(draw):
    words = draw(WORDS.filter(bool))
    steps = draw(st.lists(st.sampled_from([0, 1, 300, 5000]), min_size=len(words), max_size=len(words)))
    starts = [sum(steps[: n + 1]) for n in range(len(words))]
    return Transcript(words=[f" {w}" for w in words], start_ms=starts, end_ms=[start + 200 for start in starts])


def replaced(transcript, *pairs):
    edits = [{"sequence": n, "heard": heard, "said": said} for n, (heard, said) in enumerate(pairs)]
    return corrected(transcript, CourseEdits(replacements=edits), LectureEdits())


@given(transcripts(), WORDS, st.data())
def test_rewriting_any_line_changes_that_line_alone_and_keeps_time_in_order(transcript, new, data):
    span = data.draw(st.sampled_from(list(line_spans(transcript, []))))
    starts = transcript.start_ms
    assert words_saying(transcript, starts[span[0]], text_of(transcript, span)) == span
    rewrite = {"range": {"start_ms": starts[span[0]], "end_ms": starts[span[-1]] + 1}, "text": " ".join(new)}
    after = corrected(transcript, CourseEdits(), LectureEdits(rewrites=[rewrite]))
    words = transcript.words
    assert list(after.words) == [*words[: span.start], *(f" {word}" for word in new), *words[span.stop :]]
    assert list(after.start_ms) == sorted(after.start_ms)
    assert all(start <= end for start, end in zip(after.start_ms, after.end_ms, strict=True))


@given(transcripts(), st.integers(0, 9000), st.integers(1, 9000))
def test_no_word_that_touches_an_excluded_range_is_left(transcript, start, length):
    edits = LectureEdits(excluded=[{"start_ms": start, "end_ms": start + length}])
    left = corrected(transcript, CourseEdits(), edits)
    assert list(left.start_ms) == [ms for ms in transcript.start_ms if ms + 200 <= start or ms >= start + length]


def test_a_replacement_takes_whole_words_in_any_case_and_keeps_capitals_and_punctuation():
    after = replaced(transcript_of("Sequel is no sequels; I like (sequel), foreign quay."), ("sequel", "SQL"),
                     ("foreign quay", "foreign key"), ("i", "we all"))  # fmt: skip
    assert "".join(after.words) == " SQL is no sequels; We all like (SQL), foreign key."
    assert list(after.start_ms) == [0, 400, 800, 1200, 1600, 1600, 2000, 2400, 2800, 3200]


def test_a_replacement_is_text_and_not_a_pattern():
    assert "".join(replaced(transcript_of("c++ no-no cxx"), ("C++", r"\1"), ("no", "a")).words) == r" \1 a-a cxx"
