import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = f"""
import pathlib, sys
sys.path.insert(0, {str(ROOT / "ai")!r})
from ogrefield_ai.compiled.entries import Compiler
from callee import answer

def entry():
    return answer()

compiler = Compiler(pathlib.Path("cache"), [pathlib.Path("callee.py")])
compiler.announce = lambda: print("compiling")
print(compiler.entry(entry)())
"""
CALLEE = "from ogrefield_ai.compiled.kernels import kernel\n@kernel\ndef answer():\n    return {}\n"


def test_the_cache_serves_unchanged_code_and_notices_an_edit_to_a_callee(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def start(answer):
        (tmp_path / "callee.py").write_text(CALLEE.format(answer))
        command = [sys.executable, "-B", "program.py"]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout.split()

    assert [start(1), start(1), start(2)] == [["compiling", "1"], ["1"], ["compiling", "2"]]


def test_a_kernel_can_print_whether_just_compiled_or_loaded(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "callee.py").write_text(CALLEE.format('print("seen", 1.5)'))
    said = [
        subprocess.check_output([sys.executable, "program.py"], cwd=tmp_path, text=True) for _ in range(2)
    ]
    assert said == ["compiling\nseen 1.5\nNone\n", "seen 1.5\nNone\n"]
