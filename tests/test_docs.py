"""The manual's examples, run as they are written."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
import typer
from typer.testing import CliRunner

from decks import DECK, write_deck
from lectern import Library
from lectern.cli.main import app
from samples import ROOT, SPEECH, SPEECH_CAPTIONS, copy_example, serving, write_recording

PAGES = {path.name: path.read_text() for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def commands(page, language="sh"):
    lines = (line for block in blocks(page, language) for line in block.replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("lectern ")]


@pytest.fixture(scope="module")
def workplace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reader")
    write_deck(copy_example(folder / "lectures") / f"{SPEECH.stem}.pdf", DECK[:3])
    write_deck(folder / "syllabus.pdf")
    shutil.copy(SPEECH_CAPTIONS, folder / "week5.srt")
    (folder / "themes.csv").write_text(blocks("themes.md", "csv")[0])
    with Library(folder / "my-data") as library:
        library.index(folder / "lectures", "databases")
    return folder


@pytest.mark.parametrize("page", ["README.md", "slides.md", "notes.md", "maps.md", "themes.md", "delivery.md"])
def test_each_command_on_the_example_course_gives_something(page, workplace, monkeypatch):
    monkeypatch.chdir(workplace)
    for words in (words for words in commands(page) if words[0] not in ("index", "serve")):
        before = set(workplace.iterdir())
        done = CliRunner().invoke(app, [*words, "--data", "my-data"], catch_exceptions=False)
        assert done.exit_code == 0, words
        assert done.stdout_bytes or set(workplace.iterdir()) > before or "--clear" in words, words
    assert commands(page)


@pytest.mark.parametrize("page", PAGES)
def test_every_command_option_and_link_that_a_page_names_exists(page):
    for words in commands(page) + commands(page, "text"):
        command = typer.main.get_command(app)
        for word in words[:2]:
            command = command.commands[word] if hasattr(command, "commands") else command
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", " ".join(words))) <= known, words
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT if page == "README.md" else ROOT / "docs") / (path or page)
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        slugs = [re.sub(r"\]\(.*?\)|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
        assert target.exists() and (not anchor or anchor in slugs), (path, anchor)


def test_the_python_example_runs(workplace, monkeypatch, capsys):
    monkeypatch.chdir(workplace)
    exec(blocks("python.md", "python")[0], {})

    assert "foreign key" in capsys.readouterr().out


def test_the_http_and_grpc_examples_run(tmp_path):
    write_recording(tmp_path / "week1.mp4", {}, video_s=3)
    creating, editing = blocks("api.md", "sh")
    with serving(tmp_path / "data", "--grpc", "127.0.0.1:0") as url, Library(url) as library:

        def answers(lines):
            script = f"API={url}/api/v1\n" + "\n".join(lines).replace("curl", "curl -sS --fail-with-body")
            subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True, env=os.environ | {"no_proxy": "*"})

        answers(creating.splitlines()[1:-1])
        library.index(shutil.copy(SPEECH_CAPTIONS, tmp_path / "week1.vtt"), "databases")
        answers(creating.splitlines()[-1:])
        port = re.search(r"gRPC on port (\d+)", (tmp_path / "data.log").read_text())[1]
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("no_grpc_proxy", "127.0.0.1")
            exec(blocks("api.md", "python")[0].replace("9000", port), found := {})
        answers([editing])

        assert found["hits"][0].lecture == "week1"
        assert library.lectures("databases")[0].title == "Keys"
