"""Every task and prediction, by its name. Students' copies use these names, so they stay."""

from chesslab.course import (
    lesson_01,
    lesson_02,
    lesson_03,
    lesson_05,
    lesson_06,
    lesson_07,
    lesson_08,
    lesson_09,
    lesson_10,
    lesson_11,
    warm_ups,
)
from chesslab.course.chess_tasks import STANDARD_TASKS
from chesslab.course.puzzle_tasks import OTHER_TASKS
from chesslab.judging.task import Prediction, Task

_LESSONS = [warm_ups, lesson_01, lesson_02, lesson_03, lesson_05, lesson_06,
            lesson_07, lesson_08, lesson_09, lesson_10, lesson_11]  # fmt: skip
_EXERCISES = [each for lesson in _LESSONS for each in lesson.EXERCISES]
TASKS = STANDARD_TASKS | OTHER_TASKS | {e.name: e for e in _EXERCISES if isinstance(e, Task)}
PREDICTIONS = {each.name: each for each in _EXERCISES if isinstance(each, Prediction)}
