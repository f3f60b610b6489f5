"""Train a compact Stanza part-of-speech tagger from a folder of Universal Dependencies treebanks.

Usage: python scripts/train_tagger.py TREEBANKS LANGUAGE [--epochs N] [--score-only]

The folder holds files named as UD names them (`en_ewt-ud-train.conllu`), gzipped or not.
"""

import argparse
import gzip
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from stanza import Document
from stanza.models import tagger
from stanza.models.pos.data import Dataset
from stanza.models.pos.trainer import Trainer
from stanza.utils.conll import CoNLL

SHIPPED = Path(__file__).parents[1] / "services/nlp/lectern_nlp/taggers"
SENTENCES_PER_BATCH = 48
NETWORK = (
    "--no_pretrain --share_hid --num_layers 1 --hidden_dim 100 --deep_biaff_hidden_dim 100 "
    "--word_emb_dim 64 --word_cutoff 2 --char_bidirectional --char_emb_dim 32 --char_hidden_dim 64 "
    "--transformed_dim 80 --dropout 0.3 --word_dropout 0.05 --lr 0.006 --beta2 0.98"
)

Sentence = list[dict[str, str]]


@dataclass(frozen=True)
class Recipe:
    scored_on: str
    """The treebank whose dev and test files are held out. Every other file is trained on."""
    epochs: int
    fused_tokens: bool
    """Also teach tokens as written ("della"), because lectern does not split them into words."""
    left_out: tuple[str, ...] = ()


RECIPES = {
    "en": Recipe("en_ewt", epochs=24, fused_tokens=False),
    "it": Recipe("it_markit", epochs=40, fused_tokens=True, left_out=("it_old",)),
}


def read_treebank(path: Path, *, fused: bool, with_xpos: bool = False) -> list[Sentence]:
    """Read syntactic words or, if `fused`, written tokens that carry the tag of their first word."""
    raw = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    sentences = []
    for sentence in CoNLL.conll2doc(input_str=raw.decode()).sentences:
        units = (
            [(token.text, token.words[0]) for token in sentence.tokens]
            if fused
            else [(word.text, word) for word in sentence.words]
        )
        sentences.append(
            [{"text": text, "upos": word.upos, "xpos": word.xpos if with_xpos else word.upos} for text, word in units]
        )
    return sentences


def as_spoken(sentences: list[Sentence]) -> list[Sentence]:
    """Lower the case, drop the punctuation and run short sentences together, as automatic captions do."""
    runs: list[Sentence] = []
    for sentence in sentences:
        words = [{**word, "text": word["text"].lower()} for word in sentence if word["upos"] != "PUNCT"]
        if runs and len(runs[-1]) + len(words) <= 30:
            runs[-1] += words
        elif words:
            runs.append(words)
    return runs


def document(sentences: list[Sentence]) -> Document:
    return Document([[{"id": (n,), **word} for n, word in enumerate(s, 1)] for s in sentences])


def batches(forms: list[Dataset], shares: list[float]) -> Iterator[object]:
    """One epoch: a share of each form of the text, in shuffled batches of similar length."""
    loaders = []
    for form, share in zip(forms, shares, strict=True):
        chosen = random.sample(range(len(form)), int(share * len(form)))
        chosen.sort(key=lambda row, form=form: len(form.data[row].text) // 3)
        groups = [chosen[n : n + SENTENCES_PER_BATCH] for n in range(0, len(chosen), SENTENCES_PER_BATCH)]
        loaders += [form.to_loader(batch_sampler=[group]) for group in groups]
    random.shuffle(loaders)
    for loader in loaders:
        yield from loader


def accuracy(trainer: Trainer, sentences: list[Sentence]) -> float:
    data = Dataset(document(sentences), trainer.args, None, vocab=trainer.vocab, evaluation=True)
    right = 0
    with torch.no_grad():
        for batch in data.to_loader(batch_size=200):
            for row, tags in zip(batch.idx, trainer.predict(batch), strict=True):
                right += sum(word["upos"] == tag[0] for word, tag in zip(sentences[row], tags, strict=True))
    return right / sum(map(len, sentences))


def train(files: list[Path], dev: Path, language: str, epochs: int) -> Trainer:
    recipe = RECIPES[language]
    # Fine-grained tags are a useful second task, but only one treebank's are of one scheme.
    with_xpos = len(files) == 1
    words = [s for path in files for s in read_treebank(path, fused=False, with_xpos=with_xpos)]
    texts, shares = [words, as_spoken(words)], [0.7, 0.3]
    if recipe.fused_tokens:
        tokens = [s for path in files for s in read_treebank(path, fused=True)]
        texts, shares = [words, tokens, as_spoken(tokens)], [0.45, 0.2, 0.35]

    args = tagger.parse_args([*NETWORK.split(), "--lang", language, "--shorthand", f"{language}_lectern"])
    fused_only = {w["text"] for s in texts[-1] for w in s} - {w["text"].lower() for s in words for w in s}
    counted = words + [[w] for s in texts[-1] for w in s if w["text"] in fused_only]
    vocab = Dataset.init_vocab([document(counted)], args)
    forms = [Dataset(document(text), args, None, vocab=vocab) for text in texts]
    trainer = Trainer(args=args, vocab=vocab, device="cpu")
    torch.nn.init.normal_(trainer.model.word_emb.weight, std=0.1)

    held_out = read_treebank(dev, fused=False)
    for epoch in range(epochs):
        for optimizer in trainer.optimizers.values():
            for group in optimizer.param_groups:
                group["lr"] = args["lr"] * min(1.0, 1.5 * (1 - epoch / epochs))
        for batch in batches(forms, shares):
            trainer.update(batch)
        print(f"epoch {epoch + 1}: dev UPOS {accuracy(trainer, held_out):.2%}", flush=True)
    return trainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path)
    parser.add_argument("language", choices=RECIPES)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--output", type=Path, default=SHIPPED)
    parser.add_argument("--score-only", action="store_true", help="score the saved tagger")
    options = parser.parse_args()
    recipe, model = RECIPES[options.language], options.output / f"{options.language}.pt"

    files = sorted(options.treebanks.rglob(f"{options.language}_*-ud-*.conllu*"))
    dev, test = (
        next(path for path in files if path.name.startswith(f"{recipe.scored_on}-ud-{part}"))
        for part in ("dev", "test")
    )
    if not options.score_only:
        random.seed(0)
        torch.manual_seed(0)
        torch.set_num_threads(1)
        taught = [f for f in files if f not in (dev, test) and not f.name.startswith(recipe.left_out)]
        train(taught, dev, options.language, options.epochs or recipe.epochs).save(str(model))

    saved = Trainer(model_file=str(model), device="cpu")
    written = accuracy(saved, read_treebank(test, fused=False))
    spoken = accuracy(saved, as_spoken(read_treebank(test, fused=recipe.fused_tokens)))
    print(f"{test.name}: UPOS {written:.2%} as written, {spoken:.2%} in lower case without punctuation")


if __name__ == "__main__":
    main()
