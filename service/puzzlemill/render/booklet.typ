// A puzzle book: a title page, the rules, the puzzles and their answers.
//
// The data is {title, subtitle, lang, paper, fonts, headings, rules: [{title, text: [..]}],
// sections: [{per_page, puzzles: [card]}]}, the second section being the answers. A card is
// {number, title, id, svg, cells, aspect, least_width, caption, rtl, listings: [{title, items}]}.

#let book = json(bytes(sys.inputs.booklet))
#let muted = luma(95)
#let gap = 7mm
#let (paper-width, paper-height) = (a4: (210mm, 297mm), letter: (8.5in, 11in)).at(book.paper)
#let margin = (x: 16mm, top: 16mm, bottom: 19mm)
#let body = (width: paper-width - 2 * margin.x, height: paper-height - margin.top - margin.bottom)

#set document(title: book.title, date: none)
#set page(width: paper-width, height: paper-height, margin: margin)
#set text(font: book.fonts + ("Libertinus Serif",), size: 11pt, lang: book.lang, hyphenate: false)
#set smartquote(enabled: false)

#let header(card) = block(width: 100%, stroke: (bottom: 0.5pt), inset: (bottom: 1.6mm), {
  text(13pt, weight: "bold", str(card.number))
  h(2.5mm)
  text(10pt, card.title)
  h(1fr)
  text(6pt, font: "DejaVu Sans Mono", fill: muted, card.id)
})

#let listing(list) = {
  block(sticky: true, below: 0.7em, strong(list.title))
  grid(
    columns: (auto, 1fr), column-gutter: 0.6em, row-gutter: 0.6em, align: (end, start),
    ..list.items.map(((label, words)) => (strong(label), words)).flatten(),
  )
}

#let words(card, size, abreast) = {
  set text(size)
  set par(leading: 0.45em)
  set block(spacing: 1em)
  if card.caption != "" { align(center, text(0.92em, fill: muted, card.caption)) }
  set text(dir: if card.rtl { rtl } else { ltr })
  for lists in card.listings.chunks(abreast) {
    grid(columns: (1fr,) * lists.len(), column-gutter: 4mm, ..lists.map(listing))
  }
}

// No cell is drawn larger than a pencil needs.
#let picture(card, width) = image(
  bytes(card.svg), format: "svg", width: calc.min(width, card.cells * 20mm),
)

// The card laid out within a slot, or none if its text and a legible picture do not both fit.
#let fitted(card, width, height) = {
  let room = height - 10mm
  let least = calc.min(card.least_width * 1pt, body.width, (body.height - 30mm) * card.aspect)
  for (size, wanted) in ((10.5pt, 1.5), (9.5pt, 1.35), (8.5pt, 1.2), (7.5pt, 1)) {
    let below = words(card, size, 2)
    let used = measure(below, width: width).height
    let stacked = calc.min(width, (room - used - 2mm) * card.aspect)
    let beside = calc.min(width * 0.52, room * card.aspect)
    if card.listings != () and beside > stacked and beside >= least {
      let column = words(card, size, 1)
      if measure(column, width: width - beside - 4mm).height <= room {
        return grid(columns: (beside, 1fr), column-gutter: 4mm, picture(card, beside), column)
      }
    }
    if stacked >= calc.min(least * wanted, calc.max(least, width)) {
      return stack(spacing: 2mm, align(center, picture(card, stacked)), block(width: 100%, below))
    }
  }
}

// A card that is too full for its slot gets the next larger one, and finally as many pages as
// it needs, so that nothing ever overflows.
#let sheets(section) = context {
  let slots = ((2, 3), (2, 2), (1, 2), (1, 1)).filter(((x, y)) => x * y <= section.per_page)
  let rows = ()
  for card in section.puzzles {
    let placed = (across: 1, height: auto, cards: ())
    for (across, down) in slots {
      let width = (body.width - gap * (across - 1)) / across
      let height = (body.height - gap * (down - 1)) / down - 0.1mm
      let content = fitted(card, width, height)
      if content != none {
        if down == 1 { content = block(height: height - 10mm, { v(1fr); content; v(2fr) }) }
        let whole = stack(spacing: 3mm, header(card), content)
        placed = (across: across, height: height, cards: (whole,))
        break
      }
    }
    if placed.cards == () {
      let width = calc.min(body.width, (body.height - 20mm) * card.aspect, card.least_width * 1.4pt)
      placed.cards = ({ header(card); align(center, picture(card, width)); words(card, 9pt, 2) },)
    }
    if rows != () and rows.last().cards.len() < rows.last().across and placed.across == 2 {
      rows.last().cards += placed.cards
      rows.last().height = calc.max(rows.last().height, placed.height)
    } else {
      rows.push(placed)
    }
  }
  for row in rows {
    if row.height == auto {
      pagebreak(weak: true)
      row.cards.first()
      pagebreak(weak: true)
    } else {
      let cards = grid(columns: (1fr,) * row.across, column-gutter: gap, ..row.cards)
      block(height: row.height, breakable: false, spacing: gap, cards)
    }
  }
}

#let folio = context align(center, text(9pt, fill: muted, str(counter(page).get().first())))

#align(center + horizon, {
  line(length: 30%, stroke: 1.5pt)
  v(6mm)
  let size = if book.title.len() > 60 { 22pt } else { 36pt }
  par(leading: 0.5em, text(size, weight: "bold", book.title))
  v(6mm)
  line(length: 30%, stroke: 1.5pt)
  v(6mm)
  text(14pt, fill: muted, book.subtitle)
  v(50mm)
})

#if book.rules != () {
  page(footer: folio, {
    heading(text(20pt, book.headings.at(0)))
    for rule in book.rules {
      heading(level: 2, outlined: false, bookmarked: false, rule.title)
      for paragraph in rule.text { par(paragraph) }
    }
  })
  for (name, section) in book.headings.slice(1).zip(book.sections) {
    let running = align(center, text(9pt, fill: muted, tracking: 1pt, upper(name)))
    set page(header: running, footer: folio)
    place(hide(heading(name)))
    sheets(section)
  }
}
