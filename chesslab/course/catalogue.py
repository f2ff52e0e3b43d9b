"""Every task and prediction, by its name. Students' copies use these names, so they stay."""

from chesslab.course import (
    lesson_01,
    lesson_02,
    lesson_03,
    lesson_04,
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
from chesslab.course.colouring_task import COLOURING
from chesslab.course.maze_task import MAZE
from chesslab.course.sequence_tasks import PERMUTATIONS, SUBSETS
from chesslab.course.sudoku_task import SUDOKU
from chesslab.judging.task import Prediction, Task

_LESSONS = [warm_ups, lesson_01, lesson_02, lesson_03, lesson_04, lesson_05, lesson_06,
            lesson_07, lesson_08, lesson_09, lesson_10, lesson_11]  # fmt: skip
_EXERCISES = [each for lesson in _LESSONS for each in lesson.EXERCISES]
_TASKS = [*STANDARD_TASKS, PERMUTATIONS, SUBSETS, SUDOKU, MAZE, COLOURING, *_EXERCISES]
TASKS = {each.name: each for each in _TASKS if isinstance(each, Task)}
PREDICTIONS = {each.name: each for each in _EXERCISES if isinstance(each, Prediction)}
