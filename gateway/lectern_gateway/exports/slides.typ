#for (n, slide) in json("content.json").enumerate() {
  let (width, height) = (540pt * slide.aspect, 540pt)
  page(width: width, height: height, margin: 0pt, {
    for (words, left, top, length, size) in slide.lines {
      let line = text(size: size * height, top-edge: "ascender", words)
      context {
        let natural = calc.max(1pt, measure(line).width)
        let fitted = scale(x: calc.max(1pt, length * width) / natural * 100%, origin: start, box(width: natural + 1pt, line))
        place(dx: left * width, dy: top * height, fitted)
      }
    }
    place(image(str(n) + ".jpg", width: width, height: height, fit: "stretch"))
  })
}
