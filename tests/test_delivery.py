import numpy as np
import parselmouth
import pytest
from scipy import stats

from decks import DECK, write_deck
from lectern import InputError, NotFoundError
from lectern_core.audio import RATE
from lectern_core.v1.artifacts_pb2 import Analysis
from lectern_core.v1.delivery_pb2 import Correlate
from lectern_core.v1.slides_pb2 import Box, Showing, Slide, SlideLine, Slides
from lectern_delivery.correlations import correlate, knowledge_gain
from lectern_delivery.features import report
from lectern_delivery.voice import measure_voice
from lectern_gateway.intake.judgements import read_ratings
from samples import SPEECH, speech_samples


def vowel(seconds=3, hertz=140, jitter=0.0, shimmer=0.0, noise_db=None, syllables=0, glide=0.0):
    """Periods alternate between long and short, and loud and soft, so the known values are exact."""
    turns = (-1) ** np.arange(int(seconds * hertz))
    starts = np.cumsum((1 + turns * jitter / 2) / hertz / (1 + glide * np.sin(np.arange(len(turns)) / 50)))
    time = np.arange(int(starts[0] * RATE) + 1, int(starts[-1] * RATE)) / RATE
    period = np.searchsorted(starts, time) - 1
    since = time - starts[period]
    wave = (
        np.exp(-(((since - 0.002) / 0.0008) ** 2))
        * np.cos(2 * np.pi * 600 * (since - 0.002))
        * (1 + turns[period] * shimmer / 2)
    )
    if noise_db is not None:
        wave += np.random.default_rng(0).normal(0, wave.std() / 10 ** (noise_db / 20), len(wave))
    return (12_000 * wave * (0.6 - 0.4 * np.cos(2 * np.pi * syllables * time) if syllables else 1)).astype(np.int16)


def delivery_of(*sounds, excluded=()):
    return report(measure_voice(sounds), Analysis(), Slides(), excluded)


@pytest.mark.parametrize(
    ("signal", "feature", "known", "within"),
    [
        ({"hertz": 95}, "pitch", 95, 0.5),
        ({"hertz": 210}, "pitch", 210, 1),
        ({}, "jitter", 0, 0.001),
        ({}, "pitch_variation", 0, 0.01),
        ({"glide": 0.2, "seconds": 9}, "pitch_variation", 0.2 / 2**0.5, 0.01),
        ({"jitter": 0.01}, "jitter", 0.01, 0.001),
        ({"jitter": 0.01}, "delta_jitter", 0.02, 0.002),
        ({"shimmer": 0.08}, "shimmer", 0.08, 0.008),
        ({"noise_db": 10}, "log_hnr", 10, 1),
        ({"noise_db": 20}, "log_hnr", 20, 1),
        ({"syllables": 4, "seconds": 6}, "articulation_rate", 4, 0.2),
        ({"syllables": 4, "seconds": 6}, "syllable_duration", 0.25, 0.02),
    ],
)
def test_known_values_come_back_from_synthetic_signals(signal, feature, known, within):
    assert delivery_of(vowel(**signal)).features[feature] == pytest.approx(known, abs=within)


def test_level_scales_loudness_and_energy_and_pauses_slow_only_the_speech_rate():
    sound = vowel(syllables=4)
    plain, halved, paused = (delivery_of(*own).features for own in ([sound], [sound // 2], [sound, sound * 0]))

    assert halved["rms_energy"] == pytest.approx(plain["rms_energy"] / 2, rel=0.02)
    assert halved["loudness"] == pytest.approx(plain["loudness"] / 4**0.33, rel=0.05)
    assert halved["modulated_loudness"] == pytest.approx(plain["modulated_loudness"], rel=0.05)
    assert (paused["speech_rate"], paused["articulation_rate"]) == pytest.approx((2, 4), abs=0.2)
    assert delivery_of(vowel(noise_db=5)).features["harmonicity"] < plain["harmonicity"]


def test_pitch_and_hnr_of_speech_agree_with_praat():
    ours = delivery_of(speech_samples()).features
    sound = parselmouth.Sound(speech_samples() / 32768, RATE)

    assert ours["pitch"] == pytest.approx(parselmouth.praat.call(sound.to_pitch(), "Get mean", 0, 0, "Hertz"), rel=0.03)
    assert ours["log_hnr"] == pytest.approx(parselmouth.praat.call(sound.to_harmonicity(), "Get mean", 0, 0), abs=2)


def test_rushed_and_monotone_minutes_stand_out_unless_they_are_excluded():
    usual, rushed, flat = (
        np.resize(vowel(20, **own), 60 * RATE)
        for own in ({"syllables": 4, "glide": 0.2}, {"syllables": 6, "glide": 0.2}, {"syllables": 4})
    )
    voice = measure_voice([usual, rushed, usual, flat, usual])

    assert [(f.kind, f.start_ms) for f in report(voice, Analysis(), Slides(), []).findings] == [
        ("rushed", 60_000),
        ("monotone", 180_000),
    ]
    assert [f.kind for f in report(voice, Analysis(), Slides(), [(60_000, 120_000)]).findings] == ["monotone"]


def test_silence_has_no_features_rather_than_zeros():
    assert dict(delivery_of(np.zeros(3 * RATE, np.int16)).features) == {}


def test_slides_give_their_ratios_detail_and_coverage_and_one_is_never_explained():
    half = Box(width=1, height=0.5)
    words = "alpha beta gamma delta kappa sigma omega theta"
    slides = [
        Slide(lines=[SlideLine(text="hash join", box=half, size=0.1)]),
        Slide(title="Greek", lines=[SlideLine(text=f"{words} {words}")], figures=[half, half]),
    ]
    showings = [Showing(slide=n, start_ms=n * 1000, end_ms=n * 1000 + 1000) for n in (0, 1)]
    speech = Analysis(
        language="en", sentences=["Tables are joined in pairs here"], sentence_start_ms=[0], sentence_end_ms=[900]
    )
    found = report(measure_voice([]), speech, Slides(slides=slides, showings=showings), [])

    assert dict(found.features) == {
        **{"text_ratio": 0.25, "image_ratio": 0.25, "detail": 1.5, "coverage": 0.25},
        **{
            "text_ratio_variance": 0.125,
            "image_ratio_variance": 0.125,
            "detail_variance": 4.5,
            "coverage_variance": 0.125,
        },
    }
    assert [(f.kind, f.slide) for f in found.findings] == [("unexplained", "Greek")]


def test_a_lecture_with_sound_and_slides_has_all_22_features_and_one_with_captions_has_none(library, folder):
    (folder / SPEECH.name).write_bytes(SPEECH.read_bytes())
    write_deck(folder / f"{SPEECH.stem}.pdf", DECK[:3])
    library.index(folder, "db")
    first, second = library.report("db", "1-2").lectures

    assert sum(value is not None for value in first.features.values()) == 22
    assert 0 < first.features["highlighting"] <= 1
    assert list(second.features.values()) == [None] * 22
    assert (
        library.export_report("db", format="csv").content.decode().splitlines()[2] == "02-queries-and-joins" + "," * 22
    )
    assert b"Pitch of the voice" in library.export_report("db", "1").content


def test_ratings_get_spearman_and_test_scores_get_pearson_with_their_uncertainty():
    pace = [3.1, 3.4, 3.9, 4.2, 4.4, 5.0, 5.2]
    liked = [2, 1, 3, 4, 4, 5, 4.5]
    gains = [0, 1, 1, 3, 2, 5, 4]
    lectures = [
        Correlate.Lecture(features={"pace": x, "same": 1}, ratings={"liked": y}, before=[0, 4], after=[gain, 4 + gain])
        for x, y, gain in zip(pace, liked, gains, strict=True)
    ]
    found = {(c.aspect, c.feature): c for c in correlate(lectures).correlations}
    expected = stats.pearsonr(pace, [knowledge_gain(x.before, x.after) for x in lectures])
    gain = found["knowledge gain", "pace"]

    assert len(found) == 2
    assert found["liked", "pace"].r == pytest.approx(stats.spearmanr(pace, liked).statistic)
    assert (gain.r, gain.low, gain.high, gain.lectures) == pytest.approx(
        (expected.statistic, *expected.confidence_interval(), 7), abs=1e-3
    )
    assert not correlate(lectures[:4]).correlations


@pytest.mark.parametrize(
    "table",
    [
        "lecture,student id,Clear language,pre,post\n1,7,4.5,1,3\n1,8,3.5,,\n",
        "Survey\n\nLezione;Matricola;CLEAR LANGUAGE;Pre-test;Post-test;Note\n1;7;4,5;1;3;bene\n\n1;8;3,5;n/a;-;\n",
        "lecture,clear language,pre,post\n1,4.5E+00,1,3\n1,3.5,NaN,#DIV/0!\nAverage,4,1,3\n",
    ],
)
def test_a_table_of_ratings_is_read_as_people_save_it(table):
    def numbered(name):
        if name != "1":
            raise NotFoundError("lecture", name, "Name another")
        return 1

    assert read_ratings(table.encode("utf-16"), "r.csv", numbered) == {
        1: Correlate.Lecture(ratings={"clear language": 4}, before=[1], after=[3])
    }


def test_a_rating_that_is_no_number_is_named_with_its_line():
    with pytest.raises(InputError, match=r"r\.csv, line 3: four is not a number"):
        read_ratings(b"lecture,pace\n1,4\n2,four\n", "r.csv", int)
