"""Right programs for the puzzles that are not chess. The start of a name says which task."""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def permutations_with_flags(items):
    out, order, used = [], [], [False] * len(items)

    def grow():
        if len(order) == len(items):
            out.append(order[:])
        for index in range(len(items)):
            if not used[index]:
                used[index] = True
                order.append(items[index])
                grow()
                order.pop()
                used[index] = False

    grow()
    return out


def permutations_by_copies(items, order=()):
    if len(order) == len(items):
        return [order]
    out = []
    for item in items:
        if item not in order:
            out += permutations_by_copies(items, (*order, item))
    return out


def permutations_by_swapping(items):
    out = []

    def go(i):
        if i == len(items):
            out.append(items[:])
        for j in range(i, len(items)):
            items[i], items[j] = items[j], items[i]
            go(i + 1)
            items[i], items[j] = items[j], items[i]

    go(0)
    return out


def subsets_take_or_leave(items):
    out, bag = [], []

    def go(i):
        if i == len(items):
            out.append(set(bag))
            return
        go(i + 1)
        bag.append(items[i])
        go(i + 1)
        bag.pop()

    go(0)
    return out


def subsets_at_every_call(items):
    out = []

    def go(first, bag):
        out.append(bag)
        for i in range(first, len(items)):
            go(i + 1, bag + [items[i]])

    go(0, [])
    return out


def fits(grid, row, col, digit):
    n = len(grid)
    box = 2 if n == 4 else 3
    top, left = row - row % box, col - col % box
    for i in range(n):
        if digit in (grid[row][i], grid[i][col], grid[top + i // box][left + i % box]):
            return False
    return True


def sudoku_in_place(grid):
    for row in range(len(grid)):
        for col in range(len(grid)):
            if grid[row][col] == 0:
                for digit in range(1, len(grid) + 1):
                    if fits(grid, row, col, digit):
                        grid[row][col] = digit
                        if sudoku_in_place(grid):
                            return True
                        grid[row][col] = 0
                return False
    return True


def sudoku_on_copies(grid, at=0):
    n = len(grid)
    if at == n * n:
        return grid
    row, col = divmod(at, n)
    if grid[row][col]:
        return sudoku_on_copies(grid, at + 1)
    for digit in range(1, n + 1):
        if fits(grid, row, col, digit):
            fresh = [line[:] for line in grid]
            fresh[row][col] = digit
            if done := sudoku_on_copies(fresh, at + 1):
                return done
    return None


def maze_with_a_path(rows):
    way = []

    def go(r, c):
        if not (0 <= r < len(rows) and 0 <= c < len(rows[0])):
            return False
        if rows[r][c] == "#" or (r, c) in way:
            return False
        way.append((r, c))
        if (r, c) == (len(rows) - 1, len(rows[0]) - 1):
            return True
        for down, across in STEPS:
            if go(r + down, c + across):
                return True
        way.pop()
        return False

    return way if go(0, 0) else None


def maze_with_a_visited_list(rows):
    seen = []

    def go(r, c):
        is_inside = 0 <= r < len(rows) and 0 <= c < len(rows[0])
        if not is_inside or rows[r][c] == "#" or (r, c) in seen:
            return None
        seen.append((r, c))
        if (r, c) == (len(rows) - 1, len(rows[0]) - 1):
            return [(r, c)]
        for down, across in STEPS:
            if rest := go(r + down, c + across):
                return [(r, c), *rest]
        return None

    return go(0, 0)


def colouring_from_one(neighbours, k):
    shade = [0] * len(neighbours)

    def go(node):
        if node == len(neighbours):
            return True
        for colour in range(1, k + 1):
            if all(shade[other] != colour for other in neighbours[node]):
                shade[node] = colour
                if go(node + 1):
                    return True
                shade[node] = 0
        return False

    return shade if go(0) else None


def colouring_by_names(neighbours, k):
    shade = {}

    def go(node):
        if node == len(neighbours):
            return True
        for colour in ["red", "green", "blue", "gold"][:k]:
            if all(shade.get(other) != colour for other in neighbours[node]):
                shade[node] = colour
                if go(node + 1):
                    return True
                del shade[node]
        return False

    return shade if go(0) else None


TASKS = ("permutations", "subsets", "sudoku", "maze", "colouring")
PROGRAMS = {name: name.split("_")[0] for name in dir() if name.split("_")[0] in TASKS}
