import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from lectern import InputError, UnavailableError
from lectern_core.audio import RATE
from lectern_core.normaliser import stems
from lectern_core.v1.artifacts_pb2 import Transcript
from lectern_gateway.edits.lines import doubtful_in
from lectern_gateway.exports.transcript import export_transcript
from lectern_gateway.intake.glossary import glossary_terms
from lectern_stt.captions.reader import read_captions
from lectern_stt.encoders import Encoded, merged
from lectern_stt.glossary import Glossary
from lectern_stt.hearing import Word
from lectern_stt.stock_whisper import StockWhisper
from lectern_stt.transcription import fill_gap, skipped_spans, without_loops
from lectern_stt.whisper import load_whisper
from lectern_stt.windows import (
    FRAME,
    WINDOW_FRAMES,
    Frame,
    Window,
    as_floats,
    pack,
    player_times_ms,
    speech_frames,
)
from samples import (
    LECTERN,
    SPEECH,
    SPEECH_CAPTIONS,
    finished_jobs,
    speech_samples,
    transcript_of,
    until,
    write_captions,
    write_recording,
)

SCRIPT = "".join(read_captions(SPEECH_CAPTIONS.read_bytes(), "script").transcript.words)


def likeness(heard, said=SCRIPT):
    return Indel.normalized_similarity(stems(heard, "en"), stems(said, "en"))


def words(text, first_s=0.0):
    return [Word(f" {word}", first_s + n / 2, first_s + n / 2 + 0.4, 1.0) for n, word in enumerate(text.split())]


def test_speech_is_transcribed_with_its_language_and_times(library, tmp_path):
    jingle = (6000 * np.sin(np.arange(40 * RATE) ** 1.05 / 20)).astype(np.int16)
    path = write_recording(tmp_path / "a.flac", {0: np.concatenate([jingle, speech_samples()])})
    result = json.loads(library.transcribe(path, format="json", model="tiny").text)
    assert result["language"] == "en"
    assert likeness(result["text"]) > 0.9
    script = read_captions(SPEECH_CAPTIONS.read_bytes(), "script").transcript
    [expected_ms] = [ms for word, ms in zip(script.words, script.start_ms, strict=True) if word == " Now"]
    [heard] = [word for segment in result["segments"] for word in segment["words"] if word["word"].startswith(" Now")]
    assert heard["start"] == pytest.approx(40 + expected_ms / 1000, abs=0.6)
    assert library.courses() == []


def test_silence_and_noise_give_no_words_and_a_warning(library, tmp_path):
    noise = np.random.default_rng(0).normal(0, 500, 40 * RATE).astype(np.int16)
    result = library.transcribe(write_recording(tmp_path / "a.flac", {0: np.append(noise * 0, noise)}), model="tiny")
    assert result.text == ""
    assert "no speech" in result.warnings[0]


def test_the_recording_with_sound_is_found_and_a_search_lands_on_its_words(library, tmp_path):
    (course := tmp_path / "course").mkdir()
    write_recording(course / "week1_camera.mp4", {}, video_s=2)
    write_recording(course / "week1_screen.mkv", {0: speech_samples()})
    assert not library.index(course, "c", model="tiny", language="en").errors
    hit = library.search("c", "referential integrity")[0]
    assert hit.lecture == "week1"
    assert 50 < hit.start < 75


def test_captions_are_read_unless_transcription_is_asked_for(library, tmp_path):
    write_captions(tmp_path / "course/a.srt", ["These captions are about volcanoes."])
    write_recording(tmp_path / "course/a.flac", {0: speech_samples()[: 12 * RATE]})
    for retranscribe, expected in (
        (None, "volcanoes"),
        (True, "tables"),
        (None, "tables"),
        (False, "volcanoes"),
    ):
        library.index(tmp_path / "course", "c", model="tiny", retranscribe=retranscribe)
        assert expected in json.loads(library.export("c"))["lectures"][0]["text"]


def test_a_killed_transcription_resumes_after_its_last_piece(library, tmp_path):
    path = write_recording(tmp_path / "long.flac", {0: np.tile(speech_samples(), 6)})
    command = [
        *LECTERN,
        "transcribe",
        path,
        "--model",
        "tiny",
        "--language",
        "en",
        "--data",
        tmp_path / "data",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not finished_jobs(tmp_path / "data", "transcribe_piece"):
            time.sleep(0.05)
        process.kill()
    progress = []
    result = library.transcribe(path, model="tiny", language="en", on_progress=progress.append)
    assert 0 < progress[0][0].done < 1
    assert likeness(result.text, SCRIPT * 6) > 0.9


def test_both_encoder_runtimes_hear_the_same_and_send_no_telemetry(settings):
    sound = as_floats(speech_samples()[: 20 * RATE])
    heard = [
        load_whisper(settings.model_copy(update={"encoder_runtime": runtime, "device": "cpu"}), "tiny").hear(
            [sound], "en"
        )
        for runtime in ("onnxruntime", "openvino")
    ]
    first, second = ("".join(word.text for word in result.words) for [result] in heard)
    assert "relational database" in first
    assert likeness(first, second) > 0.9
    assert "openvino_telemetry" not in sys.modules


def test_a_model_that_cannot_be_had_names_the_step_that_fetches_it(library, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/config.json").write_text("{}")
    with pytest.raises((InputError, UnavailableError), match="lectern models"):
        library.transcribe(SPEECH, model=str(tmp_path / "model"), language="en")


@given(st.lists(st.tuples(st.integers(5, 1500), st.integers(0, 200)), max_size=5))
def test_windows_hold_all_speech_once_and_never_exceed_thirty_seconds(runs):
    scores = [score for speech, silence in runs for score in [0.9] * speech + [0.0] * silence]
    windows = list(pack(speech_frames(Frame(n, np.zeros(FRAME, np.int16), score) for n, score in enumerate(scores))))
    spans = [zip(window.span_start_sample, window.span_end_sample, strict=True) for window in windows]
    kept = [n for pairs in spans for start, end in pairs for n in range(start // FRAME, end // FRAME)]
    assert kept == sorted(set(kept))
    assert set(kept) >= {n for n, score in enumerate(scores) if score}
    assert all(len(window.samples) <= 2 * WINDOW_FRAMES * FRAME for window in windows)


def test_a_word_after_a_removed_silence_gets_the_players_time():
    window = Window(span_start_sample=[10 * RATE, 100 * RATE], span_end_sample=[15 * RATE, 110 * RATE])
    assert player_times_ms(window, 1.0, 1.5) == (11_000, 11_500)
    assert player_times_ms(window, 4.9, 5.5) == (100_000, 100_500)


def test_a_loop_is_cut_to_one_turn_but_ordinary_repetition_stays():
    looping = words("and so " + "thanks for watching. " * 9 + "bye")
    assert "".join(word.text for word in without_loops(looping)) == " and so thanks for watching. bye"
    assert without_loops(words("no no no no it is very very big")) == words("no no no no it is very very big")


def test_speech_that_was_passed_over_is_found_and_filled_in():
    heard = words("one two") + words("eight nine", first_s=9)
    assert skipped_spans(heard, 10.0) == [(0.5, 9.0)]
    filled = fill_gap(heard, words("two three four five"), 0.5, 9.0)
    assert "".join(word.text for word in filled) == " one two three four five eight nine"


def test_a_glossary_mends_what_sounds_like_its_terms_and_adds_nothing_else(library, tmp_path):
    def heard(*terms):
        (tmp_path / "glossary.txt").write_text("\n".join(terms))
        return library.transcribe(SPEECH, model="tiny", language="en", glossary=tmp_path / "glossary.txt").text

    plain = heard("Schrödinger", "eigenvalue", "Hamiltonian", "Paxos")
    assert plain == library.transcribe(SPEECH, model="tiny", language="en").text
    # The small model is unsure of one "rows", and takes it for a name.
    assert plain.count("Rose") == 1
    assert heard("Roze") == plain.replace("Rose", "Roze")


@pytest.mark.parametrize(
    "text",
    [
        "Paxos\nB-tree\nC++\n",
        "1. Paxos: a way for several machines to agree\n2. B-tree\n\n3. C++",
        '- **Paxos** – a way for several machines to agree\n* "B-tree"; C++',
        "Paxos, B-tree,C++,,",
    ],
)
def test_a_glossary_is_read_as_people_write_it(text):
    assert glossary_terms(text) == ["Paxos", "B-tree", "C++"]


def test_a_syllabus_and_corrections_become_hints_and_new_ones_transcribe_nothing_again(library, tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr("lectern_stt.glossary.Glossary", lambda *hints: given.append(hints) or Glossary(*hints))
    library.index(write_captions(tmp_path / "in/a.srt", ["We use sequel."]), "c")
    library.replace_words("c", "sequel", "SQL")
    (tmp_path / "in/syllabus.md").write_text("We study the theorem of Paxos.")
    write_recording(tmp_path / "in/b.flac", {0: speech_samples()[: 12 * RATE]})
    library.index(tmp_path / "in", "c", model="tiny")
    library.replace_words("c", "tables", "relations")
    [(terms, phrases, _)] = given
    assert (list(terms), "Paxos" in phrases) == (["SQL"], True)


def test_captions_that_do_not_fit_their_recording_are_warned_of(library, tmp_path):
    cues = read_captions(SPEECH_CAPTIONS.read_bytes(), "script").transcript
    late = Transcript(
        words=cues.words, start_ms=[t + 8000 for t in cues.start_ms], end_ms=[t + 8000 for t in cues.end_ms]
    )
    other = (SPEECH.parent / "04-transactions.vtt").read_text()
    for name, text in (
        ("late", export_transcript(late, "vtt")),
        ("other", other),
        ("right", SPEECH_CAPTIONS.read_text()),
    ):
        (tmp_path / f"{name}.vtt").write_text(text)
        (tmp_path / f"{name}.opus").write_bytes(SPEECH.read_bytes())
    first, second = library.index([*tmp_path.glob("*.vtt"), *tmp_path.glob("*.opus")], "c").warnings
    assert first.startswith("late.vtt: it runs 8 s behind")
    assert second.startswith("other.vtt: its words are not")


def test_the_stock_path_joins_jobs_in_a_batch_and_halves_one_that_does_not_fit(settings):
    whisper, sizes = StockWhisper(settings, "openai/whisper-tiny", "cpu"), []
    sounds = [as_floats(speech_samples()[n * 15 * RATE :][: 15 * RATE]) for n in range(4)]
    hear = whisper._hear

    def small_gpu(batch, *rest):
        sizes.append(len(batch))
        if len(batch) > 2:
            raise RuntimeError("CUDA failed with error out of memory")
        return hear(batch, *rest)

    whisper._hear = small_gpu
    with ThreadPoolExecutor(2) as jobs:
        with whisper._running:
            both = [
                jobs.submit(whisper.hear, own, "en", Glossary(["Roze"], [], "en").mend)
                for own in (sounds[:1], sounds[1:])
            ]
            until(lambda: len(whisper._waiting) == 4)
        stock = [heard.words for job in both for heard in job.result()]
    assert sizes == [4, 2, 2]
    fast = [heard.words for heard in load_whisper(settings, "tiny").hear(sounds, "en")]
    apart = [
        abs(a.end_s - b.end_s)
        for own, other in zip(stock, fast, strict=True)
        for a, b in zip(own, other, strict=False)
        if a.text == b.text
    ]
    assert len(apart) > 80
    assert np.median(apart) < 0.05


@given(st.integers(6, 60), st.integers(0, 1000))
def test_merging_states_keeps_their_order_time_and_sum(count, seed):
    states = np.random.default_rng(seed).normal(size=(count, 4)).astype(np.float32)
    fewer = merged(Encoded(states, np.ones(count, np.int64)), count - count // 3)
    assert len(fewer.states) == count - count // 3
    assert np.allclose(
        fewer.states * fewer.frames[:, None], np.add.reduceat(states, np.cumsum(fewer.frames) - fewer.frames), atol=1e-5
    )


def test_cues_break_at_phrases_and_stay_long_enough_to_read():
    text = "Yes. The database checks every foreign key of the table before it lets a row in."
    transcript = transcript_of(text, pauses={1: 3000})
    assert export_transcript(transcript, "srt").split("\n\n")[0].endswith("--> 00:00:01,000\nYes.")
    lines = [line for line in export_transcript(transcript, "srt").splitlines() if line[:1].isalpha()]
    assert " ".join(lines) == text
    assert max(map(len, lines)) <= 42
    assert not [line for line in lines if line.split()[-1] in ("the", "of", "a")]


def test_doubtful_words_are_found_in_their_line():
    transcript = transcript_of("A foreign quay.")
    transcript.confidence[:] = [0.2, 0.9, 0.3]
    assert doubtful_in(transcript, range(3)) == [(0, 1), (10, 15)]
