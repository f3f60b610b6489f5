"""The delivery report's features in plain words, as a table and as charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from lectern_gateway.exports.links import Links
from lectern_gateway.exports.svg import FAINT, WIDTH, Canvas, TimeAxis, colour
from lectern_gateway.exports.tables import csv_download
from lectern_gateway.exports.timed_text import clock
from lectern_gateway.index.insight_views import DeliveryReport, LectureDelivery
from lectern_gateway.index.views import Download


@dataclass(frozen=True)
class Feature:
    en: str
    it: str
    unit: str = ""

    def name(self, language: str) -> str:
        return self.it if language == "it" else self.en

    def written(self, value: float) -> str:
        return f"{100 * value:.3g} %" if self.unit == "%" else f"{float(f'{value:.3g}'):g} {self.unit}".strip()


FEATURES = {
    "speech_rate": Feature("Syllables a second, with pauses", "Sillabe al secondo, con le pause"),
    "articulation_rate": Feature("Syllables a second, while speaking", "Sillabe al secondo, senza le pause"),
    "syllable_duration": Feature("Length of a syllable", "Durata di una sillaba", "s"),
    "pitch": Feature("Pitch of the voice", "Altezza della voce", "Hz"),
    "pitch_variation": Feature("How much the pitch varies", "Quanto varia l'intonazione", "%"),
    "loudness": Feature("Loudness", "Volume percepito"),
    "modulated_loudness": Feature("Loudness of changes in the sound", "Volume dei cambiamenti del suono"),
    "rms_energy": Feature("Level of the signal (RMS)", "Livello del segnale (RMS)"),
    "log_hnr": Feature("Voice against noise (HNR)", "Voce rispetto al rumore (HNR)", "dB"),
    "harmonicity": Feature("Clearness of the harmonics", "Nitidezza delle armoniche", "%"),
    "jitter": Feature("Unevenness of pitch (jitter)", "Irregolarità dell'altezza (jitter)", "%"),
    "delta_jitter": Feature("Change in that unevenness", "Variazione di tale irregolarità", "%"),
    "shimmer": Feature("Unevenness of level (shimmer)", "Irregolarità del livello (shimmer)", "%"),
    "highlighting": Feature("Large-type terms said with stress", "Termini in grande detti con enfasi", "%"),
    "text_ratio": Feature("Share of a slide that is text", "Parte della slide con testo", "%"),
    "text_ratio_variance": Feature("Variance of the share of text", "Varianza della parte con testo"),
    "image_ratio": Feature("Share of a slide that is images", "Parte della slide con immagini", "%"),
    "image_ratio_variance": Feature("Variance of the share of images", "Varianza della parte con immagini"),
    "detail": Feature("Words said for each word shown", "Parole dette per parola mostrata"),
    "detail_variance": Feature("Variance of words said", "Varianza delle parole dette"),
    "coverage": Feature("A slide's words that are said", "Parole della slide che vengono dette", "%"),
    "coverage_variance": Feature("Variance of those", "Varianza di tali parole"),
}
_FLAGGED_ON = {
    "rushed": "articulation_rate",
    "monotone": "pitch_variation",
    "quiet": "rms_energy",
    "unexplained": "coverage",
}
_LEFT, _ROW = 290, 46
# So that differences too small to hear do not fill the row.
_SMALLEST_RANGE = 0.2


def export_report(report: DeliveryReport, kind: str, links: Links, course: str, language: str) -> Download:
    if kind == "chart":
        return _chart(report.lectures, links, course, language).as_download(f"{course} delivery")
    rows = [(x.lecture, *("" if value is None else value for value in x.features.values())) for x in report.lectures]
    return csv_download(f"{course} delivery", [("lecture", *FEATURES), *rows])


def _chart(lectures: Sequence[LectureDelivery], links: Links, course: str, language: str) -> Canvas:
    """A row of bars for each feature that has values. They rise and fall from its median."""
    if len(lectures) == 1:
        spans = [(lectures[0], s.start, s.end, s.features) for s in lectures[0].stretches]
    else:
        spans = [
            (x, 0, links.lectures[x.lecture].duration_ms / 1000, {k: v for k, v in x.features.items() if v is not None})
            for x in lectures
        ]
    rows = {
        name: own
        for name in FEATURES
        if (own := [(x, a, b, values[name]) for x, a, b, values in spans if name in values])
    }
    canvas = Canvas(course, height := 34 + _ROW * len(rows))
    axis = TimeAxis([x.lecture for x in lectures], links, _LEFT)
    axis.draw(canvas, 24, height - 8)
    for n, (name, bars) in enumerate(rows.items()):
        feature = FEATURES[name]
        base = 24 + _ROW * (n + 1)
        values = [value for *_, value in bars]
        usual, middle = median(values), base - _ROW / 2
        scale = (_ROW / 2 - 3) / max(1e-9, _SMALLEST_RANGE * abs(usual), *(abs(value - usual) for value in values))
        canvas.add("text", feature.name(language), x=_LEFT - 8, y=base - 22, text_anchor="end")
        extent = f"{feature.written(min(values))} – {feature.written(max(values))}"
        canvas.add("text", extent, x=_LEFT - 8, y=base - 7, text_anchor="end", fill=FAINT, font_size=11)
        canvas.add("line", x1=_LEFT, x2=WIDTH - 14, y1=middle, y2=middle, stroke=FAINT)
        for lecture, start, end, value in bars:
            is_flagged = len(lectures) == 1 and any(
                _FLAGGED_ON[f.kind] == name and f.start <= start and end <= f.end for f in lecture.findings
            )
            link = (
                links.to(lecture.lecture, start),
                f"{links.title(lecture.lecture)}, {clock(start)}: {feature.written(value)}",
            )
            box = {"x": axis.x(lecture.lecture, start), "width": max(1.5, (end - start) * axis.scale - 1)}
            tall = max(2.0, abs(value - usual) * scale)
            canvas.add(
                "rect",
                "",
                link,
                y=middle - tall * (value > usual),
                height=tall,
                fill=colour(is_flagged),
                fill_opacity=1 if is_flagged else 0.6,
                **box,
            )
    return canvas
