import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lectern import InputError
from lectern_gateway.exports.timed_text import as_srt, as_webvtt
from lectern_stt.captions.reader import read_captions

SRT = "1\n00:00:01,000 --> 00:00:02,000\nPerché è così?\n\n2\n00:01:03,500 --> 00:01:04,500\nLa città è più grande.\n"
SAID = "Perché è così? La città è più grande."
SAME_CUES = {
    "srt": SRT,
    "srt without numbers": SRT.replace("1\n00:00", "00:00").replace("\n2\n", "\n"),
    "srt without empty lines": SRT.replace("\n\n", "\n"),
    "srt with doubled empty lines": SRT.replace("\n", "\n\n"),
    "srt under a title": f"Lezione 3\n\n{SRT}",
    "srt as a word processor leaves it": SRT.replace("-->", "–>").replace("\n", " \n"),
    "vtt": "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 line:90%\n<i>Perché</i> è così?\n\n"
    "NOTE checked\nby nobody\n\nsecond cue\n01:03.500 --> 01:04.500\nLa citt&agrave; è più grande.\n",
    "sbv": "0:00:01.000,0:00:02.000\nPerché è così?\n\n0:01:03.500,0:01:04.500\nLa città è\npiù grande.\n",
    "console": "[00:01.000 --> 00:02.000] Perché è così?\n[01:03.500 --> 01:04.500] La città è più grande.\n",
    "ttml": '<?xml version="1.0" encoding="utf-16"?><tt xmlns="http://www.w3.org/ns/ttml" ttp:frameRate="50"><body>'
    '<p begin="1s" dur="50f">Perché <span>è</span> così?</p><div begin="1m">'
    '<p begin="00:00:03:25" end="4500ms">La città<br/>è più grande.</p></div></body></tt>',
    "ass": "[Script Info]\n[Events]\nFormat: Start, End, Text\nComment: 0:00:00.00,0:00:01.00,no\n"
    "Dialogue: 0:01:03.50,0:01:04.50,La città\\Nè più grande.\nDialogue: 0:00:01.00,0:00:02.00,{\\i1}Perché è così?\n",
    "sami": "<SAMI><BODY><SYNC Start=1000><P Class=IT>Perché è così?<P Class=EN>Why?<SYNC Start=2000><P Class=IT>&nbsp;"
    "<SYNC Start=63500><P Class=IT>La città<br>è più grande.</BODY></SAMI>",
    "whisper json": json.dumps(
        {
            "segments": [
                {"start": 1, "end": 2, "text": " Perché è così?"},
                {"start": 63.5, "end": 64.5, "text": SAID[14:]},
            ]
        }
    ),
}


def read(text):
    return read_captions(text.encode(), "week1.txt")


def said(*cues, write=as_srt):
    return "".join(read(write((2 * n, 2 * n + 2, cue) for n, cue in enumerate(cues))).transcript.words).strip()


@pytest.mark.parametrize("text", SAME_CUES.values(), ids=SAME_CUES)
def test_every_format_gives_the_same_words_at_the_same_times(text):
    captions = read(text)
    assert "".join(captions.transcript.words).strip() == SAID
    assert (captions.transcript.start_ms[0], captions.transcript.start_ms[3]) == (1000, 63_500)
    assert not captions.warnings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends_make_no_difference(encoding, line_end):
    assert read_captions(SRT.replace("\n", line_end).encode(encoding), "a.srt") == read(SRT)


def test_rolling_captions_lose_carried_lines_and_keep_real_repetition():
    transcript = read(
        "WEBVTT\n\n00:00.000 --> 00:02.000\n \nagain<00:00:01.500><c> and</c>\n\n"
        "00:02.000 --> 00:02.010\nagain and\n \n\n"
        "00:02.010 --> 00:04.000\nagain and\nagain<00:00:03.000><c> and</c>\n\n"
        "00:04.000 --> 00:04.010\nagain and\n \n\n00:04.010 --> 00:06.000\nagain and\nagain\n"
    ).transcript
    assert "".join(transcript.words) == " again and again and again"
    assert list(transcript.start_ms) == [0, 1500, 2010, 3000, 4010]


def test_a_line_said_twice_in_ordinary_captions_stays():
    assert said("No.", "No.", "It is not.") == "No. No. It is not."


@pytest.mark.parametrize(
    "text",
    [
        "x < n and y > 0",
        "vector<int> of {a, b}",
        "a&notb and L[i] in [1, 2]",
        "42",
        "if a --> b",
        "Theorem: x",
    ],
)
@pytest.mark.parametrize("write", [as_srt, as_webvtt])
def test_maths_and_code_survive(text, write):
    assert said("So", text, "ends", write=write) == f"So {text} ends"


def test_speakers_and_sounds_are_not_words():
    cues = [
        "[SQUEAKING]",
        "ANA BELL: Hello [INAUDIBLE] class.",
        "(door slams)",
        ">> Is it [? hard ?]",
        "<v Jo Doe>No.",
    ]
    assert said(*cues) == "Hello class. Is it hard No."


def test_meeting_captions_lose_every_name_however_it_was_typed():
    assert (
        said("mario rossi: Ciao.", "iPhone di Lu (she/her): Hi.", "mario rossi: Nota: bene.") == "Ciao. Hi. Nota: bene."
    )


@pytest.mark.parametrize(
    "timing", ["00:00:7x,000 --> 00:00:09,000", "00:61:00,000 --> 00:62:00,000", "00:00:05,000 00:00:06,000"]
)
def test_a_malformed_block_is_left_out_and_named_by_line(timing):
    captions = read(SRT.replace("\n2\n", f"\n2\n{timing}\nlost\n\n3\n"))
    assert "".join(captions.transcript.words).strip() == SAID
    assert "line 6" in captions.warnings[0].cause


def test_a_file_cut_off_inside_a_timing_says_so():
    assert "cut off" in read(SRT + "\n3\n00:01:0").damage.cause


def test_whisper_json_keeps_word_times_and_elisions():
    words = [
        {"word": " l'", "start": 1, "end": 1.2},
        {"word": "avion", "start": 1.2, "end": 2},
        {"word": " vole", "start": 8, "end": 9},
    ]
    transcript = read(
        json.dumps({"segments": [{"start": 1, "end": 9, "text": " l'avion vole", "words": words}]})
    ).transcript
    assert list(zip(transcript.words, transcript.start_ms, strict=True)) == [
        (" l'", 1000),
        ("avion", 1200),
        (" vole", 8000),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"Just my notes.", "no timed captions"),
        (bytes(range(256)) * 8, "not a text file"),
        (b'{"segments": [', "cut off"),
        (b'{"a":' * 100_000, "malformed"),
        (b'<!DOCTYPE tt [<!ENTITY a "b">]><tt xmlns="x"><p begin="1s">&a;</p></tt>', "entities"),
        (b'<tt xmlns="x">' + b"<div>" * 5000 + b"</div>" * 5000 + b"</tt>", "nested"),
        (b"99:00:00,000 --> 99:00:01,000\nlate", "48 hours"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=f"^week1.srt: .*{cause}"):
        read_captions(content, "week1.srt")


@given(
    st.lists(
        st.lists(st.text("abcé<>&{}=+", min_size=1, max_size=6), min_size=1, max_size=5),
        min_size=1,
        max_size=6,
    )
)
def test_written_webvtt_reads_back(cues):
    lines = [f"say {' '.join(words)}" for words in cues]
    assert said(*lines, write=as_webvtt) == " ".join(lines)


@given(
    st.sampled_from(list(SAME_CUES.values())),
    st.integers(0, 300),
    st.integers(0, 30),
    st.text('0123456789:,.-<>{}[]"\n =ex', max_size=12),
)
def test_a_mangled_file_is_read_in_order_or_refused(text, place, removed, inserted):
    try:
        transcript = read(text[:place] + inserted + text[place + removed :]).transcript
    except InputError as error:
        assert error.remedy
    else:
        assert list(transcript.start_ms) == sorted(transcript.start_ms)
        assert all(start <= end for start, end in zip(transcript.start_ms, transcript.end_ms, strict=True))
