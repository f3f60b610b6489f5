import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from lectern import Library
from samples import run


@pytest.mark.parametrize("most_bytes", [0, 40_000])
def test_a_disk_that_takes_no_more_gives_a_message_and_the_command_finishes_later(folder, tmp_path, most_bytes):
    command = ["index", folder, "--course", "db", "--data", tmp_path / "data"]
    done = run(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes)))
    assert done.returncode == 1
    assert "catalogue.sqlite: it cannot be written" in done.stderr
    assert "Traceback" not in done.stderr
    with Library(tmp_path / "data") as library:
        assert not library.index(folder, "db").errors


def test_a_damaged_catalogue_is_named_and_left_as_it_is(tmp_path):
    (catalogue := tmp_path / "catalogue.sqlite").write_bytes(b"damaged" * 1000)
    assert run("list", "--data", tmp_path).stderr.startswith("error: catalogue.sqlite: it is damaged")
    assert catalogue.read_bytes() == b"damaged" * 1000


def test_two_commands_index_one_course_in_a_new_data_folder_together(folder, tmp_path, example):
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: run("index", folder, "--course", "db", "--data", tmp_path / "data"), range(2)))
    assert [done.returncode for done in both] == [0, 0]
    with Library(tmp_path / "data") as library:
        assert library.terms("db") == example.terms("db")
