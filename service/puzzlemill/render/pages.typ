// Puts marks on pages. Python has decided where each one goes: see marks.py.
//
// The data is {title, author, lang, fonts, width, height, pages: [{drawings, boxes, texts}]}. Given
// `pieces` instead of pages, the document holds only their widths, for a query to read.

#let data = json(bytes(sys.inputs.data))
#let serif = data.fonts + ("Libertinus Serif",)
#let faces = (
  roman: (font: serif),
  bold: (font: serif, weight: "bold"),
  italic: (font: serif, style: "italic"),
  sans: (font: data.sans),
  sans-bold: (font: data.sans, weight: "bold"),
  mono: (font: "DejaVu Sans Mono"),
)

#set text(
  lang: data.lang, top-edge: "baseline", bottom-edge: "baseline", overhang: false,
  cjk-latin-spacing: none,
)

// A printer makes an RGB grey of several inks, and a true grey of black alone.
#let ink(hex) = {
  let (red, green, blue, _) = rgb(hex).components()
  if red == green and green == blue { luma(red) } else { rgb(hex) }
}

#if "pieces" in data {
  set text(100pt, ..faces.at(data.face))
  // Between bars, so that no space or punctuation is trimmed as it would be at the end of a line.
  let width(piece) = measure(text("|" + piece + "|")).width
  context [#metadata(data.pieces.map(piece => (width(piece) - width("")) / 100pt)) <widths>]
} else {
  set document(title: data.title, author: data.author, date: none)
  set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt)
  let anchors = (start: (left, 0), middle: (center, 0.5), end: (right, 1))
  for marks in data.pages {
    page({
      for (x, y, width, svg) in marks.drawings {
        place(top + left, dx: x * 1pt, dy: y * 1pt, image(bytes(svg), width: width * 1pt))
      }
      for (x, y, width, height, colour) in marks.boxes {
        let stroke = data.line_width * 1pt + ink(colour)
        let shape = if height == 0 { line(length: width * 1pt, stroke: stroke) } else {
          rect(width: width * 1pt, height: height * 1pt, stroke: stroke)
        }
        place(top + left, dx: x * 1pt, dy: y * 1pt, shape)
      }
      for ((size, face, anchor, colour, is-rtl), lines) in marks.texts {
        set text(size * 1pt, fill: ink(colour), dir: if is-rtl { rtl } else { ltr }, ..faces.at(face))
        let (side, share) = anchors.at(anchor)
        for (x, y, words) in lines {
          // A row of labels comes as pairs of a gap and a label.
          if type(words) == array { words = for (gap, label) in words { h(gap * 1pt); label } }
          place(top + side, dx: (x - share * data.width) * 1pt, dy: y * 1pt, words)
        }
      }
    })
  }
}
