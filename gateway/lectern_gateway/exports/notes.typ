#let notes = json("content.json")
#set document(title: notes.title)
#set page(margin: 2cm, numbering: "1")
#set text(size: 11pt, lang: notes.language)

#heading(level: 1, notes.title)
#for warning in notes.warnings { par(emph(warning)) }
#for section in notes.sections {
  if section.lecture != "" { heading(level: 1, section.lecture) }
  heading(level: 2, section.title)
  list(..section.points.map(point => {
    if "term" in point [#strong(point.term): ]
    for (n, part) in point.parts.enumerate() { if calc.odd(n) { strong(part) } else { part } }
    [ #link(point.url, box(text(size: 8.5pt, fill: rgb("#0f6b68"), point.label)))]
  }))
  let pictures = section.slides.map(slide => link(slide.url, box(stroke: 0.5pt + gray, image(slide.name, alt: slide.title))))
  grid(columns: (1fr, 1fr), gutter: 8pt, ..pictures)
}
