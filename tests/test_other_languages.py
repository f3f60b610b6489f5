"""Other languages. Stanza's pipeline runs on small models made here, since its published ones need a download."""

import functools
import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from lectern import UnavailableError
from lectern_core.embedder import MULTILINGUAL, load_embedder
from lectern_core.model_cache import folder_name
from lectern_core.subwords import Subwords
from lectern_nlp.analysis import analyse
from lectern_nlp.published_tagger import PublishedTagger
from lectern_nlp.shipped_tagger import TAGGERS
from samples import ITALIAN, transcript_of


def train_tokenizer(work, target):
    from stanza.models import tokenizer

    lines = [line.replace("'", " ") for line in ITALIAN] * 4
    (work / "text").write_text("\n\n".join(lines) + "\n\n")
    labels = ["0".join("0" * (len(word) - 1) + "1" for word in line.split())[:-1] + "2" for line in lines]
    (work / "labels").write_text("\n\n".join(labels) + "\n\n")
    (work / "mwt.json").write_text("[]")
    rows = [
        "".join(f"{n}\t{w}\t_\t_\t_\t_\t{n - 1}\t_\t_\t_\n" for n, w in enumerate(line.split(), 1)) for line in lines
    ]
    (work / "gold").write_text("\n".join(rows) + "\n")
    files = {"txt_file": "text", "dev_txt_file": "text", "label_file": "labels", "dev_label_file": "labels"}
    files |= {"mwt_json_file": "mwt.json", "dev_conll_gold": "gold"}
    options = "--lang es --shorthand es_test --steps 150 --eval_steps 150 --lr0 0.01 --batch_size 8 --max_seqlen 100"
    paths = [part for option, name in files.items() for part in (f"--{option}", str(work / name))]
    tokenizer.main([*options.split(), *paths, "--save_dir", str(target.parent), "--save_name", target.name])


def test_another_language_is_tagged_by_stanza_with_no_download(tmp_path):
    home = tmp_path / "stanza"
    for processor in ("tokenize", "pos"):
        (home / "es" / processor).mkdir(parents=True)
    train_tokenizer(tmp_path, home / "es/tokenize/small.pt")
    shutil.copy(TAGGERS / "it.pt", home / "es/pos/small.pt")
    chosen = {"tokenize": "small", "pos": "small", "lemma": "identity"}
    listing = {name: {package: {}} for name, package in chosen.items()}
    resources = {"es": {"lang_name": "Spanish", "packages": {"default_fast": chosen, "default": chosen}, **listing}}
    (home / "resources.json").write_text(json.dumps(resources))
    (home / "es.ready").touch()

    analysis = analyse(transcript_of(ITALIAN[2], "es"), PublishedTagger(tmp_path, "es"))
    times = {
        analysis.forms[form]: ms for form, ms in zip(analysis.mention_form, analysis.mention_start_ms, strict=True)
    }
    assert times["chiave primaria"] == 400


def test_missing_models_name_the_command_that_fetches_them(tmp_path):
    (tmp_path / "stanza").mkdir()
    (tmp_path / "stanza/de.ready").touch()
    with pytest.raises(UnavailableError, match="lectern models --language de"):
        PublishedTagger(tmp_path, "de")


@functools.cache
def both_tokenizers(models):
    load_embedder(models, MULTILINGUAL)
    folder = max(models.glob(f"{folder_name(MULTILINGUAL)}-v?"))
    return Subwords(folder), Tokenizer.from_file(str(folder / "tokenizer.json"))


@given(
    st.lists(
        st.sampled_from(["perché", " ", "L’età", "Łódź", "µ", "½", "…", "<mask>", "λόγος", "数据", "C++", "\n"]),
        max_size=8,
    )
)
def test_the_latin_part_of_the_tokenizer_cuts_text_as_the_whole_does(settings, parts):
    subwords, whole = both_tokenizers(settings.models)

    assert subwords.ids("".join(parts)) == whole.encode("".join(parts)).ids
