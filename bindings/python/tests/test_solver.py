import doctest
import json
import multiprocessing
import pickle
import re
import signal
import subprocess
import sys
import threading
from importlib.metadata import distribution
from pathlib import Path

import numpy
import pytest

import nim_solver
from nim_solver import Refusal, Solver

ROOT = Path(__file__).parents[3]
NIM = {"game": "nim", "heaps": [5, 4, 3, 4]}

# It has no pattern that can be proved, and searching it would take far longer than any test.
ENDLESS = {
    "game": "custom",
    "heaps": [9_999_999],
    "rules": "n - 1; 0 for k in range(9999) if gcd(n, k) < 0",
}
UNLIMITED = {"request_work": 10**15, "table_work": 10**15, "position_bytes": 2**31}


def test_every_route_has_a_function_that_gives_the_sample_of_the_spec():
    spec = json.loads((ROOT / "openapi/openapi.json").read_text())
    routes = {path[4:] for path in spec["paths"] if path.startswith("/v1/")}
    assert routes == set(nim_solver.__all__) - {"Refusal", "Solver", "types"}

    def sample(route):
        ways = spec["paths"]["/v1/" + route]
        operation = ways.get("post") or ways["get"]
        return operation["responses"]["200"]["content"]["application/json"]["example"]

    def request(route):
        body = spec["paths"]["/v1/" + route]["post"]["requestBody"]["content"]["application/json"]
        return next(iter(body["examples"].values()))["value"]

    assert nim_solver.solve(NIM) == sample("solve")
    assert nim_solver.moves(NIM, limit=2) == sample("moves")
    assert nim_solver.line(NIM, limit=2) == sample("line")
    assert nim_solver.play(request("play")) == sample("play")
    assert nim_solver.review(request("review"), positions=False) == sample("review")
    assert nim_solver.positions(request("positions"), limit=2) == sample("positions")
    assert nim_solver.strategy(request("strategy")) == sample("strategy")
    assert nim_solver.batch(iter([NIM, {"game": "nim", "heaps": [-1]}])) == sample("batch")
    assert nim_solver.sequence(game="kayles", count=12) == sample("sequence")
    assert nim_solver.quotient({"game": "octal"}, code="0.75") == sample("quotient")
    assert nim_solver.games()["games"][:2] == sample("games")["games"]


def test_integers_are_plain_at_any_size():
    reply = nim_solver.solve({"game": "nim", "play": "normal", "heaps": [10**18, 1]})
    assert (reply["grundy"], reply["best_move"]["move"]["take"]) == (10**18 + 1, 10**18 - 1)
    page = nim_solver.moves({"game": "nim", "heaps": [2**63 - 1] * 4}, offset=2**64, limit=1)
    assert (page["move_count"], page["next_offset"]) == (2**65 - 4, 2**64 + 1)
    values = nim_solver.sequence(game="subtraction", takes={4, 1, 3}, from_=7 * 10**17, count=3)
    assert (values["from"], values["values"]) == (7 * 10**17, [0, 1, 0])


@pytest.mark.parametrize(
    "heaps",
    [(5, 4, 3, 4), numpy.array([5, 4, 3, 4]), [numpy.uint8(5), numpy.int64(4), 3, 4]],
)
def test_tuples_and_numpy_integers_are_taken(heaps):
    reply = nim_solver.solve({"game": "nim", "heaps": heaps}, limit=numpy.int32(1))
    assert reply == nim_solver.solve(NIM, limit=1)


def test_keywords_are_the_query_parameters():
    reply = nim_solver.solve(NIM, explain=True, skill=0.5, seed="a&b=%", count_from=1)
    assert "heap 1" in reply["summary"] and reply["explanation"] and reply["chosen_move"]
    assert nim_solver.solve(NIM, format="text").startswith("The player to move wins")
    ranged = {"position": {"game": "21", "total": {"min": 0, "max": 20}}}
    assert len(nim_solver.positions(ranged, format="csv").splitlines()) == 22


def test_a_notebook_shows_a_picture():
    heaps = [{"min": 0, "max": 20}] * 2
    picture = nim_solver.positions({"position": {"game": "wythoff", "heaps": heaps}}, format="svg")
    assert isinstance(picture, str) and picture.startswith("<svg ")
    assert picture._repr_svg_() == picture


@pytest.mark.parametrize(
    ("call", "code", "pointer", "limit"),
    [
        (lambda: nim_solver.solve(NIM | {"heaps": [3, -4]}), "invalid_position", "/heaps/1", None),
        (lambda: nim_solver.solve(NIM | {"heaps": [2**63]}), "invalid_position", "/heaps/0", None),
        (lambda: nim_solver.solve(NIM | {"heaps": [True]}), "invalid_position", "/heaps/0", None),
        (lambda: nim_solver.solve(NIM, limit=-1), "invalid_query", None, None),
        (lambda: nim_solver.batch([NIM], skill=2), "invalid_query", None, None),
        (lambda: nim_solver.play({"position": NIM}), "illegal_move", "/move", None),
        (lambda: Solver(request_work=10).solve(NIM), "limit_exceeded", None, "request_work"),
    ],
)
def test_a_refusal_is_a_value_error(call, code, pointer, limit):
    with pytest.raises(ValueError) as raised:
        call()
    # A process pool sends it back pickled.
    refusal = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(refusal, Refusal) and str(refusal).endswith(refusal.problem["detail"])
    assert (refusal.code, refusal.pointer, refusal.limit) == (code, pointer, limit)


def test_a_refusal_says_why_there_is_no_proof():
    squares = {"game": "custom", "rules": "n - k*k for k in range(1, isqrt(n) + 1)", "heaps": [1]}
    with pytest.raises(Refusal) as raised:
        nim_solver.strategy({"position": squares})
    assert "isqrt" in raised.value.why_no_proof


def test_every_limit_can_be_set_and_no_other():
    spec = (ROOT / "src/limits.rs").read_text()
    assert set(re.findall(r'"(\w+)" => &mut', spec)) == set(
        nim_solver._solver.Limits.__annotations__
    )
    for name in nim_solver._solver.Limits.__annotations__:
        catalogue = Solver(**{name: 2**30}).games()
        listed = [each for it in [catalogue, *catalogue["games"]] for each in it["limits"]]
        assert {each["value"] for each in listed if each["name"] == name} == {2**30}
    with pytest.raises(TypeError, match="deadline"):
        Solver(deadline=1)


def test_other_threads_run_during_a_call():
    solver, turns = Solver(request_work=10**8), 0
    thread = threading.Thread(target=lambda: pytest.raises(Refusal, solver.solve, ENDLESS))
    thread.start()
    while thread.is_alive():
        thread.join(0.001)
        turns += 1
    assert turns > 10


def test_ctrl_c_stops_a_call_and_leaves_the_solver_sound():
    program = f"""
import nim_solver, os, signal, threading
# A shell's background job inherits an ignored SIGINT, and Python then sets no handler.
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = nim_solver.Solver(**{UNLIMITED})
try:
    threading.Timer(0.5, os.kill, [os.getpid(), {signal.SIGINT}]).start()
    solver.solve({ENDLESS})
except KeyboardInterrupt:
    print(solver.solve({NIM})["grundy"])
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60) == b"6\n"


def test_an_exception_from_the_check_stops_a_call():
    def check():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        Solver(check=check, **UNLIMITED).solve(ENDLESS)


def test_a_pool_of_processes_takes_the_functions_and_keeps_their_limits():
    positions = [NIM | {"heaps": [heap, 5]} for heap in range(9)]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(nim_solver.solve, positions) == nim_solver.batch(positions)
        with pytest.raises(Refusal, match="request_work"):
            pool.map(Solver(request_work=10).solve, positions)
    pickled = pickle.dumps(Solver(search_states=99))
    assert pickle.loads(pickled) is pickle.loads(pickled)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_while_a_table_grows_can_use_that_table():
    is_growing, may_go_on = threading.Event(), threading.Event()

    def pause():
        if threading.current_thread() is thread:
            is_growing.set()
            may_go_on.wait()

    solver, position = Solver(check=pause), {"game": "grundys_game", "heaps": [5000]}
    thread = threading.Thread(target=solver.solve, args=[position])
    child = multiprocessing.get_context("fork").Process(target=solver.solve, args=[position])
    thread.start()
    assert is_growing.wait(60)
    child.start()
    may_go_on.set()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_the_wheel_has_the_licences_and_a_readme():
    wheel = distribution("nim-solver")
    for name in ["LICENSE-APACHE", "LICENSE-MIT"]:
        assert wheel.read_text(f"licenses/{name}") == (ROOT / name).read_text()
    assert "import nim_solver" in wheel.metadata["Description"]


def test_the_examples_of_the_docs(tmp_path):
    assert doctest.testmod(nim_solver) == (0, 1)
    page = (ROOT / "docs/python.md").read_text() + (ROOT / "bindings/python/README.md").read_text()
    program = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert "assert" in program
    (tmp_path / "example.py").write_text(program)
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "example.py"], cwd=tmp_path, check=True
    )


def test_a_type_checker_knows_the_replies(tmp_path):
    (tmp_path / "slip.py").write_text("import nim_solver\nnim_solver.solve({})['grundy'] + 1\n")
    command = [sys.executable, "-m", "mypy", "--strict", "slip.py"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert '"int | None"' in checked.stdout
