import numpy as np
import pytest

from lectern import InputError
from lectern_core.audio import RATE, Sound
from lectern_stt.cutting import cut
from samples import write_recording


def tone(seconds):
    return (8000 * np.sin(np.arange(seconds * RATE) / 5)).astype(np.int16)


def loud_seconds(sound):
    samples = np.concatenate(list(sound))
    return [n for n in range(round(len(samples) / RATE)) if np.abs(samples[n * RATE + 6000 :][:4000]).max() > 1000]


def test_sound_that_starts_late_or_has_a_gap_stays_on_the_players_clock(tmp_path):
    path = write_recording(tmp_path / "a.mkv", {4: tone(2), 9: tone(1)}, "pcm_s16le", video_s=10)
    assert loud_seconds(Sound(path, "a.mkv")) == [4, 5, 9]


def test_decoding_goes_on_after_damage_and_reports_it(tmp_path):
    path = write_recording(tmp_path / "a.m4a", {0: tone(20)}, "aac")
    content = bytearray(path.read_bytes())
    content[len(content) // 4 : len(content) // 4 + 3000] = b"\xff" * 3000
    path.write_bytes(content)
    assert loud_seconds(Sound(path, "a.m4a"))[-10:] == list(range(10, 20))
    result, _ = cut(Sound(path, "a.m4a"), lambda piece: "key")
    assert "damaged" in result.warnings[0].cause
    assert result.duration_ms == pytest.approx(20_000, abs=200)


@pytest.mark.parametrize(("name", "codec"), [("a.mp3", "mp3"), ("a.flac", "flac"), ("a.mp4", "aac"), ("a.mkv", "aac")])
def test_a_cut_off_recording_is_told_from_a_whole_one(tmp_path, name, codec):
    path = write_recording(tmp_path / name, {0: tone(20)}, codec, options={"movflags": "faststart"})
    assert not cut(Sound(path, name), lambda piece: "key")[0].HasField("damage")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert "cut off" in cut(Sound(path, name), lambda piece: "key")[0].damage.cause


def test_a_video_without_sound_names_the_cause(tmp_path):
    with pytest.raises(InputError, match=r"screen\.mp4: the file has no audio stream"):
        list(Sound(write_recording(tmp_path / "screen.mp4", {}, video_s=2), "screen.mp4"))


def test_a_playlist_disguised_as_a_recording_is_not_followed(tmp_path):
    write_recording(tmp_path / "private.flac", {0: tone(1)})
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile private.flac\n")
    with pytest.raises(InputError, match="not audio or video"):
        list(Sound(tmp_path / "a.mp4", "a.mp4"))
