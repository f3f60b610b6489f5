import inspect
import subprocess
import sys
import tarfile

import pytest

from lectern import Library
from lectern.cli.main import app
from lectern_core import limits
from lectern_core.settings import Settings
from samples import ITALIAN, ROOT, write_captions


def test_generated_code_matches_the_protos(tmp_path):
    subprocess.run([ROOT / "scripts/generate_protos.sh", sys.executable, tmp_path], cwd=ROOT, check=True)
    generated = {path.name: path.read_text() for path in (tmp_path / "lectern_core/v1").iterdir()}
    assert generated == {path.name: path.read_text() for path in (ROOT / "core/lectern_core/v1").glob("*_pb2*")}


def test_every_setting_command_and_method_is_documented():
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    names = [f"LECTERN_{name.upper()}" for name in Settings.model_fields]
    names += [f"lectern {command.name}" for command in app.registered_commands]
    names += [
        f"`{name}(" for name, value in inspect.getmembers(Library) if callable(value) and not name.startswith("_")
    ]
    names += [f"{limits.MAX_FILES:,}", f"{limits.MAX_LECTURE_HOURS} hours"]
    assert [name for name in names if name not in manual] == []


@pytest.mark.parametrize("archive", sorted((ROOT / "tests/stored").glob("*.tar.gz")), ids=lambda path: path.name)
@pytest.mark.parametrize("kept", ["data", "restored"])
def test_data_stored_in_every_released_format_opens_and_grows(archive, kept, tmp_path):
    with tarfile.open(archive) as stored:
        stored.extractall(tmp_path, filter="data")
    with Library(tmp_path / "restored") as library:
        library.restore(tmp_path / "databases.tar")
    with Library(tmp_path / kept) as library:
        assert library.lectures("databases")[2].title == "Going fast"
        assert library.search("databases", "loser")
        assert library.term("databases", "B-tree").term.text == "balanced tree"
        assert "email:ada@example.edu" in [member.principal for member in library.sharing.members("databases")]
        assert len(library.lectures("databases")) == 4
        assert library.search("databases", "referential integrity")[0].lecture == "01-tables-and-keys"
        topic = library.term("databases", "deadlock").topic
        assert library.index(write_captions(tmp_path / "05.srt", ITALIAN), "databases").lectures == 5
        assert library.topic("databases", topic.id).topic.terms
