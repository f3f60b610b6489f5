"""The jobs that give a lecture its slides. One that fails costs the lecture its slides, and nothing else."""

from collections.abc import Callable

from lectern_core.v1 import jobs_pb2 as messages
from lectern_core.v1.jobs_pb2 import Problem, Result
from lectern_gateway.workflow.needs import LecturePlan, Needs, Outcome


def deck_keys(needs: Needs, plan: LecturePlan) -> list[str] | None:
    """None while they are being read. Of a deck that is there as both PDF and PPTX, the PDF has the true pictures."""
    keys, by_stem = [], dict[str, bool]()
    for deck in sorted(plan.lecture.inputs.decks, key=lambda deck: deck.name.lower()):
        if not by_stem.get(stem := deck.name.rpartition(".")[0].lower()):
            outcome = needs.need(needs.job("", read_deck=messages.ReadDeck(deck=deck)))
            by_stem[stem] = not isinstance(outcome, Problem)
            if isinstance(outcome, Problem):
                plan.deck_fault = outcome
                plan.warn(deck.name, outcome)
            else:
                keys.append(outcome.key if outcome else "")
    return keys if all(keys) else None


def transcribe_decks(needs: Needs, plan: LecturePlan) -> Outcome:
    if not (keys := deck_keys(needs, plan)):
        return None if keys is None else plan.deck_fault
    task = messages.TranscribeDeck(deck_keys=keys, language=plan.lecture.inputs.language)
    return needs.need(needs.job(plan.lecture.id, transcribe_deck=task))


def look_at_video(needs: Needs, plan: LecturePlan) -> None:
    lecture, recordings = plan.lecture, plan.lecture.inputs.recordings
    finding = needs.job(
        lecture.id, find_slides=messages.FindSlides(recordings=recordings, excluded=lecture.edits.excluded)
    )
    if not (needs.has_ended(finding.id) or (lecture.has_recording and not lecture.cancelled)):
        return
    outcome = needs.need(finding)
    if isinstance(outcome, Result) and outcome.key:
        keys = deck_keys(needs, plan)
        reading = messages.ReadSlides(found_key=outcome.key, deck_keys=keys)
        outcome = None if keys is None else needs.need(needs.job(lecture.id, read_slides=reading))
    plan.is_looking = outcome is None
    plan.seen_key = outcome.key if isinstance(outcome, Result) else ""
    if isinstance(outcome, Problem):
        plan.warn(recordings[0].name, _left_out(outcome))


def add_slides(needs: Needs, plan: LecturePlan, is_shared: bool, hints_key: Callable[[], str | None]) -> None:
    """Replaces the plan's analysis with one that has the slides' text, or with none until that is made."""
    lecture, awaited, keys = plan.lecture, needs.awaited, deck_keys(needs, plan)
    if plan.is_looking or (keys == [] and not plan.seen_key):
        return
    hints = hints_key() if plan.seen_key else ""
    if keys is not None and hints is not None:
        placing = messages.PlaceSlides(
            analysis_key=plan.analysis_key,
            read_key=plan.seen_key,
            deck_keys=keys,
            hints_key=hints,
            paged=lecture.is_paged,
            shared=is_shared,
            excluded=lecture.edits.excluded,
        )
        outcome = placed = needs.need(needs.job(lecture.id, place_slides=placing))
        if isinstance(placed, Result) and placed.key:
            adding = messages.AddSlides(analysis_key=plan.analysis_key, slides_key=placed.key, paged=lecture.is_paged)
            if isinstance(outcome := needs.need(needs.job(lecture.id, add_slides=adding)), Result):
                plan.analysis_key, plan.slides = outcome.key, placed
        if isinstance(outcome, Problem):
            plan.warn(lecture.name, _left_out(outcome))
    if needs.awaited > awaited:
        plan.analysis_key = ""


def _left_out(problem: Problem) -> Problem:
    return Problem(cause=f"its slides are left out, since {problem.cause}", remedy=problem.remedy)
