#let deck = json("content.json")
#set page(width: 540pt * deck.aspect, height: 540pt, margin: 0pt)
#for slide in deck.slides {
  page({
    for it in slide.images {
      let (width, height) = (it.width * 100%, it.height * 100%)
      place(dx: it.left * 100%, dy: it.top * 100%, image(it.name, width: width, height: height, fit: "stretch"))
    }
    for it in slide.lines {
      place(dx: it.left * 100%, dy: it.top * 100%, box(width: it.width * 110%, text(size: it.size * 500pt, it.text)))
    }
  })
}
