"""The kit beside its peers and C. Each run is a fresh process, so every cache is cold."""

import re
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
SECONDS, BYTES = 20, 3 << 30
PEERS = ["CP-SAT", "python-constraint", "Graphillion"]
JOBS = {
    "count 6 kings on 6 x 6": "count king 6 6",
    "count 16 kings on 8 x 8": "count king 8 16",
    "count 24 kings on 12 x 12": "count king 12 24",
    "count 8 knights on 8 x 8": "count knight 8 8",
    "count 8 bishops on 8 x 8": "count bishop 8 8",
    "count 8 rooks on 8 x 8": "count rook 8 8",
    "count 5 queens on 8 x 8": "count queen 8 5",
    "count 10 queens": "count queen 10 10",
    "count 12 queens": "count queen 12 12",
    "find 64 queens": "find_queens 64",
    "closed tour on 20 x 20": "closed_tour 20",
    "closed tour on 50 x 50": "closed_tour 50",
    "count tours from a corner of 5 x 5": "count_tours 5",
}
AGAINST_C = {
    "count 12 queens": ("count queen 12 12", "queens 12"),
    "count 14 queens": ("count queen 14 14", "queens 14"),
    "plain tour on 6 x 6": ("plain_tour 6 0 0", "tour 6 0 0"),
    "plain tour on 7 x 7": ("plain_tour 7 0 0", "tour 7 0 0"),
    "plain tour on 8 x 8 from (7, 0)": ("plain_tour 8 7 0", "tour 8 7 0"),
}


def measure(command):
    """The answer and the best time of three runs, or of one if it is slow. None past a cap."""
    runs = []
    while len(runs) < 3 and (not runs or runs[0][1] < 5):
        try:
            done = subprocess.run(
                command,
                capture_output=True,
                text=True,
                timeout=SECONDS,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES)),
            )
        except subprocess.TimeoutExpired:
            return None
        if done.returncode:
            too_large = re.search("alloc|Memory|too many elements", done.stderr)
            assert done.returncode < 0 or too_large, done.stderr
            return None
        answer, seconds = done.stdout.split()[-2:]
        runs.append((answer, float(seconds)))
    return min(runs, key=lambda run: run[1])


def contest(name, job):
    return measure([sys.executable, HERE / "contestants.py", name, *job.split()])


def shown(result):
    return "capped" if result is None else f"{1000 * result[1]:,.1f}"


def against_peers():
    print(f"| work (ms) | kit | {' | '.join(PEERS)} | best peer / kit |\n|---|{'--:|' * 5}")
    for title, job in JOBS.items():
        kit, peers = contest("kit", job), [contest(name, job) for name in PEERS]
        finished = [each for each in peers if each]
        assert kit[0] != "False" and all(answer == kit[0] for answer, _ in finished), (job, peers)
        ratio = min((seconds for _, seconds in finished), default=SECONDS) / kit[1]
        cells = [title, *map(shown, [kit, *peers]), f"{'' if finished else 'over '}{ratio:,.0f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


def against_c():
    print("\n| work (ms) | kit | C | kit / C |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        program = Path(folder, "baselines")
        subprocess.run(["cc", "-O2", "-o", program, HERE / "baselines.c"], check=True)
        for title, (job, words) in AGAINST_C.items():
            kit, c = contest("kit", job), measure([program, *words.split()])
            assert kit[0] == c[0], (job, kit, c)
            print(f"| {title} | {shown(kit)} | {shown(c)} | {kit[1] / c[1]:.1f} |", flush=True)
