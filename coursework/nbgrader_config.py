"""Run nbgrader from this folder."""

import os
import sysconfig

from nbgrader.preprocessors import ClearHiddenTests, GetGrades, NbGraderPreprocessor


class ForgetCopies(NbGraderPreprocessor):
    """A copied cell brings its grade_id along, and that stops the run. The last one keeps it."""

    def preprocess(self, notebook, resources):
        seen = set()
        for cell in reversed(notebook.cells):
            grade_id = cell.metadata.get("nbgrader", {}).get("grade_id")
            if grade_id in seen:
                cell.metadata.pop("nbgrader", None)
            seen.add(grade_id)
        return notebook, resources


class HideTracebacks(NbGraderPreprocessor):
    """A traceback quotes its cell, hidden tests and all. Keep just the message."""

    def preprocess_cell(self, cell, resources, index):
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]
        return cell, resources


# nbgrader calls the alembic command, even if its environment has not been activated.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "chesslab"

# cl.check stops an endless loop by itself. This is for one that a student runs in a cell.
c.Execute.timeout = 180
c.Execute.interrupt_on_timeout = True
c.Execute.store_widget_state = False

c.Autograde.sanitize_preprocessors.prepend([ForgetCopies])

c.GenerateFeedback.preprocessors = [
    GetGrades,
    ClearHiddenTests,
    HideTracebacks,
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
