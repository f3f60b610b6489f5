"""Says whether current browsers play a recording as it is."""

from dataclasses import dataclass
from pathlib import Path

from lectern_core.audio import clock_origin_s, open_recording, picture_stream
from lectern_core.errors import InputError

# By container: the media subtype, and the video and audio codecs that play in it.
_PLAYABLE = {
    "mov": ("mp4", {"h264"}, {"aac", "mp3"}),
    "matroska": ("webm", {"vp8", "vp9"}, {"opus", "vorbis"}),
    "mp3": ("mpeg", set(), {"mp3"}),
    "ogg": ("ogg", set(), {"opus", "vorbis"}),
    "flac": ("flac", set(), {"flac"}),
    "wav": ("wav", set(), {"pcm_s16le"}),
}
_ON_THE_CLOCK_S = 0.5


@dataclass(frozen=True)
class Probe:
    path: Path
    name: str
    has_sound: bool
    has_picture: bool
    media_type: str
    """Empty if it needs a copy."""
    picture_plays: bool
    """Whether a copy can take the video's packets as they are."""


def probe(path: Path, name: str) -> Probe:
    with open_recording(path, name) as container:
        video, audio = picture_stream(container), container.streams.best("audio")
        audio = audio if audio and audio.codec_context else None
        if not (video or audio):
            raise InputError(name, "the file has neither sound nor picture", "Download or export it again")
        kind = container.format.name.split(",")[0]
        subtype, video_codecs, audio_codecs = _PLAYABLE.get(kind, ("", set(), set()))
        codec = video.codec.canonical_name if video and video.pix_fmt in ("yuv420p", "yuvj420p") else ""
        plays = (
            (not video or codec in video_codecs)
            and (not audio or audio.codec.canonical_name in audio_codecs)
            # Without a stated length, a browser cannot seek.
            and bool(container.duration)
            and abs(clock_origin_s(container)) < _ON_THE_CLOCK_S
        )
        media_type = f"{'video' if video else 'audio'}/{subtype}" if plays else ""
        return Probe(path, name, bool(audio), bool(video), media_type, codec == "h264" and kind != "avi")
