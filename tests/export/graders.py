"""Each quiz format read back, and marked by nothing but what the file itself says."""

import html
import re
from base64 import b64decode
from dataclasses import dataclass
from functools import cache
from xml.parsers import expat
from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

from lxml import etree


@dataclass
class Quiz:
    ident: str
    shown: str
    """All the HTML that a student sees before answering, inputs taken out."""
    feedback: str
    files: dict
    options: list
    score: object
    """The share of the marks for a list of responses. A choice is given by its number."""

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]*>", "", self.shown))


def parsed(content):
    root = etree.fromstring(content)
    for element in root.iter():
        element.tag = etree.QName(element).localname
    etree.cleanup_namespaces(root)
    return root


def lowered(text):
    """Moodle and Canvas trim a response, and ignore case letter by letter."""
    return "".join(map(str.lower, text.strip()))


def parsed_by_moodle(content):
    """Its parser is given text in runs, which end at each entity, and drops the blank ones."""
    parser, tree = expat.ParserCreate(), etree.TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler = lambda run: run.strip() and tree.data(run)
    parser.Parse(content, True)
    return tree.close()


def read_moodle(folder):
    for file in sorted(folder.iterdir()):
        for question in parsed_by_moodle(file.read_bytes()):
            if question.get("type") != "category":
                yield moodle_quiz(question)


def moodle_quiz(question):
    text, form = question.findtext("questiontext/text"), question.get("type")
    answers = [
        (each.findtext("text"), int(each.get("fraction"))) for each in question.iter("answer")
    ]
    gap = re.compile(r"\{(\d*):(\w+):(.*?)(?<!\\)\}")

    def meant(key):
        assert not re.search(r"(?<![\\&])[#*]", key), "Moodle would see feedback or a wildcard."
        return lowered(re.sub(r"\\([*#}])", r"\1", html.unescape(key[1:])))

    gaps = [[meant(each) for each in keys.split("~")] for *_, keys in gap.findall(text)]

    def score(responses):
        if form == "multichoice":
            return answers[responses[0] - 1][1] / 100
        if form == "numerical":
            return sum(share for key, share in answers if float(key) == float(responses[0])) / 100
        pairs = zip(responses, gaps, strict=True)
        return sum(lowered(response) in keys for response, keys in pairs) / len(gaps)

    feedback = question.findtext("generalfeedback/text")
    files = {f"@@PLUGINFILE@@/{file.get('name')}": file.text for file in question.iter("file")}
    files |= dict(re.findall(r'src="(data:image/png;base64,([^"]+))"', feedback))
    return Quiz(
        question.findtext("idnumber"),
        gap.sub("", text),
        feedback,
        {address: b64decode(data) for address, data in files.items()},
        [re.sub(r"<[^>]*>", "", key) for key, _ in answers] if form == "multichoice" else [],
        score,
    )


def package(path, resource_type):
    """The documents of one type, and all files by name. The manifest must list just those."""
    with ZipFile(path) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = parsed(files.pop("imsmanifest.xml"))
    assert manifest.find("organizations") is not None
    assert sorted(manifest.xpath("//file/@href")) == sorted(files)
    return [files[name] for name in manifest.xpath(f"//*[@type='{resource_type}']/@href")], files


@cache
def schema_of(pattern):
    return etree.XMLSchema(
        etree.fromstring(
            '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a"><simpleType>'
            f'<restriction base="string"><pattern value={quoteattr(pattern)}/></restriction>'
            "</simpleType></element></schema>"
        )
    )


def matches_by_the_standard(pattern, text):
    element = etree.Element("a")
    element.text = text
    return schema_of(pattern).validate(element)


def read_qti(path, matches=matches_by_the_standard):
    documents, files = package(path, "imsqti_item_xmlv2p1")
    return [qti_quiz(parsed(document), files, matches) for document in documents]


def qti_quiz(item, files, matches):
    declared = {each.get("identifier"): each for each in item.iter("responseDeclaration")}
    inputs = item.xpath("itemBody//@responseIdentifier")
    choices = item.xpath("//simpleChoice")

    def score(responses):
        if choices:
            responses = [choices[responses[0] - 1].get("identifier")]
        values = dict(zip(inputs, map(str, responses), strict=True))

        def run(node):
            name = node.get("identifier")
            match node.tag:
                case "baseValue":
                    return float(node.text) if node.get("baseType") == "float" else node.text
                case "variable":
                    return values[name]
                case "correct":
                    return declared[name].findtext("correctResponse/value")
                case "mapResponse":
                    keys = declared[name].xpath("mapping/mapEntry[@caseSensitive='false']")
                    hits = [
                        key for key in keys if key.get("mapKey").lower() == values[name].lower()
                    ]
                    return sum(float(key.get("mappedValue")) for key in hits)
                case "match":
                    return run(node[0]) == run(node[1])
                case "patternMatch":
                    return bool(matches(node.get("pattern"), run(node[0])))
                case "isNull" | "not":
                    return not run(node[0])
                case "and":
                    return all(map(run, node))
                case "sum":
                    return sum(map(run, node))
                case "setOutcomeValue":
                    values[name] = run(node[0])
                case "responseCondition":
                    for branch in node:
                        if branch.tag == "responseElse":
                            return list(map(run, branch))
                        if run(branch[0]):
                            return list(map(run, branch[1:]))
                case _:
                    raise AssertionError(node.tag)
            return None

        for rule in item.find("responseProcessing"):
            run(rule)
        assert values["FEEDBACK"] == item.find("modalFeedback").get("identifier")
        return values["SCORE"] / float(item.xpath("string(*[@identifier='MAXSCORE']//value)"))

    shown, feedback = (
        etree.tostring(item.find(part), encoding="unicode")
        for part in ("itemBody", "modalFeedback")
    )
    options = [each.xpath("string()") for each in choices]
    return Quiz(item.get("identifier"), shown, feedback, files, options, score)


def read_canvas(path):
    documents, files = package(path, "imsqti_xmlv1p2")
    files = {f"$IMS-CC-FILEBASE$/{name}": content for name, content in files.items()}
    items = (item for document in documents for item in parsed(document).iter("item"))
    return [canvas_quiz(item, files) for item in items]


def canvas_quiz(item, files):
    form = item.xpath("string(.//*[fieldlabel='question_type']/fieldentry)")
    text = item.findtext("presentation/material/mattext")
    blanks = re.findall(r"\[(\w+)\]", text)
    labels = item.xpath(".//response_label")

    def typed(blank, response):
        for label in item.xpath(f".//response_lid[@ident='response_{blank}']//response_label"):
            if lowered(label.xpath("string()")) == lowered(response):
                return label.get("ident")
        return ""

    def score(responses):
        if form == "fill_in_multiple_blanks_question":
            pairs = zip(blanks, responses, strict=True)
            values = {f"response_{blank}": typed(blank, response) for blank, response in pairs}
        else:
            is_choice = form == "multiple_choice_question"
            value = labels[responses[0] - 1].get("ident") if is_choice else responses[0]
            values = {item.xpath("presentation/*/@ident")[0]: str(value)}

        def holds(test):
            if test.tag in ("or", "and", "other"):
                return (any if test.tag == "or" else all)(map(holds, test))
            value = values[test.get("respident")].strip()
            if test.tag == "varequal":
                return value == test.text
            return {"vargte": float.__ge__, "varlte": float.__le__}[test.tag](
                float(value), float(test.text)
            )

        met = [
            each
            for each in item.iter("respcondition")
            if all(map(holds, each.find("conditionvar")))
        ]
        return round(sum(float(each.findtext("setvar", "0")) for each in met) / 100, 6)

    options = [re.sub(r"<[^>]*>", "", label.xpath("string()")) for label in labels]
    return Quiz(
        item.get("ident"),
        re.sub(r"\[\w+\]", "", text),
        item.findtext("itemfeedback//mattext"),
        files,
        options if form == "multiple_choice_question" else [],
        score,
    )


READERS = {"moodle": read_moodle, "qti": read_qti, "canvas": read_canvas}
