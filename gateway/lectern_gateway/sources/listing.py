from dataclasses import dataclass, field
from pathlib import Path

FILES = ("captions", "media", "deck")


@dataclass(frozen=True)
class Location:
    place: str | Path
    """A URL, or a file of this machine."""
    checksum: str = ""


@dataclass(frozen=True)
class Entry:
    external_id: str
    course_key: str
    """What the course is known by, even after someone renames it here."""
    course: str
    title: str
    date: str = ""
    player_url: str = ""
    roles: dict[str, str] = field(default_factory=dict)
    """By group or email address. Empty if who may see it is not known."""
    files: dict[str, Location] = field(default_factory=dict)


@dataclass
class Listing:
    source: str
    entries: list[Entry] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    unusable: set[str] = field(default_factory=set)
    """The ids that are listed but cannot be used now, and so are not deleted. "" stands for one that is unreadable."""
