"""For each student, a page of questions about their own code, and a key."""

from collections.abc import Iterator

import click

from chesslab.assessment.printing import save_papers
from chesslab.assessment.questions import Paper, Problem
from grading import originals
from grading.course import Assignment
from grading.processes import run_all
from grading.records import Record
from grading.recovery import recover
from grading.worker import Job, Step


def write(course: Assignment, records: list[Record], paper: str) -> None:
    steps = dict(run_all(_jobs(course, records)))
    papers = [_paper(record.student, steps[record.id]) for record in records]
    key = save_papers(papers, course.folder / "viva.pdf", paper)
    click.echo(f"The vivas are in viva.pdf, and their answers in {key.name}.")
    for each in (each for each in papers if not each.problems):
        click.echo(f"  No viva for {each.title!r}. {each.code[-1]!r}")


def _jobs(course: Assignment, records: list[Record]) -> Iterator[tuple[str, Job]]:
    for record in records:
        files = originals.keep(course.folder / "originals" / record.id, [])
        texts = recover(files, course).texts if files else {}
        yield record.id, course.job(texts)._replace(viva_of=record.id)


def _paper(student: str, steps: list[Step]) -> Paper:
    """It is on the last question whose answer runs, and does enough to ask about."""
    tried = [step for step in steps if not step.code and (step.results or step.trouble)]
    for step in (step for step in tried[::-1] if step.results):
        code, problems = step.results
        if problems:
            return Paper(student, code, [Problem(*each) for each in problems], is_brief=True)
    why = tried[-1].trouble or "The code does too little." if tried else "No code could be read."
    return Paper(student, ["There are no questions.", why], [])
