from fractions import Fraction

import av
import numpy as np
import pytest

from lectern import InputError
from lectern_core.audio import RATE, Sound
from lectern_core.blobs import FolderBlobs
from lectern_core.v1.jobs_pb2 import Job
from lectern_media.handler import handle
from lectern_media.probing import probe

SECONDS, FPS = 30, 5


def write_video(path, video="h264", audio="aac", key_frame_every=10, starts_at=0):
    """A steady tone, under a picture whose brightness tells the time."""
    with av.open(str(path), "w") as container:
        options = {"g": str(key_frame_every), "sc_threshold": "0"} if video == "h264" else {}
        pictures = video and container.add_stream(video, FPS, options, width=64, height=48)
        sound = audio and container.add_stream(audio, 48_000, layout="mono")
        tone = (8000 * np.sin(np.arange(48_000 // FPS) * 2 * np.pi / 120)).astype(np.int16)
        for n in range(SECONDS * FPS):
            if pictures:
                picture = av.VideoFrame.from_ndarray(np.full((48, 64, 3), 40 + 7 * n // FPS, np.uint8))
                picture.pts = starts_at * FPS + n
                container.mux(pictures.encode(picture))
            if sound:
                frame = av.AudioFrame.from_ndarray(tone[None], format="s16", layout="mono")
                frame.rate = 48_000
                frame.time_base = Fraction(1, 48_000)
                frame.pts = (starts_at * FPS + n) * len(tone)
                container.mux(sound.encode(frame))
        for stream in filter(None, (pictures, sound)):
            container.mux(stream.encode(None))
    return path


def pictures_of(path):
    """For each frame that is not black: when it is shown, and when it was filmed."""
    with av.open(str(path)) as container:
        frames = [(frame.time, frame.to_ndarray(format="rgb24").mean()) for frame in container.decode(video=0)]
    return [(shown, (brightness - 40) / 7) for shown, brightness in frames if brightness > 20]


@pytest.fixture
def playable(settings, tmp_path):
    def make(*paths, excluded=()):
        blobs = FolderBlobs(tmp_path / "blobs")
        gaps = [{"start_ms": 1000 * start, "end_ms": 1000 * end} for start, end in excluded]
        task = {"recordings": [{"name": path.name, "path": str(path)} for path in paths], "excluded": gaps}
        result = handle(settings, blobs, Job(course_id="c", lecture_id="l", make_playable=task))
        return result, result.key and blobs.local_path(result.key)

    return make


@pytest.mark.parametrize(
    ("name", "video", "audio", "media_type"),
    [
        ("a.mp4", "h264", "aac", "video/mp4"),
        ("a.webm", "libvpx", "libopus", "video/webm"),
        ("a.mp3", "", "mp3", "audio/mpeg"),
    ],
)
def test_what_browsers_play_is_not_copied(playable, tmp_path, name, video, audio, media_type):
    result, copy = playable(write_video(tmp_path / name, video, audio))
    assert (result.media_type, copy) == (media_type, "")


@pytest.mark.parametrize(
    ("name", "video", "audio", "starts_at"),
    [("a.avi", "mpeg4", "mp3", 0), ("a.mkv", "h264", "ac3", 0), ("a.ts", "h264", "aac", 100), ("a.wmv", "wmv2", "", 0)],
)
def test_anything_else_gets_a_copy_on_the_same_clock(playable, tmp_path, name, video, audio, starts_at):
    _, copy = playable(write_video(tmp_path / name, video, audio, starts_at=starts_at))
    assert probe(copy, "copy").media_type == "video/mp4"
    pictures = pictures_of(copy)
    assert len(pictures) >= SECONDS * FPS - 1
    assert max(abs(shown - filmed) for shown, filmed in pictures) < 1


@pytest.mark.parametrize(("video", "key_frame_every"), [("h264", 10), ("h264", 1000), ("mpeg4", 10)])
def test_an_excluded_range_has_no_sound_and_none_of_its_pictures(playable, tmp_path, video, key_frame_every):
    _, copy = playable(
        write_video(tmp_path / "a.mp4", video, key_frame_every=key_frame_every), excluded=[(0, 5), (11, 17)]
    )
    filmed = [filmed for _, filmed in pictures_of(copy)]
    assert not [time for time in filmed if time < 4.2 or 11.8 < time < 16.2]
    assert {8, 20, 28} <= set(map(round, filmed))
    assert max(abs(shown - filmed) for shown, filmed in pictures_of(copy) if shown > 19) < 1
    samples = np.concatenate(list(Sound(copy, "copy")))
    loud = [
        abs(samples[int((second + 0.2) * RATE) : int((second + 0.8) * RATE)]).max() > 100 for second in range(SECONDS)
    ]
    assert loud == [not (second < 5 or 11 <= second < 17) for second in range(SECONDS)]


def test_the_recording_with_sound_is_played_and_a_broken_one_is_named(playable, tmp_path):
    (broken := tmp_path / "broken.mp4").write_text("no")
    result, _ = playable(broken, write_video(tmp_path / "screen.mp4", audio=""), write_video(tmp_path / "camera.mp4"))
    assert result.recording == 2
    with pytest.raises(InputError, match=r"broken\.mp4"):
        playable(broken)
