TRICKY = {
    "ice cream": "<b>&amp; </p> ]]> cold",
    "T-shirt": "{1:SA:=x} {#1} [a] [answer1]",
    "o'clock": '=1+1 "quoted" \\(x\\) $$y$$',
    "rate": '#import "x.typ": * @ref @@PLUGINFILE@@/x',
    "crate": "two\nlines\x07\x1b and _____ a gap",
    "trace": "Smile ☺ (n) :-) https://example.org $IMS-CC-FILEBASE$",
    "café": "Où ça? « é » & & < >",
    "a{b}~c#t*e<&": "Signs in the answer",
}

JOBS = [
    {"kind": "maze", "count": 2, "seed": 1, "rows": 6, "cols": 7, "surface": "klein"},
    {"kind": "maze", "count": 1, "seed": 1, "rows": 7, "cols": 7, "generator": "obstacles"},
    {"kind": "crossword", "count": 1, "seed": 1, "words": TRICKY, "require_all": True},
    {"kind": "crossword", "count": 1, "seed": 1, "words": TRICKY, "surface": "mobius"},
    {"kind": "snake", "count": 1, "seed": 1, "surface": "mobius"},
    {"kind": "snake", "count": 1, "seed": 1, "generator": "shift"},
    {"kind": "snake", "count": 1, "seed": 1, "generator": "marathon", "foods": 30},
]
