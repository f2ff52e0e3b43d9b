"""Run nbgrader from this folder."""

from nbgrader.preprocessors import ClearHiddenTests, GetGrades, NbGraderPreprocessor


class HideTracebacks(NbGraderPreprocessor):
    """A traceback quotes its cell, hidden tests and all. Keep just the message."""

    def preprocess_cell(self, cell, resources, index):
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]
        return cell, resources


c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "chesslab"

# cl.check stops an endless loop by itself. This is for one that a student runs in a cell.
c.Execute.timeout = 180
c.Execute.interrupt_on_timeout = True
c.Execute.store_widget_state = False

c.GenerateFeedback.preprocessors = [
    GetGrades,
    ClearHiddenTests,
    HideTracebacks,
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
