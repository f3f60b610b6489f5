"""Measures summaries and answers, on courses that are already indexed in LECTERN_DATA.

python benchmarks/summaries.py methods COURSE             each method's notes from speech, against the slides' words
python benchmarks/summaries.py sample COURSE...           50 sentences to judge, and 50 of LexRank's on the raw text
python benchmarks/summaries.py declined QUESTIONS COURSE...   a JSON Lines file, asked of each course
python benchmarks/summaries.py writer COURSE MODEL        beside plain transformers
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import get_args

import numpy as np

from lectern import Library
from lectern_core.languages import everyday_words
from lectern_core.normaliser import WORD, stem
from lectern_core.settings import load_settings
from lectern_core.v1.summaries_pb2 import Section
from lectern_gateway.operations.arguments import Method
from lectern_summarize.local_model import load_model
from lectern_summarize.published import by_sumy
from lectern_summarize.writing import INSTRUCTION, MOST_TOKENS, sentences_of


def content(text: str) -> list[str]:
    return [stem(word, "en") for word in WORD.findall(text.lower()) if word not in everyday_words("en")]


def methods(library: Library, course: str) -> None:
    """Slides are the lecturer's own summary. Precision is the measure, since methods write at different lengths."""
    for method in get_args(Method):
        scores = []
        for lecture in library.lectures(course):
            shown = set(content(" ".join(slide.text for slide in library.slides(course, lecture.name))))
            notes = library.notes(course, lecture.name, method=method, combine="speech")
            words = content(" ".join(point.text for section in notes.sections for point in section.points))
            scores.append(
                (np.mean([word in shown for word in words]), len(shown & set(words)) / len(shown), len(words))
            )
        print(
            "{:<10} on the slides {:.0%}; of the slides' words {:.0%}; length {:.0f}".format(
                method, *np.mean(scores, 0)
            )
        )


def sample(library: Library, *courses: str) -> None:
    dice, ours, theirs = random.Random(0), [], []
    for n, course in enumerate(courses):
        count, raw = len(range(n, 50, len(courses))), []
        ours += dice.sample([(course, s) for topic in library.outline(course).topics for s in topic.statements], count)
        for topic in dice.sample(topics := library.topics(course), min(len(topics), count)):
            span = max(topic.taught, key=lambda span: span.end - span.start)
            lines = [x.text for x in library.transcript(course, span.lecture) if span.start <= x.start < span.end]
            texts = own if len(own := sentences_of(" ".join(lines))) > len(lines) / 10 else lines
            raw += by_sumy(texts[:300], library.lectures(course)[0].language, "lexrank", Section(length=3))
        theirs += dice.sample(raw, count)
    for n, (course, statement) in enumerate(ours, 1):
        lines = [
            x.text
            for x in library.transcript(course, statement.lecture)
            if x.end >= statement.start and x.start <= statement.end
        ]
        said = iter(WORD.findall(" ".join(lines).lower()))
        print(n, statement.text, "" if all(w in said for w in WORD.findall(statement.text.lower())) else f"| {lines}")
    print("LexRank:", *(f"{n} {text}" for n, text in enumerate(theirs, 1)), sep="\n")


def declined(library: Library, questions: str, *courses: str) -> None:
    asked = [json.loads(line)["question"] for line in Path(questions).read_text().splitlines()]
    asked = random.Random(1).sample(asked, min(300, len(asked)))
    for course in courses:
        refused = [not library.ask(course, question).covered for question in asked]
        print(f"{course}: {np.mean(refused):.1%} of {len(asked)}")


def writer(library: Library, course: str, name: str) -> None:
    import transformers

    settings = load_settings()
    texts = [
        " ".join(s.text for s in topic.statements) for topic in library.outline(course).topics if topic.statements
    ][:16]
    model = load_model(settings.models, name, "cpu", settings.threads)
    prompts = [model.prompt(INSTRUCTION, text) for text in texts]
    began = time.perf_counter()
    words = sum(len(text.split()) for text in model.write(prompts, MOST_TOKENS))
    print(f"lectern: {words} words in {(ours := time.perf_counter() - began):.1f} s")
    is_chat = not transformers.AutoConfig.from_pretrained(name).is_encoder_decoder
    plain = (
        (transformers.AutoModelForCausalLM if is_chat else transformers.AutoModelForSeq2SeqLM)
        .from_pretrained(name)
        .float()
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side="left" if is_chat else "right")
    for size in (1, len(prompts)):
        began, words = time.perf_counter(), 0
        for n in range(0, len(prompts), size):
            batch = tokenizer(prompts[n : n + size], return_tensors="pt", padding=True)
            written = plain.generate(**batch, max_new_tokens=MOST_TOKENS, do_sample=False, no_repeat_ngram_size=4)
            written = written[:, batch.input_ids.shape[1] * is_chat :]
            words += sum(len(text.split()) for text in tokenizer.batch_decode(written, skip_special_tokens=True))
        theirs = time.perf_counter() - began
        print(f"transformers in batches of {size}: {words} words in {theirs:.1f} s, {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    with Library() as opened:
        {"methods": methods, "sample": sample, "declined": declined, "writer": writer}[sys.argv[1]](
            opened, *sys.argv[2:]
        )
