"""Notebooks to HTML: nbconvert, with our templates, MathML and links between pages."""

import base64
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from posixpath import normpath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from hanoicourse.player.widget import SCRIPT, STYLE
from hanoicourse.teacher.fingerprint import KEY
from hanoicourse.teacher.site._views import PROGRESS, REPORT, SHEET, VIEW

HERE = Path(__file__).resolve().parent
TEMPLATES = HERE / "templates"
_TEMPLATES = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    trim_blocks=True,
    undefined=StrictUndefined,
)


class Lesson(NamedTuple):
    name: str  # of its file
    title: str
    question: str
    lang: str
    is_the_courses: bool
    minutes: int | None
    is_side_trip: bool
    is_drills: bool
    is_glossary: bool

    @property
    def page(self) -> str:
        stem = self.name.removesuffix(".ipynb")
        return f"{stem}{'.lesson' if stem.casefold() == 'index' else ''}.html"

    @property
    def in_lite(self) -> str:
        return f"lite/lab/index.html?path={quote(self.name)}"


def outline(name: str, file: bytes) -> Lesson:
    """A lesson's title is its first heading, and its question the bold line below."""
    try:
        notebook = nbformat.reads(file.decode(), as_version=4)
        cells, about = notebook.cells, notebook.metadata
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{name} is not a notebook: {error}") from None
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    text = re.sub(r"(?s)```.*?```", "", text)  # where # begins a comment
    opening = re.search(r"^# (.+)(?:\n+\*\*(.+)\*\*$)?", text, flags=re.MULTILINE)
    title, question = opening.groups("") if opening else (Path(name).stem, "")
    place = about["course"] if isinstance(about.get("course"), dict) else {}
    return Lesson(
        name,
        title,
        question,
        lang=str(about.get("lang", "en")),
        is_the_courses=KEY in about,
        minutes=place.get("minutes"),
        is_side_trip=bool(place.get("side_trip")),
        is_drills=bool(place.get("drills")),
        is_glossary=bool(place.get("glossary")),
    )


def neighbours(lesson: Lesson, lessons: Sequence[Lesson]) -> list[Lesson | None]:
    """The lessons before and after. The way passes the optional ones by."""
    if lesson.is_glossary:
        return [None, None]
    way = [each for each in lessons if not each.is_glossary]
    if not lesson.is_side_trip:
        way = [each for each in way if not each.is_side_trip]
    place = way.index(lesson)
    before = way[place - 1] if place > 0 else None
    after = way[place + 1] if place + 1 < len(way) else None
    return [before, after]


def assets() -> dict[str, bytes]:
    """The files that the pages share."""
    # A page that is opened from a file cannot import a module.
    script, exports = re.subn(r"^export default", "return", SCRIPT, flags=re.M)
    if exports != 1:
        raise ValueError("player.js must have one 'export default'.")
    wrapped = f'window.hanoiPlayer = (() => {{\n"use strict";\n{script}}})();\n'
    return {
        "player.js": wrapped.encode(),
        "player.css": STYLE.encode(),
        "site.js": (HERE / "site.js").read_bytes(),
        "site.css": (HERE / "site.css").read_bytes(),
        ".nojekyll": b"",  # or GitHub Pages leaves out the names that begin with _
    }


def download_script(notebook: bytes) -> bytes:
    """A page opened from a file may not fetch the notebook, but may run this."""
    return b'document.currentScript.dataset.file = "%s";\n' % base64.b64encode(notebook)


def index_page(lessons: Sequence[Lesson], runs: bool) -> str:
    markdown = MarkdownWithMath(_Renderer("The index", lessons, (), []))
    template = _TEMPLATES.get_template("index.html.j2")
    return template.render(
        lessons=[each for each in lessons if not (each.is_drills or each.is_glossary)],
        drills=[each for each in lessons if each.is_drills],
        glossary=_glossary(lessons),
        first=lessons[0],
        is_the_course=any(each.is_the_courses for each in lessons),
        markdown=markdown.render,
        runs=runs,
    )


def _glossary(lessons: Sequence[Lesson]) -> Lesson | None:
    return next((each for each in lessons if each.is_glossary), None)


def lesson_page(
    lesson: Lesson,
    notebook: NotebookNode,
    lessons: Sequence[Lesson],
    files: Collection[str],
    runs: bool,
    notes: list[str],
) -> str:
    """`files` are those that are published. A link to any other is told in `notes`."""

    def markdown(text: str, attachments: dict[str, Any] | None = None) -> str:
        renderer = _Renderer(lesson.name, lessons, files, notes, attachments)
        return MarkdownWithMath(renderer).render(text)

    exporter = HTMLExporter(
        template_name="base",
        template_file="cells.html.j2",
        extra_template_paths=[str(TEMPLATES)],
        filters={"markdown2html": markdown, "output_html": _output_html},
    )
    cells, _ = exporter.from_notebook_node(notebook)
    before, after = neighbours(lesson, lessons)
    return _TEMPLATES.get_template("lesson.html.j2").render(
        lesson=lesson,
        before=before,
        after=after,
        glossary=_glossary(lessons),
        cells=cells,
        runs=runs,
    )


def _output_html(data: dict[str, Any]) -> str:
    """Our own kinds of output. Nothing for those that nbconvert knows."""
    if VIEW in data:
        return _TEMPLATES.get_template("view.html.j2").render(data[VIEW])
    if REPORT in data:
        return _TEMPLATES.get_template("report.html.j2").render(html=data["text/html"])
    if SHEET in data:
        return _TEMPLATES.get_template("sheet.html.j2").render(text=data["text/plain"])
    if PROGRESS in data:
        return _TEMPLATES.get_template("progress.html.j2").render()
    return ""


class _Renderer(IPythonRenderer):
    def __init__(
        self,
        name: str,
        lessons: Sequence[Lesson],
        files: Collection[str],
        notes: list[str],
        attachments: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(escape=False, anchor_link_text="#", attachments=attachments)
        self._name, self._notes = name, notes
        self._published = {file: file for file in files}
        self._published |= {lesson.name: lesson.page for lesson in lessons}

    def inline_math(self, body: str) -> str:
        return self._mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return f'<span class="formula">{self._mathml(body, "block")}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if address := self._on_the_site(url):
            return super().link(text, address, title)
        self._notes.append(
            f"{self._name}: {unquote(url)} is not published, so its link is plain text."
        )
        return text

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if not self._on_the_site(url):
            raise ValueError(
                f"{self._name} has the image {unquote(url)[:80]}, which is not among "
                "the published files. Put it beside the notebook."
            )
        return super().image(text, url, title)

    def _on_the_site(self, url: str) -> str | None:
        parts = urlsplit(url)
        if parts.scheme or parts.netloc or not parts.path:
            return url
        found = self._published.get(normpath(unquote(parts.path)))
        return found and parts._replace(path=quote(found)).geturl()

    def _mathml(self, latex: str, display: str) -> str:
        problem = f"{self._name} has a formula that latex2mathml cannot read: {latex}"
        try:
            mathml = convert(latex, display=display)
        except Exception as error:  # its errors have no other base class
            raise ValueError(problem) from error
        if re.search(r"<mi>\\\w", mathml):  # an unknown command, passed on as it is
            raise ValueError(problem)
        # With a namespace, nbconvert renames the tags of a formula in a heading.
        return re.sub(r' xmlns="[^"]*"', "", mathml, count=1)
